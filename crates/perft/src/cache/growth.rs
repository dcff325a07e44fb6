//! Doubles a table that is too small for its count.
//!
//! No guess at the size is always right. A promotion opens up far more positions than the first
//! plies suggest, and statistics and wide counts take several entries each. An ending that does not
//! fit is not just slower: it recounts its subtrees at every ply, and never finishes.

use std::{
    iter,
    sync::{
        PoisonError,
        atomic::Ordering::{Relaxed, Release},
    },
};

use bitply_kernel::Bucket;

use super::{
    Cache, DEPTH_MASK, DEPTH_SHIFT, Key, TAG_SHIFT,
    memory::{Buckets, within_spare_memory},
};

/// An entry at depth 2 is cheap to count again, so only deeper entries make a table crowded.
const COSTLY_DEPTH: u64 = 3;
/// Keys are spread evenly, so a few buckets show how full all of them are.
const SAMPLED_BUCKETS: usize = 128;
/// A third of the sample's entries. At that load, about one entry in a hundred has been replaced.
const MOST_COSTLY_ENTRIES: usize = SAMPLED_BUCKETS * 4 / 3;
/// One call in this many looks at the sample.
const CALLS_FOR_SAMPLE: u64 = 64;

impl Cache {
    /// Call this after storing a deep count. Its key decides whether the table is looked at now.
    #[inline]
    pub(crate) fn grow_if_crowded(&self, key: Key) {
        if key.check.is_multiple_of(CALLS_FOR_SAMPLE) && self.should_grow() {
            self.grow();
        }
    }

    /// The sample is the buckets that are split last. So while one thread grows the table, the
    /// others still find it crowded and wait, instead of missing the entries that have moved.
    fn should_grow(&self) -> bool {
        let in_use = self.segments_in_use();
        let sample = self.segment(in_use - 1).iter().rev().take(SAMPLED_BUCKETS).flatten();
        let depths = sample.map(|[_, data]| data.load(Relaxed) >> DEPTH_SHIFT & DEPTH_MASK);
        in_use < self.segments.len()
            && depths.filter(|&depth| depth >= COSTLY_DEPTH).count() > MOST_COSTLY_ENTRIES
    }

    #[cold]
    fn grow(&self) {
        let mut may_grow = self.may_grow.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have grown the table while this one waited.
        if *may_grow && self.should_grow() {
            *may_grow = self.double().is_some();
        }
    }

    /// `None` if the machine cannot spare the memory. The count then goes on in the table as it is.
    fn double(&self) -> Option<()> {
        let in_use = self.segments_in_use();
        let doubled_mib = 2 * self.mib();
        if within_spare_memory(doubled_mib) < doubled_mib {
            return None;
        }
        let added = (0..in_use).map(|_| Buckets::new(self.segment_mib).ok());
        for (index, buckets) in added.collect::<Option<Vec<_>>>()?.into_iter().enumerate() {
            let new = self.segments[in_use + index].get_or_init(|| buckets).as_slice();
            for (old, new) in iter::zip(self.segment(index), new) {
                split(old, new, in_use as u64);
            }
        }
        self.segment_mask.store(2 * in_use as u64 - 1, Release);
        Some(())
    }
}

/// Moves the entries whose key has `segment_bit` set. If another thread stores an entry meanwhile,
/// the worst outcome is a torn or misplaced entry, which reads as a miss.
fn split(old: &Bucket, new: &Bucket, segment_bit: u64) {
    for (old, new) in iter::zip(old, new) {
        if old[1].load(Relaxed) >> TAG_SHIFT & segment_bit != 0 {
            for (old_word, new_word) in iter::zip(old, new) {
                new_word.store(old_word.load(Relaxed), Relaxed);
                old_word.store(0, Relaxed);
            }
        }
    }
}
