//! Forsyth-Edwards Notation, in and out.

pub mod epd;
mod error;
mod line;
mod pasted;
mod read;
mod write;

pub use error::FenError;
pub use line::{LineError, LineMoves, read_line};
pub use pasted::{NAMED_POSITIONS, read_position};
pub use write::Fen;
