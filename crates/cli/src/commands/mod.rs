//! One module for each subcommand.

pub mod bench;
pub mod debug;
pub mod perft;
pub mod pgn;
pub mod pipe;
pub mod play;
pub mod show;
pub mod suite;
