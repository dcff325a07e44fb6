//! The last plies of a variant's count of nodes.

use bitply_core::{Bitboard, PieceKind, Position, Variant};
use bitply_kernel::Node;

use super::{Leaves, Variants, checks::CheckFilter, counts_as_chess, pockets};
use crate::{
    cache::{Cache, Key},
    tree::fast::Fast,
};

impl Leaves for u128 {
    const KEY_TAG: u32 = 0;

    #[inline]
    fn is_for_kernel(position: &Position, depth: u32) -> bool {
        position.variant() == Variant::Crazyhouse && depth == 2 || counts_as_chess(position, depth)
    }

    fn by_kernel(fast: Fast, nodes: &[Node], depth: u32) -> u128 {
        fast.sum(nodes, depth).into()
    }

    /// At depth 2, what the cache holds for Crazyhouse is only this part of the count.
    #[inline]
    fn beyond_kernel(tree: &Variants<u128>, position: &mut Position, depth: u32) -> u128 {
        if position.variant() != Variant::Crazyhouse || pockets(position) == 0 {
            return 0;
        }
        tree.cached(position, depth, |position| lines_with_drops(tree.fast, position).into())
    }

    #[inline]
    fn at_once(position: &mut Position, depth: u32) -> Option<u128> {
        match depth {
            1 => Some(position.legal_move_count() as u128),
            2 => {
                let moves = &position.legal_moves();
                Some(position.count_replies(moves) as u128)
            }
            _ => None,
        }
    }

    #[inline]
    fn add(&mut self, other: u128) {
        *self += other;
    }

    #[inline]
    fn get(cache: &Cache, key: Key, _: u32) -> Option<u128> {
        cache.get(key)
    }

    #[inline]
    fn put(self, cache: &Cache, key: Key, depth: u32) {
        cache.put(key, depth, self);
    }
}

/// The lines of two plies in Crazyhouse in which a side drops a piece.
fn lines_with_drops(fast: Fast, position: &mut Position) -> u64 {
    let node = Node::new(position);
    let filter = CheckFilter::new(position);
    let empty = !position.occupied();
    // A capture fills only our pocket. So unless a move checks, it changes their drops by its two squares alone.
    let mut kinds_on = [0_u8; 64];
    let mut their_drops = 0;
    let mut has_drops = false;
    for kind in PieceKind::STANDARD {
        let squares = position.drop_squares(kind.of(!position.turn()));
        their_drops += (squares & empty).len() as u64;
        if squares != Bitboard::EMPTY {
            has_drops = true;
            for (square, kinds) in kinds_on.iter_mut().enumerate() {
                *kinds += (squares.bits() >> square) as u8 & 1;
            }
        }
    }

    let mut lines = 0;
    let moves = &position.legal_moves();
    let mut after_drops = Vec::with_capacity(moves.len());
    for mv in moves {
        if has_drops && filter.passes(mv) {
            let undo = position.make(mv);
            lines += position.legal_moves().iter().filter(|reply| reply.is_drop()).count() as u64;
            position.unmake(undo);
        } else {
            let opened = if mv.is_drop() { 0 } else { kinds_on[mv.from().index()] };
            let closed = if mv.is_capture() { 0 } else { kinds_on[mv.to().index()] };
            lines += their_drops + u64::from(opened) - u64::from(closed);
        }
        if mv.is_drop() {
            after_drops.push(node.after_drop(mv.piece(), mv.to()));
        }
    }
    lines + fast.sum(&after_drops, 1)
}
