//! Forsyth-Edwards Notation, in and out.

mod error;
mod read;
mod write;

pub use error::FenError;
pub use write::Fen;
