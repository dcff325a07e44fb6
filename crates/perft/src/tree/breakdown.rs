//! The fast method's last plies, when statistics are wanted.

use std::{iter, slice};

use bitply_core::Position;
use bitply_kernel::{Batch, FULL, Node, Tallies, figures};

use crate::{
    Stats,
    cache::{PACKED_DEPTH, STATS_TAG, Sieve, add_packed, pack},
    tree::{
        Tree,
        fast::{Fast, PLIES, Ply},
    },
};

pub(crate) struct Breakdown<'a>(pub(crate) Fast<'a>);

impl Tree for Breakdown<'_> {
    type Node = Node;
    type Count = Stats;

    fn serial_depth(&self) -> u32 {
        Fast::SERIAL_DEPTH
    }

    fn node(&self, position: &Position) -> Node {
        self.0.node(position)
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        self.0.children(node)
    }

    fn count_serially(&self, node: &Node, depth: u32) -> Stats {
        let count = || self.sum(slice::from_ref(node), depth);
        if depth <= PACKED_DEPTH {
            return count();
        }
        self.recall(node, depth).unwrap_or_else(|| {
            let stats = count();
            self.remember(node, depth, stats);
            stats
        })
    }

    fn recall(&self, node: &Node, depth: u32) -> Option<Stats> {
        let cache = self.0.cache?;
        cache.get_stats(cache.key(node, STATS_TAG + depth), depth)
    }

    fn remember(&self, node: &Node, depth: u32, stats: Stats) {
        if let Some(cache) = self.0.cache {
            cache.put_stats(cache.key(node, STATS_TAG + depth), depth, stats);
        }
    }
}

impl Breakdown<'_> {
    /// The sum of some nodes' figures, to a depth from 1 to [`Fast::SERIAL_DEPTH`].
    pub(crate) fn sum(&self, nodes: &[Node], depth: u32) -> Stats {
        let mut sum = Stats::default();
        for nodes in nodes.chunks(FULL) {
            let mut totals = vec![Stats::default(); nodes.len()];
            PLIES.with_borrow_mut(|plies| {
                plies[0].nodes.fill(nodes.iter().copied());
                self.add_stats(plies, depth, &mut totals);
            });
            totals.into_iter().for_each(|total| sum.include(total));
        }
        sum
    }

    /// Counts the first ply's nodes, and adds each one's figures to its parent's total.
    fn add_stats(&self, plies: &mut [Ply], depth: u32, totals: &mut [Stats]) {
        let (ply, deeper) = plies.split_first_mut().expect("there is a ply for each depth");
        match depth {
            1 => {
                let mut tallies = vec![Tallies::default(); totals.len()];
                self.tally_leaves(ply, &mut deeper[0], &mut tallies);
                iter::zip(totals, tallies)
                    .for_each(|(total, own)| total.include(Stats(figures(own))));
            }
            2 => self.add_packed_stats::<2>(ply, deeper, totals),
            PACKED_DEPTH => self.add_packed_stats::<PACKED_DEPTH>(ply, deeper, totals),
            _ => {
                let counted = self.count_children(&ply.nodes, deeper, depth);
                for (&parent, own) in iter::zip(ply.nodes.parents(), counted) {
                    totals[parent as usize].include(own);
                }
            }
        }
    }

    fn add_packed_stats<const DEPTH: u32>(
        &self,
        ply: &mut Ply,
        deeper: &mut [Ply],
        totals: &mut [Stats],
    ) {
        let Ply { nodes, keys, .. } = ply;
        let sieve = self.0.cache.map(|cache| {
            let mut sieve = Sieve::new(cache, self.0.kernel, nodes, STATS_TAG + DEPTH, keys);
            while !sieve.is_done() {
                sieve.step(nodes, |parent, packed| add_packed(&mut totals[parent], packed, DEPTH));
            }
            sieve
        });
        let counted = self.count_children(nodes, deeper, DEPTH);
        for (&parent, &own) in iter::zip(nodes.parents(), &counted) {
            totals[parent as usize].include(own);
        }
        if let Some(sieve) = sieve {
            sieve.store(DEPTH, |index| pack(counted[index], DEPTH));
        }
    }

    fn count_children(&self, nodes: &Batch, deeper: &mut [Ply], depth: u32) -> Vec<Stats> {
        let mut next = 0;
        if depth == 2 {
            let [children, scratch, ..] = deeper else {
                unreachable!("there is a ply for each depth")
            };
            let mut totals = vec![Tallies::default(); nodes.len()];
            while next < nodes.len() {
                children.nodes.clear();
                next = self.0.kernel.expand(nodes, next..nodes.len(), &mut children.nodes);
                self.tally_leaves(children, scratch, &mut totals);
            }
            return totals.into_iter().map(figures).map(Stats).collect();
        }
        let mut totals = vec![Stats::default(); nodes.len()];
        while next < nodes.len() {
            deeper[0].nodes.clear();
            next = self.0.kernel.expand(nodes, next..nodes.len(), &mut deeper[0].nodes);
            self.add_stats(deeper, depth - 1, &mut totals);
        }
        totals
    }

    fn tally_leaves(&self, ply: &Ply, scratch: &mut Ply, totals: &mut [Tallies]) {
        let mut next = 0;
        while next < ply.nodes.len() {
            next = self.0.kernel.tally_leaves(&ply.nodes, next, &mut scratch.nodes, totals);
        }
    }
}
