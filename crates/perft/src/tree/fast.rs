//! The fast method's last plies: batches of nodes pass through the cache and the kernel.

use std::{cell::RefCell, iter, slice};

use bitply_core::{Position, Variant};
use bitply_kernel::{Batch, CAPACITY, FULL, Keys, Node, Upcoming, entry::Kernel};

use crate::{
    cache::{Cache, Sieve},
    tree::Tree,
};

#[derive(Clone, Copy)]
pub(crate) struct Fast<'a> {
    pub(crate) kernel: Kernel,
    pub(crate) cache: Option<&'a Cache>,
}

/// The working memory of one ply.
pub(crate) struct Ply {
    pub(crate) nodes: Batch,
    pub(crate) keys: Keys,
    counts: Box<[u64]>,
}

impl Ply {
    fn new() -> Ply {
        Ply { nodes: Batch::default(), keys: Keys::default(), counts: vec![0; CAPACITY].into() }
    }
}

thread_local! {
    /// The last is spare: it holds the totals of a sum, or for statistics the moves that may give check.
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
            children.nodes.clear();
            self.kernel.expand(&parent.nodes, 0..1, &mut children.nodes);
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
            let (totals, plies) = plies.split_last_mut().expect("there is a spare ply");
            let totals = &mut totals.counts[..nodes.len().min(FULL)];
            totals.fill(0);
            for nodes in nodes.chunks(FULL) {
                plies[0].nodes.fill(nodes.iter().copied());
                self.add_counts(plies, depth, totals);
            }
            totals.iter().sum()
        })
    }

    /// Counts the first ply's nodes, and adds each count to its parent's total.
    fn add_counts(&self, plies: &mut [Ply], depth: u32, totals: &mut [u64]) {
        let (ply, deeper) = plies.split_first_mut().expect("there is a ply for each depth");
        if depth == 1 {
            return self.kernel.count_moves(&ply.nodes, totals);
        }
        let Ply { nodes, keys, counts } = ply;
        let mut sieve = self.cache.map(|cache| Sieve::new(cache, self.kernel, nodes, depth, keys));
        // `sum_replies` sets its counts, where the other plies only add to theirs.
        if depth > 2 {
            counts[..nodes.len()].fill(0);
        }
        deeper[0].nodes.clear();
        let mut next = 0;
        loop {
            let ready = match &mut sieve {
                Some(sieve) => sieve.step(nodes, |parent, known| totals[parent] += known as u64),
                None => nodes.len(),
            };
            while next < ready {
                let children = &mut deeper[0].nodes;
                let mut work = |upcoming: &mut Upcoming| match depth {
                    2 => self.kernel.sum_replies(nodes, next..ready, children, counts, upcoming),
                    _ => self.kernel.expand(nodes, next..ready, children),
                };
                next = match &mut sieve {
                    Some(sieve) => sieve.with_upcoming(work),
                    None => work(&mut Upcoming::default()),
                };
                if deeper[0].nodes.len() >= FULL {
                    self.add_counts(deeper, depth - 1, counts);
                    deeper[0].nodes.clear();
                }
            }
            if sieve.as_ref().is_none_or(Sieve::is_done) {
                break;
            }
        }
        if !deeper[0].nodes.is_empty() {
            self.add_counts(deeper, depth - 1, counts);
        }

        for (&parent, &count) in iter::zip(nodes.parents(), &*counts) {
            totals[parent as usize] += count;
        }
        match &sieve {
            // Most counts have this depth, and as a constant it makes the store simpler.
            Some(sieve) if depth == 2 => sieve.store(2, |index| Some(counts[index].into())),
            Some(sieve) => sieve.store(depth, |index| Some(counts[index].into())),
            None => {}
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
