//! Perft: the exact number of move sequences of a given length from a chess position.
//!
//! ```
//! use bitply_core::Position;
//!
//! assert_eq!(bitply_perft::perft(&Position::startpos(), 5)?, 4_865_609);
//! # Ok::<(), bitply_perft::PerftError>(())
//! ```
//!
//! A position of a [variant](bitply_core::Variant) is counted by its own rules, on the CPU.
//!
//! [`perft`] picks its own threads, cache and vector instructions. A [`Counter`] lets you choose
//! them, keeps its cache between counts, and reports [`Progress`]. With a [`Journal`], a count
//! survives being stopped. The `gpu` feature adds [`Backend::Gpu`]. Without the default feature
//! `suite`, the crate needs no CSV or JSON library.

mod backend;
mod cache;
mod counter;
mod error;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
mod journal;
mod stats;
#[cfg(feature = "suite")]
pub mod suite;
mod tree;

pub use backend::{Backend, adapter::Adapter, gpu_error::GpuError};
pub use counter::{Counter, Estimate, Method, Options, Recount};
pub use error::PerftError;
pub use journal::{Journal, JournalError};
pub use stats::{Kind, Stats, Tally};
pub use tree::{
    progress::Progress,
    units::{WorkUnit, work_units},
};

use bitply_core::Position;

/// The greatest depth that is counted.
pub const MAX_DEPTH: u32 = 64;
/// The most threads that a [`Counter`] runs.
pub const MAX_THREADS: usize = 1024;

/// Counts to a depth on every core, with a cache that suits the work.
///
/// # Errors
/// As [`Counter::count`].
pub fn perft(position: &Position, depth: u32) -> Result<u128, PerftError> {
    Counter::new(Options::suited_to(position, depth))?.count(position, depth, &Progress::new())
}

/// The number of legal moves of each position, counted several at a time in vector lanes.
///
/// The positions need not be related. See also [`Counter::count_legal_moves`].
///
/// ```
/// use bitply_core::Position;
///
/// let positions = [Position::startpos(), Position::from_fen("k7/8/8/8/8/8/8/K7 w")?];
/// assert_eq!(bitply_perft::count_legal_moves(&positions), [20, 3]);
/// # Ok::<(), bitply_core::FenError>(())
/// ```
pub fn count_legal_moves(positions: &[Position]) -> Vec<u32> {
    tree::fast::count_legal_moves(backend::best_kernel(), positions)
}
