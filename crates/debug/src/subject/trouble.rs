//! How a program fails to answer.

use std::{fmt, process::ExitStatus, time::Duration};

use bitply_core::Variant;

pub enum Trouble {
    CannotStart(String),
    /// With its status if it has exited, and the end of its standard error.
    Ended(Option<ExitStatus>, String),
    Hung(Duration),
    Flooded(&'static str),
    Nonsense(String),
    /// With whether it has the option `UCI_Variant` at all.
    LacksVariant(Variant, bool),
    /// With the line that was not understood.
    Unreadable(Option<String>),
}

impl Trouble {
    pub fn unreadable(line: Option<&str>) -> Trouble {
        Trouble::Unreadable(line.map(String::from))
    }

    pub fn code(&self) -> &'static str {
        match self {
            Trouble::CannotStart(_) => "engine_not_started",
            Trouble::Ended(..) => "engine_died",
            Trouble::Hung(_) => "engine_timeout",
            Trouble::Flooded(_) => "engine_flood",
            Trouble::LacksVariant(..) => "unsupported_variant",
            Trouble::Nonsense(_) | Trouble::Unreadable(_) => "engine_nonsense",
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::CannotStart(cause) => write!(f, "cannot be started: {cause}"),
            Trouble::Ended(status, complaint) => {
                match status {
                    Some(status) => write!(f, "died ({status})")?,
                    None => write!(f, "closed its output")?,
                }
                if complaint.is_empty() { Ok(()) } else { write!(f, ", saying {complaint:?}") }
            }
            Trouble::Hung(timeout) => {
                write!(f, "gave no full answer within the --timeout of {timeout:?}")
            }
            Trouble::Flooded(what) => write!(f, "flooded its output with {what}"),
            Trouble::LacksVariant(variant, true) => {
                write!(f, "does not offer {variant} in its option UCI_Variant")
            }
            Trouble::LacksVariant(variant, false) => {
                write!(f, "has no option UCI_Variant, so it cannot be told to play {variant}")
            }
            Trouble::Nonsense(what) => write!(f, "makes no sense: {what}"),
            Trouble::Unreadable(line) => {
                write!(f, "gave an answer that could not be read")?;
                match line {
                    Some(line) => write!(f, ", with the line {line:?}")?,
                    None => write!(f, ": it printed no counts")?,
                }
                write!(
                    f,
                    ". Lines such as \"e2e4: 20\" or a total such as \"Nodes: 400\" can be read"
                )
            }
        }
    }
}
