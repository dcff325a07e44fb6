//! Sizes a shader's dispatches by the time that its earlier ones took.

use std::time::Duration;

use super::capacities::Capacities;

/// The threads of a first dispatch, which the weakest card ends in time. No dispatch is made
/// smaller, or a card that is slow only to answer would be left with next to no work.
pub(super) const FEWEST_THREADS: usize = 1 << 14;
/// A short dispatch is timed only roughly, so the next is at most this many times as large.
const MOST_GROWTH: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    threads: usize,
    most_threads: usize,
    wanted_time: Duration,
}

impl Pace {
    pub(super) fn new(capacities: &Capacities) -> Pace {
        Pace {
            threads: FEWEST_THREADS,
            most_threads: capacities.dispatch,
            wanted_time: capacities.dispatch_time,
        }
    }

    /// The most threads that the next dispatch may have.
    pub(super) fn threads(&self) -> usize {
        self.threads.max(FEWEST_THREADS).min(self.most_threads)
    }

    /// Takes note that a dispatch of `threads` ran for no longer than `time`.
    pub(super) fn record(&mut self, threads: usize, time: Duration) {
        let growth = self.wanted_time.div_duration_f64(time).min(MOST_GROWTH);
        let fitting = (threads as f64 * growth) as usize;
        // A small dispatch that ended in time says nothing against a larger one.
        self.threads =
            if growth < 1.0 { fitting.min(self.threads) } else { fitting.max(self.threads) };
    }
}
