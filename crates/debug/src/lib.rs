//! The work behind `bitply debug`. This crate is internal to bitply, and any release may change it.
//!
//! An [`Engine`] is someone else's move generator, which answers a [`Query`] with a [`Divide`]. A
//! [`FaultFinder`] compares those answers with ours, and follows a difference down to a [`Finding`].

// The only caller is the command, so an item has a comment only where its name is not enough.
#![allow(missing_docs, clippy::missing_errors_doc)]

mod engine;
mod finder;
mod positions;

use bitply_perft::PerftError;
pub use bitply_uci::Slot;
pub use engine::{Divide, Engine, EngineError, Query, Settings, sent_fen};
pub use finder::{Evidence, FaultFinder, Finding, Kind};
pub use positions::{random_positions, tricky_positions};

/// Why a program could not be judged.
#[derive(Debug)]
pub struct Error {
    /// The `code` of the command's JSON error.
    pub code: &'static str,
    pub message: String,
}

impl Error {
    fn new(code: &'static str, message: String) -> Error {
        Error { code, message }
    }
}

impl From<PerftError> for Error {
    fn from(error: PerftError) -> Error {
        Error::new(error.code(), error.to_string())
    }
}
