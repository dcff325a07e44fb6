//! A set of nodes in a fixed amount of memory, which many threads fill.

use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

use bitply_kernel::Node;

use rayon::prelude::*;

use crate::{PerftError, cache::memory::prefetch};

/// No position has an empty board.
const VACANT: Node = Node([0; 4]);
/// Large enough that all shards fill at nearly the same pace.
const SHARD_SLOTS: usize = 4096;
const MOST_IN_SHARD: usize = SHARD_SLOTS / 8 * 7;

pub(super) struct Full;

pub(super) struct NodeSet(Vec<Node>);

impl NodeSet {
    /// The slots are rounded up to whole shards.
    pub(super) fn new(slots: usize) -> Result<NodeSet, PerftError> {
        let slots = slots.next_multiple_of(SHARD_SLOTS);
        let mut nodes = Vec::new();
        nodes.try_reserve_exact(slots).map_err(|error| {
            PerftError::Resources("the memory for the positions", io::Error::from(error))
        })?;
        nodes.par_extend(rayon::iter::repeat_n(VACANT, slots));
        Ok(NodeSet(nodes))
    }

    pub(super) fn shards(&mut self) -> Shards<'_> {
        let (shards, _) = self.0.as_chunks_mut();
        let shards = shards.iter_mut().map(|slots| Mutex::new(Shard { slots, len: 0 }));
        Shards(shards.collect())
    }

    pub(super) fn into_nodes(mut self) -> Vec<Node> {
        self.0.retain(|&node| node != VACANT);
        self.0.shrink_to_fit();
        self.0
    }
}

/// Each part of the set has its own lock, and is probed linearly.
pub(super) struct Shards<'a>(Vec<Mutex<Shard<'a>>>);

struct Shard<'a> {
    slots: &'a mut [Node; SHARD_SLOTS],
    len: usize,
}

impl<'a> Shards<'a> {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.lock().unwrap_or_else(PoisonError::into_inner).len).sum()
    }

    /// Takes nodes with their hashes.
    pub(super) fn insert_all(&self, nodes: &[(u64, Node)]) -> Result<(), Full> {
        // All prefetches come first, so that their waits for memory overlap.
        for &(hash, _) in nodes {
            let (shard, slot) = self.home(hash);
            prefetch(&shard.slots[slot]);
        }
        for &(hash, node) in nodes {
            let (mut shard, mut slot) = self.home(hash);
            while shard.slots[slot] != node {
                if shard.slots[slot] != VACANT {
                    slot = (slot + 1) % SHARD_SLOTS;
                } else if shard.len == MOST_IN_SHARD {
                    return Err(Full);
                } else {
                    shard.slots[slot] = node;
                    shard.len += 1;
                }
            }
        }
        Ok(())
    }

    /// The high bits of a hash choose its pass, so the low ones choose its place.
    fn home(&self, hash: u64) -> (MutexGuard<'_, Shard<'a>>, usize) {
        let shard =
            ((u64::from((hash / SHARD_SLOTS as u64) as u32) * self.0.len() as u64) >> 32) as usize;
        let shard = self.0[shard].lock().unwrap_or_else(PoisonError::into_inner);
        (shard, hash as usize % SHARD_SLOTS)
    }
}
