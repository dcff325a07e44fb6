//! Takes the nodes that the cache knows out of a batch, a few at a time.
//!
//! A probe waits some hundreds of cycles for memory. So between steps the kernel counts the unknown
//! nodes, and prefetches the buckets of later nodes as it goes. A step probes the buckets that have arrived.

use std::{iter, ops::Range};

use bitply_kernel::{Batch, Bucket, Keys, MAX_WIDTH, Upcoming, entry::Kernel};

use super::{Cache, Key, Slot, bucket_of};

/// The most nodes of one step: one for each bit of a word.
const LONGEST_STEP: usize = 64;
/// A step sees to it that so many buckets are on their way for the next one.
const LEAD: usize = 16;
/// The kernel is slower on fewer nodes than this, since its code must be decoded again.
const KERNEL_SPAN: usize = 4 * MAX_WIDTH;

pub(crate) struct Sieve<'a> {
    cache: &'a Cache,
    kernel: Kernel,
    /// The keys and the buckets are in the batch's first order.
    keys: &'a Keys,
    buckets: Vec<&'a Bucket>,
    prefetched: usize,
    probed: usize,
    /// For each step so far: its first node, and a bit for each node that was not known.
    misses: Vec<(usize, u64)>,
    unknown: usize,
}

impl<'a> Sieve<'a> {
    /// `depth` chooses the keys, as in [`Cache::key`].
    #[inline(always)]
    pub(crate) fn new(
        cache: &'a Cache,
        kernel: Kernel,
        nodes: &Batch,
        depth: u32,
        keys: &'a mut Keys,
    ) -> Sieve<'a> {
        kernel.hash(nodes, depth, &cache.factors, keys);
        let places = keys.places[..nodes.len()].iter();
        let buckets = if cache.segments_in_use() == 1 {
            let segment = cache.segment(0);
            places.map(|&place| bucket_of(segment, place)).collect()
        } else {
            places.map(|&place| cache.bucket(place)).collect()
        };
        let misses = Vec::with_capacity(nodes.len().div_ceil(LEAD));
        let mut sieve =
            Sieve { cache, kernel, keys, buckets, prefetched: 0, probed: 0, misses, unknown: 0 };
        sieve.prefetch_up_to(LEAD);
        sieve
    }

    pub(crate) fn is_done(&self) -> bool {
        self.probed == self.buckets.len()
    }

    /// Probes some more nodes, and moves the unknown ones to the front of the batch. `add` gets each
    /// node's parent and its count, which is 0 if it is not known.
    ///
    /// Returns how many nodes at the front the kernel may take. After the last step they are the whole batch.
    #[inline(always)]
    pub(crate) fn step(&mut self, nodes: &mut Batch, mut add: impl FnMut(usize, u128)) -> usize {
        let span = self.probed..self.prefetched.min(self.probed + LONGEST_STEP);
        self.prefetch_up_to(span.end + LEAD);
        let mut misses = 0_u64;
        // No branch depends on a probe, since hits cannot be predicted.
        for (slot, &parent) in
            iter::zip(self.slots(span.clone()), &nodes.parents()[span.clone()]).rev()
        {
            let (count, is_known) = self.cache.probe(slot);
            add(parent as usize, count);
            misses = 2 * misses + u64::from(!is_known);
        }
        self.kernel.move_up(nodes, span.start, misses, self.unknown);
        self.misses.push((span.start, misses));
        self.unknown += misses.count_ones() as usize;
        self.probed = span.end;
        if self.is_done() {
            nodes.close(self.unknown);
            return self.unknown;
        }
        self.unknown / KERNEL_SPAN * KERNEL_SPAN
    }

    /// Lends the buckets that are still to be prefetched. They must be taken [`MAX_WIDTH`] at a time.
    #[inline(always)]
    pub(crate) fn with_upcoming<T>(&mut self, work: impl FnOnce(&mut Upcoming) -> T) -> T {
        let mut upcoming = Upcoming(&self.buckets[self.prefetched..]);
        let result = work(&mut upcoming);
        self.prefetched = self.buckets.len() - upcoming.0.len();
        result
    }

    #[inline(always)]
    fn prefetch_up_to(&mut self, end: usize) {
        let count = end.saturating_sub(self.prefetched);
        self.with_upcoming(|upcoming| upcoming.prefetch(count));
    }

    /// Stores the count of each unknown node that has one. `count` gets the node's index in the batch.
    #[inline(always)]
    pub(crate) fn store(&self, depth: u32, mut count: impl FnMut(usize) -> Option<u128>) {
        let Keys { checks, places } = self.keys;
        let mut index = 0;
        for &(start, mut misses) in &self.misses {
            while misses != 0 {
                let first_index = start + misses.trailing_zeros() as usize;
                let key = Key { check: checks[first_index], place: places[first_index] };
                if let Some(count) = count(index) {
                    self.cache.write(Slot { bucket: self.buckets[first_index], key }, depth, count);
                }
                index += 1;
                misses &= misses - 1;
            }
        }
    }

    #[inline(always)]
    fn slots(
        &self,
        span: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Slot<'a>> + ExactSizeIterator {
        let keys = iter::zip(&self.keys.checks[span.clone()], &self.keys.places[span.clone()]);
        iter::zip(&self.buckets[span], keys)
            .map(|(&bucket, (&check, &place))| Slot { bucket, key: Key { check, place } })
    }
}
