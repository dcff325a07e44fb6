//! What a searching engine needs beyond generation and make.

mod code;
mod exchange;
mod ignoring_clocks;
mod keys;
mod polyglot_numbers;

pub use ignoring_clocks::IgnoringClocks;
