//! The statistics of the last ply. Moves are tallied in sets, and only those that may give check
//! are made.

use super::{
    board::Board,
    children::Sieve,
    count,
    geometry::*,
    rules::{PawnTargets, Rules},
    union,
};
use crate::{Stats, lanes::Lanes};

/// The figures of [`Stats`], in each lane.
pub(super) type LaneStats<V> = [V; 9];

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
        let waiting = Rules::<V, false>::new(board);
        let rays = &waiting.king_rays;
        CheckSieve {
            board,
            discoverers: union(waiting.shields) & board.us.all,
            diagonal: along(rays, DIAGONAL) | along(rays, ANTI_DIAGONAL),
            orthogonal: along(rays, FILE) | along(rays, RANK),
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
        let (checking, ahead) =
            (pawn_attacks(self.board.them.king, SOUTH), step(self.discoverers, NORTH));
        let [east, west] = targets.captures;
        self.captures = self.captures + (east.tally() + west.tally()).total();
        PawnTargets {
            steps: targets.steps & (checking | ahead),
            leaps: targets.leaps & (checking | step(ahead, NORTH)),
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
    fn slider(&mut self, from: V, _: Axis, targets: [V; 2]) -> V {
        let us = &self.board.us;
        let checking =
            self.diagonal.if_any(from & us.diagonal) | self.orthogonal.if_any(from & us.orthogonal);
        self.sift(from, union(targets), checking)
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, V::zero())
    }
}

/// Adds the number of all moves, and the figures of the special ones, which no sieve sees.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_moves<V: Lanes>(board: &Board<V>, stats: &mut LaneStats<V>) {
    let rules = Rules::<V, true>::new(board);
    let PawnTargets { steps, captures: [east, west], .. } = rules.pawn_targets();
    let promoting_captures = east.masked(rank(8)).count() + west.masked(rank(8)).count();
    let promotions = promoting_captures + steps.masked(rank(8)).count();
    let en_passants = rules.en_passant_capturers().count();
    add(
        stats,
        Stats::NODES,
        count::without_en_passant(board, &rules, &rules.free_rays()) + en_passants,
    );
    add(stats, Stats::CAPTURES, promoting_captures.shift_left(2) + en_passants);
    add(stats, Stats::EN_PASSANTS, en_passants);
    add(stats, Stats::CASTLES, rules.legal_castling_rooks().count());
    add(stats, Stats::PROMOTIONS, promotions.shift_left(2));
}

/// Adds the figures about checks, for boards on which a piece has just `arrived`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_checks<V: Lanes>(board: &Board<V>, arrived: V, stats: &mut LaneStats<V>) {
    let (checkers, moves) = (Rules::<V, true>::new(board).checkers(), count::legal_moves(board));
    let (check, second_checker) = (V::splat(1).if_any(checkers), checkers.without_lowest());
    add(stats, Stats::CHECKS, check);
    add(
        stats,
        Stats::DISCOVERED_CHECKS,
        check.if_any(moves).if_none(second_checker | checkers & arrived),
    );
    add(stats, Stats::DOUBLE_CHECKS, check.if_any(moves).if_any(second_checker));
    add(stats, Stats::CHECKMATES, check.if_none(moves));
}

#[inline(always)]
pub(super) fn add<V: Lanes>(stats: &mut LaneStats<V>, field: usize, amount: V) {
    stats[field] = stats[field] + amount;
}
