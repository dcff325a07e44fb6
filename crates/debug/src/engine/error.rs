//! How a program fails to answer.

use std::fmt;

use bitply_uci::{Failure, LacksVariant};

const SCRIPT_ADVICE: &str =
    "If it takes its request as arguments, use --script, as in --script \"./perft {depth} {fen}\"";

pub enum EngineError {
    Process(Failure),
    Nonsense(String),
    LacksVariant(LacksVariant),
    /// With the line that was not understood.
    Unreadable(Option<String>),
    /// With how the handshake failed, and the last line that the program printed.
    NotUci(Failure, Option<String>),
    /// With each command that was tried, and what came of it.
    NoPerftCommand(Vec<(String, String)>),
}

impl From<Failure> for EngineError {
    fn from(failure: Failure) -> EngineError {
        EngineError::Process(failure)
    }
}

impl EngineError {
    pub fn unreadable(line: Option<&str>) -> EngineError {
        EngineError::Unreadable(line.map(String::from))
    }

    pub fn code(&self) -> &'static str {
        match self {
            EngineError::Process(failure) => failure.code(),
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
            EngineError::Process(Failure::Hung(timeout)) => {
                write!(f, "gave no full answer within the --timeout of {timeout:?}")
            }
            EngineError::Process(failure) => failure.fmt(f),
            EngineError::LacksVariant(LacksVariant { variant, has_option: true }) => {
                write!(f, "does not offer {variant} in its option UCI_Variant")
            }
            EngineError::LacksVariant(LacksVariant { variant, .. }) => {
                write!(f, "has no option UCI_Variant, so it cannot be told to play {variant}")
            }
            EngineError::NotUci(cause, last_line) => {
                write!(f, "did not answer \"uci\" with \"uciok\". ")?;
                match (cause, last_line) {
                    (Failure::Hung(_), Some(line)) => write!(f, "It said {line:?}")?,
                    (Failure::Hung(wait), None) => write!(f, "It said nothing in {wait:?}")?,
                    _ => write!(f, "It {cause}")?,
                }
                write!(
                    f,
                    ". If it is not a UCI engine, pass the command that gives it a position, as in \
                     --position-command \"setboard {{fen}}\". {SCRIPT_ADVICE}"
                )
            }
            EngineError::NoPerftCommand(attempts) => {
                write!(f, "did not count the start position. ")?;
                for (command, outcome) in attempts {
                    write!(f, "After {command:?} it {outcome}. ")?;
                }
                write!(
                    f,
                    "Pass its own command, as in --perft-command \"count {{depth}}\". {SCRIPT_ADVICE}"
                )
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
