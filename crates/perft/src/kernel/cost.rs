//! How many replies one of our pieces takes from the opponent by standing on each square.

use super::{board::Board, digits::Digits, geometry::*, rules::Rules};
use crate::lanes::Lanes;

/// On an empty square or one of ours, the cost is the slider moves and pawn pushes that a piece
/// there screens off, less the pawn captures that it offers. On an enemy piece, it is that piece's
/// own moves, less the recaptures.
///
/// Whatever is subtracted is added as its complement. That raises all squares alike, so it cancels
/// between a move's origin and its target, and the total stays from 0 to 47.
#[cfg_attr(optimised, inline(always))]
pub(super) fn cost_map<V: Lanes>(
    board: &Board<V>,
    waiting: &Rules<V, false>,
    rays: &[V; 8],
) -> Digits<V> {
    let them = &board.them;
    let undefended = unroll!(8, |direction| !(rays[direction] & them.all),);
    let slides = unroll!(8, |direction| {
        let sliders = them.sliders(direction) & waiting.free_along(direction / 2);
        let counted = rays[direction] & !them.all | sliders;
        let [ones, twos, fours] = board.paths.mobility(!them.all, direction);
        Digits::new([ones & counted, twos & counted, fours & counted])
    },);
    let [file, rank, diagonal, anti_diagonal] =
        unroll!(4, |axis| slides[2 * axis].add(slides[2 * axis + 1], undefended[2 * axis]),);
    let sliders = file
        .add(rank, undefended[1])
        .add(diagonal.add(anti_diagonal, undefended[3]), undefended[5]);
    let others = knight_costs(board, waiting, pawn_costs(board, waiting));
    sliders.add(others, undefended[7])
}

#[inline(always)]
fn knight_costs<V: Lanes>(
    board: &Board<V>,
    waiting: &Rules<V, false>,
    rest: Digits<V>,
) -> Digits<V> {
    let (knights, theirs) = (waiting.free_knights(), board.them.all);
    if knights.is_known_empty() {
        return rest;
    }
    let [m0, m1, m2, m3, m4, m5, m6, m7] = unroll!(8, |which| knights & jump(!theirs, which),);
    let [u0, u1, u2, u3, u4, u5, u6, u7] = unroll!(8, |which| !(theirs & jump(knights, which)),);
    let moves = Digits::of_seven([m0, m1, m2, m3, m4, m5, m6]);
    let undefended = Digits::of_seven([u0, u1, u2, u3, u4, u5, u6]);
    moves.add(undefended, m7).add(rest, u7)
}

#[inline(always)]
fn pawn_costs<V: Lanes>(board: &Board<V>, waiting: &Rules<V, false>) -> Digits<V> {
    let (empty, theirs, ours) = (board.empty, board.them.all, board.us.all);
    let (west, east) = (waiting.pawn_threats(DIAGONAL), waiting.pawn_threats(ANTI_DIAGONAL));

    // A push is lost on the square in front, or with the pawn. A double push is lost on either
    // square of its path if the other is empty, or with the pawn.
    let fronts = waiting.pawn_fronts() & !theirs;
    let pushes = fronts | step(fronts & empty, NORTH);
    let first = fronts.masked(rank(6));
    let first_if_open = first & step(empty, NORTH);
    let leaps =
        first_if_open | step(first & empty, SOUTH) & !theirs | step(first_if_open & empty, NORTH);
    let (takes_west, takes_east) = (step(west & ours, NORTH_EAST), step(east & ours, NORTH_WEST));
    Digits::of_seven([pushes, leaps, takes_west, takes_east, !west, !east, V::zero()])
}
