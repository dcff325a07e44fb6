//! Chess positions on bitboards: move generation, make and unmake, FEN and move notation.
//!
//! The crate is `no_std` and never allocates. It covers standard chess, Chess960, the seven
//! [variants](Variant) that Lichess has, and games with [pieces of your own](PieceSet).
//!
//! ```
//! use bitply_core::Position;
//!
//! fn perft(position: &mut Position, depth: u32) -> usize {
//!     if depth == 1 {
//!         return position.legal_move_count();
//!     }
//!     let mut nodes = 0;
//!     for mv in &position.legal_moves() {
//!         let undo = position.make(mv);
//!         nodes += perft(position, depth - 1);
//!         position.unmake(undo);
//!     }
//!     nodes
//! }
//!
//! assert_eq!(perft(&mut Position::startpos(), 4), 197_281);
//! ```
//!
//! # Features
//! - `std`, on by default, picks the fastest generator for the CPU at run time. Without it, the
//!   compiler's target features decide.
//! - `serde` serialises a [`Position`] as `{"fen": "...", "chess960": false}`, with a
//!   `"variant"` unless it is standard chess. It serialises squares, colours and
//!   pieces as `"e4"`, `"white"` and `"N"`, and a [`Bitboard`] as its bits. A [`Move`] belongs to
//!   its position, so store its [text](Position::uci) or its [code](Move::code).

#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod attacks;
mod bitboard;
mod castling;
mod color;
mod direction;
mod engine;
mod fen;
mod formats;
mod geometry;
mod movegen;
mod moves;
mod notation;
mod piece;
mod piece_set;
mod play;
mod position;
mod ray;
mod refusal;
mod ruleset;
mod setup;
mod square;
mod start;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::{CastlingNotation, CastlingSide};
pub use color::Color;
pub use direction::Direction;
pub use engine::{Book, BookError, IgnoringClocks, StagedPicker};
pub use fen::{Fen, FenError, LineError, LineMoves, NAMED_POSITIONS, read_line, read_position};
#[doc(hidden)]
pub use fen::{LONGEST_FEN, epd};
pub use formats::{BoardTextError, PackError};
pub use geometry::{Movement, PieceDef};
pub use movegen::{MAX_MOVES, MoveList, MoveListIter, MovePicker, MoveSet, MoveSetIter};
pub use moves::Move;
pub use notation::MoveText;
pub use piece::{Piece, PieceKind};
pub use piece_set::{PieceSet, Standard};
pub use play::Change;
pub use position::{Position, SetupError, Undo};
pub use refusal::{MoveError, Reason};
pub use ruleset::{ParseVariantError, Ruleset, Variant, VariantEnd};
pub use setup::Setup;
pub use square::{ParseSquareError, Square};
