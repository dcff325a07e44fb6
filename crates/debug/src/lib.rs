//! The work behind `bitply debug`. This crate is internal to bitply, and any release may change it.
//!
//! A [`Subject`] is someone else's move generator, which answers a [`Query`] with a [`Divide`]. A
//! [`Hunter`] compares those answers with ours, and follows a difference down to a [`Finding`].

// The only caller is the command, so an item has a comment only where its name is not enough.
#![allow(missing_docs, clippy::missing_errors_doc)]

mod hunt;
mod subject;

use bitply_perft::PerftError;
pub use hunt::{Evidence, Finding, Hunter, Kind, tricky_positions};
pub use subject::{Divide, Manners, Query, Subject, Trouble, USUAL_PERFT_COMMAND, sent_fen};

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
