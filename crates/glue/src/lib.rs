//! What the protocols and the bindings share. This crate is internal, and any release may change it.

mod book;
mod lines;
mod recorded_game;
mod state;
mod stored_move;

pub use book::sorted_book;
pub use lines::{append_san, or_chess960};
pub use recorded_game::RecordedGame;
pub use state::{MoveObject, State, States};
pub use stored_move::StoredMove;
