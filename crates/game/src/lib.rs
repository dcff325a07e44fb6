//! A game of chess: players, turn, history and status, on top of [`bitply_core`].
//!
//! ```
//! use bitply_core::Color;
//! use bitply_game::{Game, Status};
//!
//! let mut game = Game::new();
//! for text in ["f3", "e5", "g4", "Qh4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!((game.status(), game.winner()), (Status::Checkmate, Some(Color::Black)));
//! assert_eq!(game.play_text("a3").unwrap_err().code(), "game_over");
//!
//! game.undo()?;
//! assert_eq!(game.status(), Status::Ongoing);
//! # Ok::<(), bitply_game::GameError>(())
//! ```
//!
//! The feature `serde` saves and loads a whole [`Game`], in a format that carries a version.

mod endings;
mod error;
mod game;
mod helpmate;
mod line;
#[cfg(feature = "serde")]
mod saved;
mod status;

pub use error::GameError;
pub use game::Game;
pub use line::Line;
pub use status::{DrawClaim, Status};
