//! Moves as text, in and out.

mod letter;
mod resolve;
mod spelling;
pub(crate) mod symbols;
mod usual;
mod write;

pub use write::MoveText;
