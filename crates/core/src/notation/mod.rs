//! Moves as text, in and out.

mod letter;
mod resolve;
mod spelling;
pub(crate) mod symbols;
mod text;
mod usual;
mod write;

pub use text::MoveText;
