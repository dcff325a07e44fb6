//! Counting legal moves as a sum of population counts.

use super::{
    board::Board,
    geometry::{jump, rank},
    rules::Rules,
    union,
};
use crate::lanes::{Lanes, Variable, when_any, when_rare};

/// The number of legal moves in each lane.
#[inline(always)]
pub(super) fn legal_moves<V: Lanes>(board: &Board<V>) -> V {
    legal_moves_by(board, &Rules::new(board))
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn legal_moves_by<V: Lanes>(board: &Board<V>, rules: &Rules<V, true>) -> V {
    let pawns = rules.pawn_targets();
    let [east, west] = pawns.captures;
    // Pushes end on empty squares and captures do not, so they share one count.
    let mut tally = (pawns.pushes | pawns.double_pushes | east).tally()
        + west.tally()
        + rules.king_targets().tally();
    let rays = rules.free_rays();
    unroll!(8, |direction| {
        tally = tally + (rays[direction] & rules.allowed).tally();
        tally = tally + (jump(rules.free_knights(), direction) & rules.allowed).tally();
    },);

    let mut tally = Variable::new(tally);
    when_any!(board.us.castling_rooks, {
        when_rare!(rules.unblocked_castling_rooks(), {
            tally.add(rules.legal_castling_rooks().tally());
        });
    });
    when_rare!(union([pawns.pushes, east, west]).masked(rank(8)), {
        let promotions =
            (pawns.pushes | east).masked(rank(8)).tally() + west.masked(rank(8)).tally();
        tally.add(promotions + promotions + promotions);
    });
    when_rare!(board.en_passant_square, {
        tally.add(rules.en_passant_capturers().tally());
    });
    tally.get().total()
}
