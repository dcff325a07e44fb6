//! One test binary, so that it is linked once.

mod attacks;
mod common;
mod counter;
mod fen;
mod game;
mod kernel;
mod known_counts;
mod positions;
mod suite;
