//! The fast method's last plies, when statistics are wanted.

use std::iter;

use bitply_core::Position;
use bitply_kernel::{Node, Tallies, figure, figures};

use crate::{
    MAX_DEPTH, Stats,
    cache::Key,
    tree::{
        Tree,
        fast::{Fast, PLIES, Ply},
    },
};

pub(crate) struct Breakdown<'a>(pub(crate) Fast<'a>);

/// Up to this depth the figures share a count in the cache. Figures that do not fit are not cached.
const PACKED_DEPTH: u32 = 3;
/// The bits of each figure at depth 2. The last five are mostly zero, and then take no room.
const PACKING: [(usize, u32); 9] = [
    (figure::NODES, 12),
    (figure::CAPTURES, 10),
    (figure::CHECKS, 7),
    (figure::EN_PASSANTS, 3),
    (figure::CASTLES, 8),
    (figure::PROMOTIONS, 10),
    (figure::DISCOVERED_CHECKS, 8),
    (figure::CHECKMATES, 6),
    (figure::DOUBLE_CHECKS, 8),
];
/// Each further ply multiplies a figure by about 32.
const BITS_FOR_PLY: u32 = 5;

#[inline]
fn packing(depth: u32) -> [(usize, u32); 9] {
    PACKING.map(|(figure, bits)| (figure, bits + BITS_FOR_PLY * (depth - 2)))
}

#[inline]
fn pack(stats: Stats, depth: u32) -> Option<u128> {
    packing(depth).into_iter().rev().try_fold(0, |packed, (figure, bits)| {
        (stats.0[figure] >> bits == 0).then(|| packed << bits | stats.0[figure])
    })
}

#[inline]
fn add_packed(stats: &mut Stats, mut packed: u128, depth: u32) {
    for (figure, bits) in packing(depth) {
        stats.0[figure] += packed % (1 << bits);
        packed >>= bits;
    }
}

/// Deeper, each figure that is not zero has an entry of its own. Tag 0 is taken by the cache, for
/// high limbs.
fn field_key(key: Key, field: usize) -> Key {
    key.derive(field as u64 + 1)
}

/// One more entry has a bit for each figure that is not zero. In an ending, most figures are zero.
const PRESENT: usize = PACKING.len();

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
        let count = || {
            let mut total = [Stats::default()];
            PLIES.with_borrow_mut(|plies| {
                plies[0].nodes.fill(iter::once(*node));
                self.add_stats(plies, depth, &mut total);
            });
            total[0]
        };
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
        let key = cache.key(node, depth);
        let mut stats = Stats::default();
        let present = cache.get(field_key(key, PRESENT))?;
        let fields = (0..PRESENT).filter(|field| present >> field & 1 != 0);
        let slots: Vec<_> =
            fields.map(|field| (field, cache.slot(field_key(key, field)))).collect();
        for (field, slot) in slots {
            stats.0[field] = cache.read(slot)?;
        }
        Some(stats)
    }

    fn remember(&self, node: &Node, depth: u32, stats: Stats) {
        let Some(cache) = self.0.cache else { return };
        let key = cache.key(node, depth);
        let mut present = 0;
        for (field, figure) in stats.0.into_iter().enumerate().filter(|&(_, figure)| figure != 0) {
            cache.put(field_key(key, field), depth, figure);
            present |= 1 << field;
        }
        cache.put(field_key(key, PRESENT), depth, present);
        cache.grow_if_crowded(key);
    }
}

impl Breakdown<'_> {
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
                let counted = self.count_children(ply, deeper, depth);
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
        let slots = self.0.cache.map_or(Vec::new(), |cache| {
            ply.settle_known(cache, MAX_DEPTH + DEPTH, |parent, packed| {
                add_packed(&mut totals[parent], packed, DEPTH);
            })
        });
        let counted = self.count_children(ply, deeper, DEPTH);
        for (index, own) in counted.into_iter().enumerate() {
            totals[ply.nodes.parents()[index] as usize].include(own);
            if let Some((cache, packed)) = self.0.cache.zip(pack(own, DEPTH)) {
                cache.write(slots[index], DEPTH, packed);
            }
        }
    }

    fn count_children(&self, ply: &Ply, deeper: &mut [Ply], depth: u32) -> Vec<Stats> {
        let mut next = 0;
        if depth == 2 {
            let [children, scratch, ..] = deeper else {
                unreachable!("there is a ply for each depth")
            };
            let mut totals = vec![Tallies::default(); ply.nodes.len()];
            while next < ply.nodes.len() {
                next = self.0.kernel.expand(&ply.nodes, next, &mut children.nodes);
                self.tally_leaves(children, scratch, &mut totals);
            }
            return totals.into_iter().map(figures).map(Stats).collect();
        }
        let mut totals = vec![Stats::default(); ply.nodes.len()];
        while next < ply.nodes.len() {
            next = self.0.kernel.expand(&ply.nodes, next, &mut deeper[0].nodes);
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
