//! What a searching engine needs beyond generation and make.

mod book;
mod code;
mod exchange;
mod ignoring_clocks;
mod keys;
mod mirror;
mod polyglot_numbers;
mod repetition;
mod staged;

pub use book::{Book, BookError};
pub use ignoring_clocks::IgnoringClocks;
pub use staged::StagedPicker;
