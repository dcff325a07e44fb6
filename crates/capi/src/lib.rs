//! The C interface: conversions only, with no rules of its own.
//!
//! Every function has the one contract at the top of the header: each pointer is null or good.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod boundary;
mod errors;
mod game;
mod position;

pub use position::{BITPLY_MAX_MOVES, BITPLY_MAX_TEXT};
