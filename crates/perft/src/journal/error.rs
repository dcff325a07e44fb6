use std::{io, path::PathBuf};

/// Why a journal was refused, or could not be written. The message names the file.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}", path.display())]
pub struct JournalError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}; it was left untouched")]
    Unreadable(String),
    #[error("belongs to another count, {0}; it was left untouched")]
    Mismatch(String),
    #[error("is in use by another run")]
    InUse,
    #[error("cannot be opened: {0}")]
    Read(#[from] io::Error),
    #[error("cannot be written: {0}; what it holds is kept, and the same count resumes from it")]
    Write(io::Error),
    #[error("is not waiting for the nodes of unit {0}")]
    NotPending(usize),
    #[error("has units that are still to count")]
    Unfinished,
}

impl JournalError {
    pub(crate) fn code(&self) -> &'static str {
        match self.fault {
            Fault::Unreadable(_) => "bad_journal",
            Fault::Mismatch(_) | Fault::NotPending(_) | Fault::Unfinished => "journal_mismatch",
            Fault::InUse => "journal_in_use",
            Fault::Read(_) | Fault::Write(_) => "journal_io",
        }
    }
}
