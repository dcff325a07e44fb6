//! What a searching engine needs beyond generation and make.

mod code;
mod exchange;
mod keys;
mod polyglot_numbers;
