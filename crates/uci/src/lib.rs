//! The UCI client behind `bitply debug` and Python's `bitply.engine`. This crate is internal to bitply,
//! and any release may change it.
//!
//! A [`Process`] is a running program. Its [`Greeting`] tells which options it has. A [`Client`] adds
//! searches to those two.

// Both callers are ours, so an item has a comment only where its name is not enough.
#![allow(missing_docs, clippy::missing_errors_doc)]

mod client;
mod greeting;
mod info;
mod options;
mod process;
mod ranking;
mod request;
mod slot;

pub use client::{Client, Error, Outcome};
pub use greeting::{Greeting, LacksVariant, NEW_GAME, settle};
pub use info::{Info, Score};
pub use options::set_option;
pub use process::{End, Failure, Launch, Process, Streams};
pub use request::{Request, position_command, start_and_moves};
pub use slot::Slot;
