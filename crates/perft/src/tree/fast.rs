//! The fast method's last plies: batches of nodes pass through the cache and the kernel.

use std::{cell::RefCell, iter, slice};

use bitply_core::{Position, Variant};
use bitply_kernel::{Batch, CAPACITY, FULL, Node, entry::Kernel};

use crate::{
    cache::{Cache, Slot},
    tree::Tree,
};

pub(crate) struct Fast<'a> {
    pub(crate) kernel: Kernel,
    pub(crate) cache: Option<&'a Cache>,
}

/// The working memory of one ply.
pub(crate) struct Ply {
    pub(crate) nodes: Batch,
    counts: Box<[u64]>,
}

impl Ply {
    fn new() -> Ply {
        Ply { nodes: Batch::default(), counts: vec![0; CAPACITY].into() }
    }

    /// Takes out the nodes that the cache knows, and returns the slots of the others. `add` gets each
    /// node's parent and its count, which is 0 if it is not known.
    #[inline(always)]
    pub(crate) fn settle_known<'a>(
        &mut self,
        cache: &'a Cache,
        depth: u32,
        mut add: impl FnMut(usize, u128),
    ) -> Vec<Slot<'a>> {
        // All prefetches come before any probe, so that their waits for memory overlap.
        let mut slots: Vec<_> =
            self.nodes.iter().map(|node| cache.slot(cache.key(&node, depth))).collect();
        let mut unknown = 0;
        self.nodes.retain(|index, parent| {
            let known = cache.read(slots[index]);
            add(parent, known.unwrap_or(0));
            slots[unknown] = slots[index];
            unknown += usize::from(known.is_none());
            known.is_none()
        });
        slots.truncate(unknown);
        slots
    }
}

thread_local! {
    /// Statistics need one more ply than nodes do, for the moves that may give check.
    pub(crate) static PLIES: RefCell<[Ply; Fast::SERIAL_DEPTH as usize + 1]> =
        RefCell::new(std::array::from_fn(|_| Ply::new()));
}

impl Tree for Fast<'_> {
    type Node = Node;
    type Count = u128;

    fn serial_depth(&self) -> u32 {
        Fast::SERIAL_DEPTH
    }

    fn node(&self, position: &Position) -> Node {
        Node::new(position)
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        PLIES.with_borrow_mut(|[parent, children, ..]| {
            parent.nodes.fill(iter::once(*node));
            self.kernel.expand(&parent.nodes, 0, &mut children.nodes);
            children.nodes.iter().collect()
        })
    }

    fn count_serially(&self, node: &Node, depth: u32) -> u128 {
        self.sum(slice::from_ref(node), depth).into()
    }

    fn recall(&self, node: &Node, depth: u32) -> Option<u128> {
        self.cache.and_then(|cache| cache.get(cache.key(node, depth)))
    }

    fn remember(&self, node: &Node, depth: u32, count: u128) {
        if let Some(cache) = self.cache {
            let key = cache.key(node, depth);
            cache.put(key, depth, count);
            cache.grow_if_crowded(key);
        }
    }
}

impl Fast<'_> {
    pub(crate) const SERIAL_DEPTH: u32 = 4;

    /// The sum of some nodes' counts, to a depth from 1 to [`Fast::SERIAL_DEPTH`].
    pub(crate) fn sum(&self, nodes: &[Node], depth: u32) -> u64 {
        PLIES.with_borrow_mut(|plies| {
            let mut counts = [0; FULL];
            for nodes in nodes.chunks(FULL) {
                plies[0].nodes.fill(nodes.iter().copied());
                self.add_counts(plies, depth, &mut counts);
            }
            counts[..nodes.len().min(FULL)].iter().sum()
        })
    }

    /// Counts the first ply's nodes, and adds each count to its parent's total.
    fn add_counts(&self, plies: &mut [Ply], depth: u32, totals: &mut [u64]) {
        let (ply, deeper) = plies.split_first_mut().expect("there is a ply for each depth");
        if depth == 1 {
            return self.kernel.count_moves(&ply.nodes, totals);
        }
        let slots = self.cache.map(|cache| {
            (cache, ply.settle_known(cache, depth, |parent, known| totals[parent] += known as u64))
        });

        let Ply { nodes, counts } = ply;
        counts[..nodes.len()].fill(0);
        let mut next = 0;
        while next < nodes.len() {
            next = match depth {
                2 => self.kernel.sum_replies(nodes, next, &mut deeper[0].nodes, counts),
                _ => self.kernel.expand(nodes, next, &mut deeper[0].nodes),
            };
            self.add_counts(deeper, depth - 1, counts);
        }

        for (&parent, &count) in nodes.parents().iter().zip(counts.iter()) {
            totals[parent as usize] += count;
        }
        if let Some((cache, slots)) = slots {
            for (slot, &count) in slots.into_iter().zip(counts.iter()) {
                cache.write(slot, depth, count.into());
            }
        }
    }
}

pub(crate) fn count_legal_moves(kernel: Kernel, positions: &[Position]) -> Vec<u32> {
    let mut all = Vec::with_capacity(positions.len());
    PLIES.with_borrow_mut(|[ply, ..]| {
        for positions in positions.chunks(FULL) {
            let counts = &mut ply.counts[..positions.len()];
            counts.fill(0);
            ply.nodes.fill(positions.iter().map(Node::new));
            kernel.count_moves(&ply.nodes, counts);
            all.extend(positions.iter().zip(counts).map(|(position, &mut count)| {
                match position.variant() {
                    Variant::Chess => count as u32,
                    _ => position.legal_move_count() as u32,
                }
            }));
        }
    });
    all
}
