use std::mem;

use bitply_kernel::{Node, prefetch};

use super::set::difference;

/// A thread's latest positions, each in the slot of its hash.
pub(super) struct Recent(Vec<Node>);

impl Recent {
    /// `slots` is a power of two.
    pub(super) fn new(slots: usize) -> Recent {
        Recent(vec![Node([0; 4]); slots])
    }

    /// Remembers some nodes with their hashes, and returns the ones that were not remembered already.
    #[inline]
    pub(super) fn keep_new<'a>(&mut self, nodes: &'a mut [(Node, u64)]) -> &'a [(Node, u64)] {
        let mask = self.0.len() - 1;
        let slot_of = |hash: u64| (hash >> 16) as usize & mask;
        nodes.iter().for_each(|&(_, hash)| prefetch(&self.0[slot_of(hash)]));
        let mut new = 0;
        for index in 0..nodes.len() {
            let (node, hash) = nodes[index];
            nodes[new] = (node, hash);
            let earlier = mem::replace(&mut self.0[slot_of(hash)], node);
            new += usize::from(difference(earlier.0, node.0) != 0);
        }
        &nodes[..new]
    }
}
