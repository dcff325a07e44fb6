//! The loops behind Python's `bitply.batch`. This crate is internal, and any release may change it.

mod alphazero;
mod array;
mod env;
mod layout;
mod pgn;
mod workers;

pub use array::Array;
pub use env::{Env, EnvOptions, Episode, Slot, Transition};
pub use layout::{Action, Layout};
pub use pgn::{BadGame, Cause, Field, Filter, PgnOptions, RowReader, Step};

/// Why a call was refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An argument is out of its range.
    #[error("{0}")]
    Argument(String),
    /// A game was given an action that is no legal move.
    #[error("action {action} at index {index} is not legal in {fen}")]
    IllegalAction {
        /// Of the game.
        index: usize,
        /// As it was given.
        action: i64,
        /// The game's position.
        fen: String,
    },
    /// The system refused memory or a thread.
    #[error("the system refused {0}")]
    Resources(String),
}

impl Error {
    /// The stable name.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Argument(_) => "bad_argument",
            Error::IllegalAction { .. } => "illegal_move",
            Error::Resources(_) => "no_resources",
        }
    }
}
