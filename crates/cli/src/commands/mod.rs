//! One module for each subcommand.

pub mod bench;
pub mod debug;
pub mod perft;
pub mod show;
pub mod suite;
