//! Chess protocols over any reader and writer. They hold no rules of their own.

#[doc(hidden)]
pub mod json;
mod output;
pub mod pipe;
pub mod rpc;
pub mod uci;
