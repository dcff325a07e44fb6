//! Finding the moves to make, in sets, for a back end's [`Sink`].

use super::{
    board::Board,
    geometry::*,
    moves::{BISHOP, Effect, KING, KNIGHT, MoveSet, Origin, PAWN, QUEEN, ROOK, Sink, planes_of},
    rules::{PawnTargets, Rules},
    union,
};
use crate::lanes::{Lanes, each_square, when_any};

/// Sees each set of ordinary moves, and returns the ones that are to be made.
pub(super) trait Sieve<V> {
    /// Which of the knights the sieve is to see. No move of the others is made.
    #[inline(always)]
    fn wanted_knights(&self, knights: V) -> V {
        knights
    }

    /// The same for the sliders along an axis and the next.
    #[inline(always)]
    fn wanted_sliders(&self, sliders: V, _: Axis) -> V {
        sliders
    }

    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V>;
    fn knight(&mut self, from: V, targets: V) -> V;
    fn slider(&mut self, slider: &SliderMoves<V>) -> V;
    fn king(&mut self, from: V, targets: V) -> V;
}

/// A bishop's or a rook's moves. A queen takes part twice, as each of them.
pub(super) struct SliderMoves<V> {
    pub(super) from: V,
    pub(super) targets: V,
    /// The piece moves along this axis and the next.
    pub(super) axis: Axis,
    /// What it attacks each of its four ways, unless a pin rules that way out.
    pub(super) rays: [V; 4],
}

impl<V> SliderMoves<V> {
    #[inline(always)]
    pub(super) fn direction(&self, way: usize) -> Direction {
        2 * self.axis + way
    }
}

/// Has every move made.
pub(super) struct KeepAll;

impl<V: Lanes> Sieve<V> for KeepAll {
    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        targets
    }

    #[inline(always)]
    fn knight(&mut self, _: V, targets: V) -> V {
        targets
    }

    #[inline(always)]
    fn slider(&mut self, slider: &SliderMoves<V>) -> V {
        slider.targets
    }

    #[inline(always)]
    fn king(&mut self, _: V, targets: V) -> V {
        targets
    }
}

pub(super) struct Maker<'a, V, S> {
    pub(super) board: &'a Board<V>,
    pub(super) rules: &'a Rules<'a, V, true>,
    pub(super) sink: S,
}

impl<V: Lanes, S: Sink<V>> Maker<'_, V, S> {
    /// Makes the legal moves that the sieve returns, and all promotions, castling and en passant.
    #[inline(always)]
    pub(super) fn make_moves(&mut self, sieve: &mut impl Sieve<V>) {
        self.pawn_moves(sieve);
        self.knight_moves(sieve);
        self.slider_moves(sieve, DIAGONAL);
        self.slider_moves(sieve, FILE);
        self.king_moves(sieve);
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawn_moves(&mut self, sieve: &mut impl Sieve<V>) {
        let PawnTargets { pushes, double_pushes, captures: [east, west] } =
            self.rules.pawn_targets();
        let inner = !rank(8);
        let captures = [east.masked(inner), west.masked(inner)];
        let kept =
            sieve.pawns(PawnTargets { pushes: pushes.masked(inner), double_pushes, captures });
        let pawn = planes_of(PAWN);
        self.make(Origin::Step(SOUTH), kept.pushes, pawn, None);
        self.make(Origin::Step(SOUTH_WEST), kept.captures[0], pawn, None);
        self.make(Origin::Step(SOUTH_EAST), kept.captures[1], pawn, None);
        self.make(Origin::TwoBehind, kept.double_pushes, pawn, Some(Effect::DoublePush));

        when_any!(union([pushes, east, west]).masked(rank(8)), {
            for choice in [QUEEN, ROOK, BISHOP, KNIGHT] {
                let piece = planes_of(choice);
                self.make(Origin::Step(SOUTH), pushes.masked(rank(8)), piece, None);
                self.make(Origin::Step(SOUTH_WEST), east.masked(rank(8)), piece, None);
                self.make(Origin::Step(SOUTH_EAST), west.masked(rank(8)), piece, None);
            }
        });
        when_any!(self.board.skipped, {
            self.en_passant(DIAGONAL);
            self.en_passant(ANTI_DIAGONAL);
        });
    }

    #[inline(always)]
    fn en_passant(&mut self, axis: Axis) {
        let from = self.rules.en_passant_capturer(axis);
        let target = self.board.skipped.if_any(from);
        self.make(Origin::Square(from), target, planes_of(PAWN), Some(Effect::EnPassant));
    }

    #[cfg_attr(optimised, inline(always))]
    fn knight_moves(&mut self, sieve: &mut impl Sieve<V>) {
        each_square!(sieve.wanted_knights(self.rules.free_knights()), |from| {
            let targets = sieve.knight(from, knight_attacks(from) & self.rules.allowed);
            self.make(Origin::Square(from), targets, planes_of(KNIGHT), None);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn slider_moves(&mut self, sieve: &mut impl Sieve<V>, axis: Axis) {
        let board = self.board;
        let rules = self.rules;
        // Siblings fill the lanes, and share our pieces. So one that is walled in often is in all.
        let has_room = union(unroll!(4, |way| step(!board.us.all, 2 * axis + way)));
        each_square!(sieve.wanted_sliders(board.us.sliders(2 * axis) & has_room, axis), |from| {
            let rays = unroll!(4, |way| {
                board.paths.slide(from & rules.free_along(axis + way / 2), 2 * axis + way)
            });
            let targets = union(rays) & rules.allowed;
            let targets = sieve.slider(&SliderMoves { from, targets, axis, rays });
            let mut piece = planes_of(if axis == DIAGONAL { BISHOP } else { ROOK });
            let queen_plane = usize::from(axis == DIAGONAL);
            piece[queen_plane] = V::splat(!0).if_any(from & board.kinds[queen_plane]);
            self.make(Origin::Square(from), targets, piece, None);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn king_moves(&mut self, sieve: &mut impl Sieve<V>) {
        let us = &self.board.us;
        when_any!(self.rules.king_targets(), {
            let targets = sieve.king(us.king, self.rules.king_targets());
            self.make(Origin::Square(us.king), targets, planes_of(KING), Some(Effect::LoseRights));
        });
        when_any!(self.rules.unblocked_castling_rooks(), {
            self.castle(true);
            self.castle(false);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn castle(&mut self, kingside: bool) {
        let castling = self.rules.castling(kingside);
        let target = castling.rook_to.if_any(castling.rook);
        let effect = Some(Effect::Castle { kingside });
        self.make(Origin::Square(castling.rook), target, planes_of(ROOK), effect);
    }

    #[inline(always)]
    fn make(&mut self, origin: Origin<V>, targets: V, piece: [V; 3], effect: Option<Effect>) {
        self.sink.take(MoveSet { origin, targets, piece, effect });
    }
}
