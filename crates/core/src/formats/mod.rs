//! Positions in forms other than FEN.

mod board_text;
mod packed;
#[cfg(feature = "serde")]
mod serde;
mod svg;

pub use board_text::BoardTextError;
pub use packed::PackError;
