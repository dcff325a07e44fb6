//! Listing and counting the moves of a variant. `movegen/dispatch.rs` compiles each of these for
//! each family of CPUs.

use super::rules::Rules;
use crate::{MoveList, Position};

#[inline(always)]
pub(crate) fn fill<R: Rules>(position: &Position, moves: &mut MoveList) {
    if R::end(position).is_none() {
        R::generate(position, moves);
    }
}

/// Perft to a depth of at least 1. `fill` is the function above, and `deeper` is this one.
#[inline(always)]
pub(crate) fn leaves<R: Rules>(
    position: &mut Position,
    depth: u32,
    fill: impl Fn(&Position, &mut MoveList),
    count: impl Fn(&Position) -> usize,
    deeper: impl Fn(&mut Position, u32) -> u64,
) -> u64 {
    if depth <= 1 {
        return count(position) as u64;
    }
    let mut moves = MoveList::new();
    fill(position, &mut moves);
    let mut total = 0;
    for mv in &moves {
        let undo = position.make_as_chess(mv);
        let saved = R::make(position, mv);
        total += if depth == 2 { count(position) as u64 } else { deeper(position, depth - 1) };
        R::unmake(position, mv, saved);
        position.unmake_as_chess(undo);
    }
    total
}

#[inline(always)]
pub(crate) fn count<R: Rules>(position: &Position) -> usize {
    if R::end(position).is_none() { R::count(position) } else { 0 }
}
