//! The methods that use nothing but the core crate's public API.

use std::hint::black_box;

use bitply_core::{Move, Position};
use bitply_kernel::figure;

use crate::{Stats, stats::Figures, tree::Tree};

/// Holds one of this module's counting functions, which need a depth of at least 1.
pub(crate) struct Library<Count>(pub(crate) fn(&mut Position, u32) -> Count);

impl<Count: Figures> Tree for Library<Count> {
    type Node = Position;
    type Count = Count;

    fn serial_depth(&self) -> u32 {
        3
    }

    fn node(&self, position: &Position) -> Position {
        position.clone()
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        let mut moves = position.pseudo_legal_moves(position.turn());
        position.retain_legal(&mut moves);
        moves.iter().map(|&mv| position.after(mv)).collect()
    }

    fn count_serially(&self, position: &Position, depth: u32) -> Count {
        self.0(&mut position.clone(), depth)
    }
}

pub(crate) fn list(position: &mut Position, depth: u32) -> u64 {
    if depth > 1 {
        return sum_children(position, |child| list(child, depth - 1));
    }
    black_box(&position.legal_moves()).len() as u64
}

pub(crate) fn full(position: &mut Position, depth: u32) -> u64 {
    if depth > 1 {
        return sum_children(position, |child| full(child, depth - 1));
    }
    // `black_box` keeps the compiler from cancelling each move against its unmake.
    sum_children(position, |leaf| {
        black_box(leaf);
        1
    })
}

#[inline(always)]
fn sum_children(position: &mut Position, count: impl Fn(&mut Position) -> u64) -> u64 {
    let mut nodes = 0;
    for mv in &position.legal_moves() {
        let undo = position.make(mv);
        nodes += count(position);
        position.unmake(undo);
    }
    nodes
}

pub(crate) fn reference(position: &mut Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in &position.pseudo_legal_moves(position.turn()) {
        if let Some(undo) = position.try_make(mv) {
            nodes += if depth == 1 { 1 } else { reference(position, depth - 1) };
            position.unmake(undo);
        }
    }
    nodes
}

/// The statistics by their definitions, one leaf at a time.
pub(crate) fn stats(position: &mut Position, depth: u32) -> Stats {
    let mut total = Stats::default();
    for mv in &position.pseudo_legal_moves(position.turn()) {
        if let Some(undo) = position.try_make(mv) {
            let below =
                if depth == 1 { leaf_stats(position, mv) } else { stats(position, depth - 1) };
            total.include(below);
            position.unmake(undo);
        }
    }
    total
}

pub(crate) fn leaf_stats(leaf: &Position, mv: Move) -> Stats {
    Stats(leaf_figures(leaf, mv).map(u128::from))
}

/// Whether a leaf counts towards each figure.
#[inline]
pub(super) fn leaf_figures(leaf: &Position, mv: Move) -> [bool; 9] {
    let checkers = leaf.checkers();
    let is_mate = !checkers.is_empty() && leaf.is_checkmate();
    let by_mover = checkers.contains(mv.to())
        || mv.castling_rook().is_some_and(|(_, to)| checkers.contains(to));
    let mut is = [true; 9];
    is[figure::CAPTURES] = mv.is_capture();
    is[figure::EN_PASSANTS] = mv.is_en_passant();
    is[figure::CASTLES] = mv.castling_side().is_some();
    is[figure::PROMOTIONS] = mv.promotion().is_some();
    is[figure::CHECKS] = !checkers.is_empty();
    is[figure::DISCOVERED_CHECKS] = !is_mate && checkers.len() == 1 && !by_mover;
    is[figure::DOUBLE_CHECKS] = !is_mate && checkers.len() > 1;
    is[figure::CHECKMATES] = is_mate;
    is
}
