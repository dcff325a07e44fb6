//! Chess protocols over any reader and writer. They hold no rules of their own.

mod lines;
pub mod uci;
