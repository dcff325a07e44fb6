//! What a suite yields.

use bitply_core::Position;

use super::count::Count;

/// One count that a suite gives for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownCount {
    pub(super) position: Position,
    pub(super) count: Count,
    pub(super) line: u64,
    pub(super) is_first: bool,
    pub(super) is_unlabelled: bool,
}

impl KnownCount {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The depth.
    pub fn depth(&self) -> u32 {
        self.count.0
    }

    /// The number of nodes that the suite expects.
    pub fn nodes(&self) -> u128 {
        self.count.1
    }

    /// The number of the line that gives the count, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether this is the first of its position's counts.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// Whether its row has neither labels nor a header, so that its columns were taken for depths
    /// 1, 2 and so on. [`Suite::columns`](super::Suite::columns) gives them another meaning.
    #[doc(hidden)]
    pub fn is_unlabelled(&self) -> bool {
        self.is_unlabelled
    }
}

/// A line that could not be read. The message leaves out its number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SuiteError {
    pub(super) line: u64,
    pub(super) message: String,
    pub(super) needs_chess960: bool,
    pub(super) is_unlabelled: bool,
}

impl SuiteError {
    pub(super) fn new(line: u64, message: impl ToString) -> SuiteError {
        SuiteError {
            line,
            message: message.to_string(),
            needs_chess960: false,
            is_unlabelled: false,
        }
    }

    /// The number of the line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the line was refused for a castling right that only Chess960 has.
    pub fn needs_chess960(&self) -> bool {
        self.needs_chess960
    }

    /// Whether the line has columns with neither labels nor a header, which
    /// [`Suite::columns`](super::Suite::columns) can name.
    #[doc(hidden)]
    pub fn is_unlabelled(&self) -> bool {
        self.is_unlabelled
    }
}
