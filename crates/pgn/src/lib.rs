//! Portable Game Notation: a streaming [`Reader`] that replays every move, and a [`Record`] that
//! writes itself back with nothing lost.
//!
//! ```
//! use bitply_pgn::Reader;
//!
//! let text = "[White \"Ann\"]\n1.f3 e5 2.g4?? (2.e4 {holds}) Qh4 0-1";
//! for record in Reader::new(text.as_bytes()) {
//!     let record = record?;
//!     assert_eq!((record.tag("White"), record.main_line().count()), (Some("Ann"), 4));
//!     assert_eq!(
//!         record.to_string(),
//!         "[White \"Ann\"]\n\n1. f3 e5 2. g4 $4 (2. e4 {holds}) 2... Qh4# 0-1\n\n",
//!     );
//! }
//! # Ok::<(), bitply_pgn::PgnError>(())
//! ```

mod chunks;
mod cursor;
mod draft;
mod error;
mod export;
mod filter;
mod game;
mod glyph;
mod joined;
mod latin_1;
mod letters;
mod lexer;
mod moves;
#[doc(hidden)]
pub mod parallel;
mod reader;
mod record;
mod result;
mod skip;
mod start;
mod symbols;
mod tag_list;
mod tags;
mod texts;
mod token;
mod usual;
mod warning;
mod word;
mod write;

pub use error::PgnError;
pub use filter::Filter;
pub use reader::Reader;
pub use record::{Element, Evaluation, Node, NodeId, NodeMut, Record};
pub use result::GameResult;
#[doc(hidden)]
pub use tags::is_rating;
pub use warning::Warning;
#[doc(hidden)]
pub use write::write_tag;
