//! Takes the nodes that the cache knows out of a batch, a few at a time.
//!
//! A probe waits some hundreds of cycles for memory. So each step prefetches the buckets of a later
//! step, and the caller counts the unknown nodes between steps, while those buckets arrive.

use bitply_kernel::{Batch, MAX_WIDTH};

use super::{Cache, Salts, Slot, memory::prefetch};

/// The nodes of one step.
const STEP: usize = 16;
/// How many nodes the prefetches run ahead of the probes.
const LEAD: usize = 2 * STEP;

pub(crate) struct Sieve<'a> {
    cache: &'a Cache,
    salts: Salts,
    /// In step with the batch: the unknown nodes' slots come first.
    slots: Vec<Slot<'a>>,
    len: usize,
    probed: usize,
    unknown: usize,
}

impl<'a> Sieve<'a> {
    /// `depth` chooses the keys, as in [`Cache::key`].
    #[inline(always)]
    pub(crate) fn new(cache: &'a Cache, nodes: &Batch, depth: u32) -> Sieve<'a> {
        let len = nodes.len();
        let salts = cache.salts.of_depth(depth);
        let mut sieve =
            Sieve { cache, salts, slots: Vec::with_capacity(len), len, probed: 0, unknown: 0 };
        sieve.prefetch_up_to(nodes, LEAD);
        sieve
    }

    pub(crate) fn is_done(&self) -> bool {
        self.probed == self.len
    }

    /// Probes some more nodes, and moves the unknown ones to the front of the batch. `add` gets each
    /// node's parent and its count, which is 0 if it is not known.
    ///
    /// Returns how many nodes at the front the kernel may take. After the last step they are the whole batch.
    #[inline(always)]
    pub(crate) fn step(&mut self, nodes: &mut Batch, mut add: impl FnMut(usize, u128)) -> usize {
        let span = self.probed..self.len.min(self.probed + STEP);
        let mut misses = 0_u64;
        // No branch depends on a probe, since hits cannot be predicted.
        for (&slot, &parent) in
            self.slots[span.clone()].iter().zip(&nodes.parents()[span.clone()]).rev()
        {
            let (count, is_known) = self.cache.probe(slot);
            add(parent as usize, count);
            misses = 2 * misses + u64::from(!is_known);
        }
        while misses != 0 {
            let index = span.start + misses.trailing_zeros() as usize;
            nodes.copy(index, self.unknown);
            self.slots[self.unknown] = self.slots[index];
            self.unknown += 1;
            misses &= misses - 1;
        }
        self.probed = span.end;
        if self.is_done() {
            nodes.close(self.unknown);
            return self.unknown;
        }
        self.prefetch_up_to(nodes, self.probed + LEAD);
        self.unknown / MAX_WIDTH * MAX_WIDTH
    }

    /// Stores the count of the unknown node that is now at an index.
    #[inline(always)]
    pub(crate) fn write(&self, index: usize, depth: u32, count: u128) {
        self.cache.write(self.slots[index], depth, count);
    }

    #[inline(always)]
    fn prefetch_up_to(&mut self, nodes: &Batch, end: usize) {
        let Sieve { cache, salts, ref mut slots, .. } = *self;
        let start = slots.len();
        let keys = nodes.span(start..end.min(self.len)).map(|node| salts.key(&node));
        if cache.segments_in_use() == 1 {
            let segment = cache.segment(0);
            slots.extend(keys.map(|key| Slot::new(segment, key)));
        } else {
            slots.extend(keys.map(|key| cache.slot(key)));
        }
        // A prefetch holds up the CPU until its page is found. Side by side, those waits overlap.
        slots[start..].iter().for_each(|slot| prefetch(slot.bucket));
    }
}
