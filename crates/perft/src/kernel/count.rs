//! Counting legal moves as a sum of population counts.

use super::{
    board::Board,
    geometry::{jump, rank},
    rules::Rules,
    union,
};
use crate::lanes::{Lanes, Variable, when_any};

/// The number of legal moves in each lane.
#[inline(always)]
pub(super) fn legal_moves<V: Lanes>(board: &Board<V>) -> V {
    let rules = Rules::<V, true>::new(board);
    let mut count = Variable::new(without_en_passant(board, &rules, &rules.free_rays()));
    when_any!(board.skipped, {
        count.set(count.get() + rules.en_passant_capturers().count());
    });
    count.get()
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn without_en_passant<V: Lanes, const UP: bool>(
    board: &Board<V>,
    rules: &Rules<V, UP>,
    free_rays: &[V; 8],
) -> V {
    let (pawns, knights) = (rules.pawn_targets(), rules.free_knights());
    let [east, west] = pawns.captures;
    // Pushes end on empty squares and captures do not, so they share one count.
    let mut tally =
        (pawns.steps | pawns.leaps | east).tally() + west.tally() + rules.king_targets().tally();
    unroll!(8, |way| {
        tally = tally + (free_rays[way] & rules.allowed).tally();
        tally = tally + (jump(knights, way) & rules.allowed).tally();
    },);

    let mut tally = Variable::new(tally);
    when_any!(board.sides::<UP>().0.castling_rooks, {
        tally.set(tally.get() + rules.legal_castling_rooks().tally());
    });
    let last_rank = rank(if UP { 8 } else { 1 });
    when_any!(union([pawns.steps, east, west]).masked(last_rank), {
        let promotions =
            (pawns.steps | east).masked(last_rank).tally() + west.masked(last_rank).tally();
        tally.set(tally.get() + promotions + promotions + promotions);
    });
    tally.get().total()
}
