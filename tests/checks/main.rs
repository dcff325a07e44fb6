//! One test binary, so that it is linked once.

mod attacks;
mod common;
mod counter;
mod engine;
mod fairy;
mod fen;
mod formats;
mod fuzzed;
mod game;
mod gpu;
mod journal;
mod kernel;
mod known_counts;
mod notation;
mod pgn;
mod pgn_spellings;
mod pipe;
mod positions;
mod refusals;
mod released;
mod rpc;
mod stats;
mod suite;
mod tables;
mod timeouts;
mod tree;
