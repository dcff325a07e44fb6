//! One module for each subcommand.

pub mod bench;
pub mod perft;
pub mod show;
pub mod suite;
