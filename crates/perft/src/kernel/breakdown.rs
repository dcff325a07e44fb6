//! The statistics of the last ply. Moves are tallied in sets, and only those that may give check
//! are made.

use super::{
    board::Board,
    children::{Sieve, SliderMoves},
    count,
    geometry::*,
    rules::{PawnTargets, Rules},
    threats::Threats,
    union,
};
use crate::{
    Stats,
    lanes::{Lanes, when_any},
};

/// The figures of [`Stats`], three to a word, so that three additions add them all.
pub(crate) type Tallies<V = u64> = [V; 3];
/// Two plies have at most 1,092 squared leaves, which fits.
const FIGURE_BITS: u32 = 21;

/// The figures of a count to depth 1 or 2.
pub(crate) fn to_stats(tallies: Tallies) -> Stats {
    Stats(std::array::from_fn(|figure| {
        let shifted = tallies[figure / 3] >> (figure as u32 % 3 * FIGURE_BITS);
        (shifted % (1 << FIGURE_BITS)).into()
    }))
}

#[inline(always)]
pub(super) fn add<V: Lanes>(tallies: &mut Tallies<V>, figure: usize, amount: V) {
    tallies[figure / 3] = tallies[figure / 3] + amount.shift_left(figure as u32 % 3 * FIGURE_BITS);
}

/// Tallies captures, and keeps the moves that may give check.
pub(super) struct CheckSieve<'a, V> {
    board: &'a Board<V>,
    /// Our pieces that hide one of our sliders from the enemy king.
    discoverers: V,
    /// Where a bishop, and a rook, would attack the enemy king.
    diagonal: V,
    orthogonal: V,
    pub(super) captures: V,
}

impl<'a, V: Lanes> CheckSieve<'a, V> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<V>) -> Self {
        let rays = unroll!(8, |direction| board.paths.slide(board.them.king, direction));
        CheckSieve {
            board,
            discoverers: union(Threats::new::<false>(board).shields) & board.us.all,
            diagonal: diagonals(&rays),
            orthogonal: orthogonals(&rays),
            captures: V::zero(),
        }
    }

    #[inline(always)]
    fn sift(&mut self, from: V, targets: V, checking: V) -> V {
        self.captures = self.captures + (targets & self.board.them.all).count();
        targets & checking | targets.if_any(from & self.discoverers)
    }
}

impl<V: Lanes> Sieve<V> for CheckSieve<'_, V> {
    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        let checking = pawn_attacks(self.board.them.king, SOUTH);
        let ahead = step(self.discoverers, NORTH);
        let [east, west] = targets.captures;
        self.captures = self.captures + (east.tally() + west.tally()).total();
        PawnTargets {
            pushes: targets.pushes & (checking | ahead),
            double_pushes: targets.double_pushes & (checking | step(ahead, NORTH)),
            captures: [
                east & (checking | step(ahead, EAST)),
                west & (checking | step(ahead, WEST)),
            ],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, knight_attacks(self.board.them.king))
    }

    #[inline(always)]
    fn slider(&mut self, &SliderMoves { from, targets, .. }: &SliderMoves<V>) -> V {
        let us = &self.board.us;
        let checking =
            self.diagonal.if_any(from & us.diagonal) | self.orthogonal.if_any(from & us.orthogonal);
        self.sift(from, targets, checking)
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, V::zero())
    }
}

/// The number of all moves, and the figures of the special ones, which no sieve sees.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_moves<V: Lanes>(board: &Board<V>, rules: &Rules<V, true>) -> Tallies<V> {
    let mut tallies = [V::zero(); 3];
    add(&mut tallies, Stats::NODES, count::legal_moves_by(board, rules));
    let PawnTargets { pushes, captures: [east, west], .. } = rules.pawn_targets();
    when_any!(union([pushes, east, west]).masked(rank(8)), {
        let captures = east.masked(rank(8)).count() + west.masked(rank(8)).count();
        let promotions = captures + pushes.masked(rank(8)).count();
        add(&mut tallies, Stats::CAPTURES, captures.times(V::splat(4)));
        add(&mut tallies, Stats::PROMOTIONS, promotions.times(V::splat(4)));
    });
    when_any!(board.skipped, {
        let en_passants = rules.en_passant_capturers().count();
        add(&mut tallies, Stats::CAPTURES, en_passants);
        add(&mut tallies, Stats::EN_PASSANTS, en_passants);
    });
    when_any!(rules.unblocked_castling_rooks(), {
        add(&mut tallies, Stats::CASTLES, rules.legal_castling_rooks().count());
    });
    tallies
}

/// The figures about checks, for boards on which a piece has just arrived on the square of that
/// number.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_checks<V: Lanes>(board: &Board<V>, arrival: V) -> Tallies<V> {
    let rules = Rules::<V, true>::new(board);
    let moves = count::legal_moves_by(board, &rules);
    let check = V::splat(1).if_any(rules.checkers);
    let second_checker = rules.checkers.without_lowest();
    let is_by_other_piece = rules.checkers.below().count() ^ arrival;
    let discovered = check.if_any(moves).if_none(second_checker).if_any(is_by_other_piece);

    let mut tallies = [V::zero(); 3];
    add(&mut tallies, Stats::CHECKS, check);
    add(&mut tallies, Stats::DISCOVERED_CHECKS, discovered);
    add(&mut tallies, Stats::DOUBLE_CHECKS, check.if_any(moves).if_any(second_checker));
    add(&mut tallies, Stats::CHECKMATES, check.if_none(moves));
    tallies
}
