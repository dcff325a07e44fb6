//! A set of nodes in a fixed amount of memory, which many threads fill.
//!
//! The set is in shards, each with its own lock. A thread queues its nodes by shard, and takes a
//! lock only for a whole queue.

use std::sync::{Mutex, PoisonError};

use bitply_kernel::{Node, prefetch};
use memmap2::MmapMut;

use super::hash::Salts;
use crate::{PerftError, cache::memory::zeroed_pages};

/// Large enough that all shards fill at nearly the same pace.
const LEAST_SHARD_SLOTS: usize = 4096;
/// With so many shards, threads seldom want the same one.
const SHARDS_FOR_THREAD: usize = 8;
/// Each thread has a queue for every shard, so this bounds their memory.
const MOST_SHARDS: usize = 128;
const QUEUE: usize = 256;
const BURST: usize = 16;

pub(super) struct Full;

pub(super) struct NodeSet {
    shards: Vec<Mutex<Shard>>,
    salts: Salts,
}

/// A hash table that is probed linearly.
struct Shard {
    pages: MmapMut,
    len: usize,
}

impl NodeSet {
    pub(super) fn new(slots: usize, salts: Salts) -> Result<NodeSet, PerftError> {
        let wanted = (SHARDS_FOR_THREAD * rayon::current_num_threads()).min(MOST_SHARDS);
        let count = (slots / LEAST_SHARD_SLOTS).clamp(1, wanted);
        let bytes = slots.div_ceil(count) * size_of::<Node>();
        let shard = |_| {
            Ok(Mutex::new(Shard {
                pages: zeroed_pages(bytes, "the memory for the positions")?,
                len: 0,
            }))
        };
        Ok(NodeSet { shards: (0..count).map(shard).collect::<Result<_, PerftError>>()?, salts })
    }

    pub(super) fn len(&self) -> usize {
        self.shards
            .iter()
            .map(|shard| shard.lock().unwrap_or_else(PoisonError::into_inner).len)
            .sum()
    }

    /// Each shard is freed as soon as it has been copied.
    pub(super) fn into_nodes(self) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(self.len());
        for shard in self.shards {
            let mut shard = shard.into_inner().unwrap_or_else(PoisonError::into_inner);
            nodes.extend(
                slots(&mut shard.pages)
                    .iter()
                    .filter(|&&slot| occupant(slot) != 0)
                    .map(|&slot| Node(slot)),
            );
        }
        nodes
    }

    pub(super) fn writer(&self) -> Writer<'_> {
        let queue = |_| Vec::with_capacity(QUEUE);
        Writer { set: self, queues: self.shards.iter().map(queue).collect() }
    }
}

/// Zero if two nodes are equal. Unlike `==`, this has no branch.
#[inline]
pub(super) fn difference(a: [u64; 4], b: [u64; 4]) -> u64 {
    a.iter().zip(b).fold(0, |bits, (a, b)| bits | a ^ b)
}

/// Zero if a slot is vacant. Every position has a piece of the side that has just moved.
#[inline]
fn occupant([.., moved]: [u64; 4]) -> u64 {
    moved
}

fn slots(pages: &mut MmapMut) -> &mut [[u64; 4]] {
    bytemuck::cast_slice_mut(pages)
}

/// One thread's way into the set. Its last nodes arrive only with [`Writer::finish`].
pub(super) struct Writer<'a> {
    set: &'a NodeSet,
    queues: Vec<Vec<Node>>,
}

impl Writer<'_> {
    /// The high bits of a hash choose its pass, so the low ones choose its shard.
    #[inline]
    pub(super) fn insert(&mut self, node: Node, hash: u64) -> Result<(), Full> {
        let shard = ((u64::from(hash as u32) * self.queues.len() as u64) >> 32) as usize;
        self.queues[shard].push(node);
        if self.queues[shard].len() == QUEUE { self.flush(shard) } else { Ok(()) }
    }

    pub(super) fn finish(mut self) -> Result<(), Full> {
        (0..self.queues.len()).try_for_each(|shard| self.flush(shard))
    }

    #[inline(never)]
    fn flush(&mut self, shard: usize) -> Result<(), Full> {
        let queue = &mut self.queues[shard];
        let mut shard = self.set.shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
        let Shard { pages, len } = &mut *shard;
        let slots = slots(pages);
        let mut homes = [0; QUEUE];
        for (home, node) in homes.iter_mut().zip(&*queue) {
            *home = ((u128::from(self.set.salts.hash(node)) * slots.len() as u128) >> 64) as usize;
        }
        // Prefetches come in bursts, so that their waits for memory overlap. A probe often runs on
        // into the next cache line.
        let mut bursts = homes[..queue.len()].chunks(BURST);
        let mut prefetch_burst = |slots: &[[u64; 4]]| {
            for &home in bursts.next().unwrap_or_default() {
                slots[home..].iter().step_by(2).take(2).for_each(prefetch);
            }
        };
        prefetch_burst(slots);
        for (index, (Node(node), mut slot)) in queue.drain(..).zip(homes).enumerate() {
            if *len >= slots.len() / 8 * 7 {
                return Err(Full);
            }
            if index % BURST == 0 {
                prefetch_burst(slots);
            }
            // One test of both ways to end, since neither can be predicted.
            while difference(slots[slot], node).min(occupant(slots[slot])) != 0 {
                slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
            }
            *len += usize::from(occupant(slots[slot]) == 0);
            slots[slot] = node;
        }
        Ok(())
    }
}
