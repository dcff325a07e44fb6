//! The size that the default cache starts at. If this guess is too low, the cache grows.

use bitply_core::{Position, Variant};
use bitply_kernel::Node;

use crate::{
    MAX_DEPTH,
    backend::best_kernel,
    cache::memory::{self, MIB},
    tree::{Tree, fast::Fast},
};

/// The first transpositions are at ply 3, and need two more plies below them to be cached.
const LEAST_DEPTH: u32 = 6;
pub(crate) const MOST_MIB: u64 = 4096;
/// In a small ending, to count the positions of every ply would cost as much as the count itself.
const MOST_COUNTED_PLIES: usize = 8;
/// A large table is fastest when about half of the positions fit: most are met again soon, and
/// each page costs time to clear and to reach.
const SCARCE_BYTES: f64 = 9.0;
/// A small table costs little, so it has two entries for each position, up to [`AMPLE_MIB`].
const AMPLE_BYTES: f64 = 32.0;
const AMPLE_MIB: f64 = 32.0;
/// With each move of a side, this much of its growth is left: more of its moves transpose.
const DECAY: f64 = 0.87;

pub(crate) fn suitable_mib(position: &Position, depth: u32) -> u64 {
    if !(LEAST_DEPTH..=MAX_DEPTH).contains(&depth) {
        return 0;
    }
    if position.variant() != Variant::Chess {
        // The guess below knows only the moves of standard chess.
        return memory::within_spare_memory(AMPLE_MIB as u64);
    }
    let millions = distinct_positions(position, depth) / MIB as f64;
    let mib = (millions * AMPLE_BYTES).min(AMPLE_MIB).max(millions * SCARCE_BYTES);
    memory::within_spare_memory((mib.ceil() as u64).clamp(2, MOST_MIB))
}

/// About how many entries a count would store. The first plies are counted, for far less than the
/// count will cost, and their growth is carried on.
fn distinct_positions(position: &Position, depth: u32) -> f64 {
    let last_ply = depth as usize - 2;
    let most_nodes = 32 << depth.min(10);
    let fast = Fast { kernel: best_kernel(), cache: None };
    let mut nodes = vec![Node::new(position)];
    let mut sizes = vec![1.0];
    // A check or a cramped position says little of the plies to come, so two are always counted.
    while sizes.len() <= last_ply.min(MOST_COUNTED_PLIES)
        && (sizes.len() <= 2 || nodes.len() < most_nodes)
    {
        nodes = nodes.iter().flat_map(|node| fast.children(node)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        sizes.push(nodes.len().max(1) as f64);
    }
    // Each piece is on one of 64 squares or gone. Promotions add to that, and illegal checks take away.
    let placements = 64_f64.powi(position.occupied().len() as i32);
    for ply in sizes.len()..=last_ply {
        let growth = (sizes[ply - 2] / sizes[ply - 3] * DECAY).max(1.0);
        sizes.push((sizes[ply - 1] * growth).min(placements));
    }
    sizes.iter().sum()
}
