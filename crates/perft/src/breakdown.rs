//! The fast method's last plies, when statistics are wanted.

use std::iter;

use bitply_core::Position;

use crate::{
    Stats,
    cache::Key,
    fast::{Fast, PLIES, Ply},
    kernel::Node,
    tree::Tree,
};

pub(crate) struct Breakdown<'a>(pub(crate) Fast<'a>);

/// Each figure has a cache entry of its own. Tag 0 is taken by the cache, for high limbs.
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
        let (cache, key, mut stats) = (self.0.cache?, Key::new(node, depth), Stats::default());
        (0..stats.0.len()).for_each(|field| cache.prefetch(field_key(key, field)));
        for (field, figure) in stats.0.iter_mut().enumerate() {
            *figure = cache.get(field_key(key, field))?;
        }
        Some(stats)
    }

    fn remember(&self, node: &Node, depth: u32, stats: Stats) {
        let Some(cache) = self.0.cache else { return };
        let key = Key::new(node, depth);
        for (field, figure) in stats.0.into_iter().enumerate() {
            cache.put(field_key(key, field), depth, figure);
        }
    }
}

impl Breakdown<'_> {
    fn add_stats(&self, plies: &mut [Ply], depth: u32, stats: &mut Stats) {
        let (ply, deeper) = plies.split_first_mut().expect("there is a ply for each depth");
        let (kernel, mut next) = (self.0.kernel, 0);
        while next < ply.nodes.len() {
            if depth == 1 {
                next = kernel.tally_leaves(&ply.nodes, next, &mut deeper[0].nodes, stats);
            } else {
                next = kernel.expand(&ply.nodes, next, &mut deeper[0].nodes);
                self.add_stats(deeper, depth - 1, stats);
            }
        }
    }
}
