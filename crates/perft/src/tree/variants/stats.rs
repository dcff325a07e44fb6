//! The last ply of a variant's statistics. Only the moves that may give check are made.

use bitply_core::Position;
use bitply_kernel::{Node, figure};

use super::{Leaves, checks::CheckFilter, counts_as_chess};
use crate::{
    Stats,
    cache::{Cache, Key, STATS_TAG},
    tree::{breakdown::Breakdown, fast::Fast, library::leaf_figures},
};

impl Leaves for Stats {
    const KEY_TAG: u32 = STATS_TAG;

    /// Whether a leaf is mate depends on one more ply.
    #[inline]
    fn is_for_kernel(position: &Position, depth: u32) -> bool {
        counts_as_chess(position, depth + 1)
    }

    fn by_kernel(fast: Fast, nodes: &[Node], depth: u32) -> Stats {
        Breakdown(fast).sum(nodes, depth)
    }

    #[inline]
    fn at_once(position: &mut Position, depth: u32) -> Option<Stats> {
        (depth == 1).then(|| Stats(tally_moves(position).map(u128::from)))
    }

    #[inline]
    fn add(&mut self, other: Stats) {
        self.include(other);
    }

    fn get(cache: &Cache, key: Key, depth: u32) -> Option<Stats> {
        cache.get_stats(key, depth)
    }

    fn put(self, cache: &Cache, key: Key, depth: u32) {
        cache.put_stats(key, depth, self);
    }
}

fn tally_moves(position: &mut Position) -> [u32; 9] {
    let filter = CheckFilter::new(position);
    let mut figures = [0; 9];
    let mut nodes = 0;
    let mut captures = 0;
    for mv in &position.legal_moves() {
        if filter.passes(mv) {
            let undo = position.make(mv);
            for (figure, is) in figures.iter_mut().zip(leaf_figures(position, mv)) {
                *figure += u32::from(is);
            }
            position.unmake(undo);
        } else {
            nodes += 1;
            captures += u32::from(mv.is_capture());
        }
    }
    figures[figure::NODES] += nodes;
    figures[figure::CAPTURES] += captures;
    figures
}
