//! The real binary, driven as a user drives it.

mod checkpoint;
mod common;
mod debug;
mod engine_styles;
mod gpu;
mod inputs;
mod interface;
mod limits;
mod perft;
mod pgn;
mod pipe;
mod play;
mod serve;
mod show;
mod suite;
mod tables;
mod uci;
mod variants;
