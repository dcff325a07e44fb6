//! Forsyth-Edwards Notation, in and out.

pub mod epd;
mod error;
mod pasted;
mod read;
mod write;

pub use error::FenError;
pub use pasted::{NAMED_POSITIONS, read_position, split_moves};
pub use write::Fen;
