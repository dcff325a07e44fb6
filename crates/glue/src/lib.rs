//! What the protocols and the bindings share. This crate is internal, and any release may change it.

mod book;
mod history;
mod lines;
mod order;
mod recorded_game;
mod state;
mod stored_move;

pub use book::sorted_book;
pub use history::History;
pub use lines::{append_san, or_chess960};
pub use order::{by_squares, sorted_moves};
pub use recorded_game::RecordedGame;
pub use state::{States, kind_name};
pub use stored_move::StoredMove;
