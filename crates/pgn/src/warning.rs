use std::fmt;

use bitply_core::SetupError;
use bitply_game::Status;

use crate::GameResult;

/// Something that is wrong with a game that could still be read. It displays with its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: u64,
    pub(crate) flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the FEN tag has a castling right that the board cannot have: {0}")]
    StaleCastling(String),
    #[error("the castling rights of the FEN tag fit only Chess960, but no Variant tag says so")]
    AssumedChess960,
    #[error("the result is {0}, but the game ends in {1}")]
    BoardContradicts(GameResult, Status),
    #[error("the result is {0}, but the Result tag says {1}")]
    TagContradicts(String, String),
    #[error(
        "the game may have been cut short: the Result tag says {0}, but the file ends with no result"
    )]
    CutShort(String),
    #[error("a variation is left out from here on: {0}")]
    BadVariation(String),
    #[error(
        "the game has another start than its record, so the record's comments and variations are left out"
    )]
    OtherStart,
}

impl Flaw {
    pub(crate) fn stale_castling(error: SetupError) -> Flaw {
        // The error goes on to ask for the repair that has been made.
        Flaw::StaleCastling(error.to_string().split(';').next().unwrap_or_default().into())
    }

    pub(crate) fn code(&self) -> &'static str {
        match self {
            Flaw::StaleCastling(_) | Flaw::AssumedChess960 | Flaw::OtherStart => "bad_fen",
            Flaw::BoardContradicts(..) | Flaw::TagContradicts(..) | Flaw::CutShort(_) => {
                "bad_result"
            }
            Flaw::BadVariation(_) => "bad_variation",
        }
    }
}

impl Warning {
    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The cause alone.
    pub fn message(&self) -> String {
        self.flaw.to_string()
    }

    /// The name in JSON: `bad_fen`, `bad_result` or `bad_variation`.
    pub fn code(&self) -> &'static str {
        self.flaw.code()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.flaw)
    }
}
