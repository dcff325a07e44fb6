use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use crate::PerftError;

/// The whole of a count, in the units that [`Progress`] adds up.
pub(crate) const WHOLE: u64 = 1 << 62;

/// Watches one count from another thread, and can cancel it. Clones watch the same count.
///
/// ```
/// use bitply_core::Position;
/// use bitply_perft::{Counter, Options, PerftError, Progress};
///
/// let counter = Counter::new(Options::new())?;
/// let progress = Progress::new();
/// let outcome = std::thread::scope(|scope| {
///     let count = scope.spawn(|| counter.count(&Position::startpos(), 14, &progress));
///     progress.cancel();
///     count.join().unwrap()
/// });
/// assert!(matches!(outcome, Err(PerftError::Cancelled)));
/// # Ok::<(), PerftError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// A count that has not begun.
    pub fn new() -> Progress {
        Progress::default()
    }

    /// The share of the tree that is counted, from 0 to 1. It never falls during a count. All moves
    /// of a position weigh the same, so it is an estimate of the time.
    pub fn fraction(&self) -> f64 {
        self.0.done.load(Relaxed) as f64 / WHOLE as f64
    }

    /// Makes the count end soon with [`PerftError::Cancelled`], and
    /// any later one that is given this handle. The counter and its cache stay good.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Progress::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub(crate) fn restart(&self) {
        self.0.done.store(0, Relaxed);
    }

    /// Sets the fraction, unless that would lower it.
    pub(crate) fn reach(&self, fraction: f64) {
        self.0.done.fetch_max((fraction.min(1.0) * WHOLE as f64) as u64, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), PerftError> {
        if self.is_cancelled() { Err(PerftError::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn advance(&self, share: u64) {
        if share > 0 {
            self.0.done.fetch_add(share, Relaxed);
        }
    }
}
