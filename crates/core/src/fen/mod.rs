//! Forsyth-Edwards Notation, in and out.

pub mod epd;
mod error;
mod letters;
mod line;
mod pasted;
mod read;
mod usual;
mod variant_fields;
mod write;

pub use error::FenError;
#[cfg(feature = "serde")]
pub(crate) use error::MAX_BYTES as MAX_FEN_BYTES;
pub use line::{LineError, LineMoves, read_line};
pub use pasted::{NAMED_POSITIONS, read_position};
pub use write::{Fen, LONGEST_FEN};
