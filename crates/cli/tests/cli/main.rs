//! The real binary, driven as a user drives it.

mod common;
mod perft;
mod show;
mod suite;
