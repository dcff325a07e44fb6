//! The fast method's last plies, when statistics are wanted.

use std::iter;

use bitply_core::Position;

use crate::{
    MAX_DEPTH, Stats,
    cache::Key,
    fast::{Fast, PLIES, Ply},
    kernel::{Node, Tallies, to_stats},
    tree::Tree,
};

pub(crate) struct Breakdown<'a>(pub(crate) Fast<'a>);

/// At depth 2 the figures share a cache entry, with this many bits each. The last five are mostly
/// zero, and then take no room. Figures that do not fit are not cached.
const PACKING: [(usize, u32); 9] = [
    (Stats::NODES, 12),
    (Stats::CAPTURES, 10),
    (Stats::CHECKS, 7),
    (Stats::EN_PASSANTS, 3),
    (Stats::CASTLES, 8),
    (Stats::PROMOTIONS, 10),
    (Stats::DISCOVERED_CHECKS, 8),
    (Stats::CHECKMATES, 6),
    (Stats::DOUBLE_CHECKS, 8),
];
/// Keeps those entries apart from the node counts of every depth.
const PACKED_DEPTH: u32 = MAX_DEPTH + 2;

fn pack(stats: Stats) -> Option<u128> {
    PACKING.iter().rev().try_fold(0, |packed, &(figure, bits)| {
        (stats.0[figure] >> bits == 0).then(|| packed << bits | stats.0[figure])
    })
}

fn add_packed(stats: &mut Stats, mut packed: u128) {
    for (figure, bits) in PACKING {
        stats.0[figure] += packed % (1 << bits);
        packed >>= bits;
    }
}

/// Deeper, each figure has an entry of its own. Tag 0 is taken by the cache, for high limbs.
fn field_key(key: Key, field: usize) -> Key {
    key.derive(field as u32 + 1)
}

impl Tree for Breakdown<'_> {
    type Node = Node;
    type Count = Stats;

    const SERIAL_DEPTH: u32 = 3;

    fn node(&self, position: &Position) -> Node {
        self.0.node(position)
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        self.0.children(node)
    }

    fn count_serially(&self, node: &Node, depth: u32) -> Stats {
        self.recall(node, depth).unwrap_or_else(|| {
            let mut stats = Stats::default();
            PLIES.with_borrow_mut(|plies| {
                plies[0].nodes.fill(iter::once(*node));
                self.add_stats(plies, depth, &mut stats);
            });
            self.remember(node, depth, stats);
            stats
        })
    }

    fn recall(&self, node: &Node, depth: u32) -> Option<Stats> {
        let cache = self.0.cache?;
        let key = cache.key(node, depth);
        let mut stats = Stats::default();
        (0..stats.0.len()).for_each(|field| cache.prefetch(field_key(key, field)));
        for (field, figure) in stats.0.iter_mut().enumerate() {
            *figure = cache.get(field_key(key, field))?;
        }
        Some(stats)
    }

    fn remember(&self, node: &Node, depth: u32, stats: Stats) {
        let Some(cache) = self.0.cache else { return };
        let key = cache.key(node, depth);
        for (field, figure) in stats.0.into_iter().enumerate() {
            cache.put(field_key(key, field), depth, figure);
        }
    }
}

impl Breakdown<'_> {
    fn add_stats(&self, plies: &mut [Ply], depth: u32, stats: &mut Stats) {
        let (ply, deeper) = plies.split_first_mut().expect("there is a ply for each depth");
        match depth {
            1 => {
                let mut total = [Tallies::default()];
                self.tally_leaves(ply, &mut deeper[0], &mut total);
                stats.include(to_stats(total[0]));
            }
            2 => self.add_last_two_plies(ply, deeper, stats),
            _ => {
                let mut next = 0;
                while next < ply.nodes.len() {
                    next = self.0.kernel.expand(&ply.nodes, next, &mut deeper[0].nodes);
                    self.add_stats(deeper, depth - 1, stats);
                }
            }
        }
    }

    fn add_last_two_plies(&self, ply: &mut Ply, deeper: &mut [Ply], stats: &mut Stats) {
        let [children, scratch, ..] = deeper else { unreachable!("there is a ply for each depth") };
        if let Some(cache) = self.0.cache {
            ply.settle_known(cache, PACKED_DEPTH, |_, packed| add_packed(stats, packed));
        }
        let mut totals = vec![Tallies::default(); ply.nodes.len()];
        let mut next = 0;
        while next < ply.nodes.len() {
            next = self.0.kernel.expand(&ply.nodes, next, &mut children.nodes);
            self.tally_leaves(children, scratch, &mut totals);
        }
        for (index, own) in totals.into_iter().map(to_stats).enumerate() {
            stats.include(own);
            if let Some((cache, packed)) = self.0.cache.zip(pack(own)) {
                cache.put(ply.keys[index], 2, packed);
            }
        }
    }

    fn tally_leaves(&self, ply: &Ply, scratch: &mut Ply, totals: &mut [Tallies]) {
        let mut next = 0;
        while next < ply.nodes.len() {
            next = self.0.kernel.tally_leaves(&ply.nodes, next, &mut scratch.nodes, totals);
        }
    }
}
