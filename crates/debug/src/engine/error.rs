//! How a program fails to answer.

use std::{fmt, process::ExitStatus, time::Duration};

use bitply_core::Variant;

pub enum EngineError {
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
    /// With how the handshake failed, and the last line that the program printed.
    NotUci(Box<EngineError>, Option<String>),
    /// With each command that was tried, and what came of it.
    NoPerftCommand(Vec<(String, String)>),
}

impl EngineError {
    pub fn unreadable(line: Option<&str>) -> EngineError {
        EngineError::Unreadable(line.map(String::from))
    }

    pub fn code(&self) -> &'static str {
        match self {
            EngineError::CannotStart(_) => "engine_not_started",
            EngineError::Ended(..) => "engine_died",
            EngineError::Hung(_) => "engine_timeout",
            EngineError::Flooded(_) => "engine_flood",
            EngineError::LacksVariant(..) => "unsupported_variant",
            EngineError::NotUci(cause, _) => cause.code(),
            EngineError::Nonsense(_)
            | EngineError::Unreadable(_)
            | EngineError::NoPerftCommand(_) => "engine_nonsense",
        }
    }
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            EngineError::CannotStart(cause) => write!(f, "cannot be started: {cause}"),
            EngineError::Ended(status, complaint) => {
                match status {
                    Some(status) => write!(f, "died ({status})")?,
                    None => write!(f, "closed its output")?,
                }
                if complaint.is_empty() { Ok(()) } else { write!(f, ", saying {complaint:?}") }
            }
            EngineError::Hung(timeout) => {
                write!(f, "gave no full answer within the --timeout of {timeout:?}")
            }
            EngineError::Flooded(what) => write!(f, "flooded its output with {what}"),
            EngineError::LacksVariant(variant, true) => {
                write!(f, "does not offer {variant} in its option UCI_Variant")
            }
            EngineError::LacksVariant(variant, false) => {
                write!(f, "has no option UCI_Variant, so it cannot be told to play {variant}")
            }
            EngineError::NotUci(cause, last_line) => {
                write!(f, "did not answer \"uci\" and \"isready\" with \"readyok\". ")?;
                match (&**cause, last_line) {
                    (EngineError::Hung(_), Some(line)) => write!(f, "It said {line:?}")?,
                    (EngineError::Hung(wait), None) => write!(f, "It said nothing in {wait:?}")?,
                    _ => write!(f, "It {cause}")?,
                }
                write!(
                    f,
                    ". If it is not a UCI engine, pass the command that gives it a position, as in \
                     --position-command \"setboard {{fen}}\""
                )
            }
            EngineError::NoPerftCommand(attempts) => {
                write!(f, "did not count the start position. ")?;
                for (command, outcome) in attempts {
                    write!(f, "After {command:?} it {outcome}. ")?;
                }
                write!(f, "Pass its own command, as in --perft-command \"count {{depth}}\"")
            }
            EngineError::Nonsense(what) => write!(f, "makes no sense: {what}"),
            EngineError::Unreadable(line) => {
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
