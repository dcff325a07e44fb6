//! Move generation. The legal moves go in sets through a [`MoveFilter`], and on to a [`Sink`] that makes them.

use super::{
    board::Board,
    geometry::*,
    moves::{BISHOP, Effect, KING, KNIGHT, MoveSet, Origin, PAWN, QUEEN, ROOK, Sink, planes_of},
    rules::{PawnTargets, Rules, castled_king},
    union,
};
use crate::lanes::{Lanes, each_square, when_any, when_rare};

/// Is shown each set of legal moves, and returns the ones that must be made. Promotions and en passant
/// bypass the filter.
pub(super) trait MoveFilter<V> {
    /// The knights whose moves the filter wants to see. The other knights are skipped altogether.
    #[inline(always)]
    fn wanted_knights(&self, knights: V) -> V {
        knights
    }

    /// As [`MoveFilter::wanted_knights`], for rooks (`FILE`) or bishops (`DIAGONAL`).
    #[inline(always)]
    fn wanted_sliders(&self, sliders: V, _: Axis) -> V {
        sliders
    }

    /// Returns the rook's target, or nothing. `king` has the king's origin and target.
    #[inline(always)]
    fn castling(&mut self, _king: V, _rook: V, rook_to: V) -> V {
        rook_to
    }

    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V>;
    fn knight(&mut self, from: V, targets: V) -> V;
    fn slider(&mut self, slider: &SliderMoves<V>) -> V;
    fn king(&mut self, from: V, targets: V) -> V;
}

/// A bishop's or a rook's moves. A queen is handled twice: once as a bishop, and once as a rook.
pub(super) struct SliderMoves<V> {
    pub(super) from: V,
    pub(super) targets: V,
    /// `FILE` for a rook, or `DIAGONAL` for a bishop. The piece also moves along the next axis.
    pub(super) axis: Axis,
    /// The squares that the piece attacks in each of its four directions. A ray that a pin forbids is
    /// empty. Rays 0 and 1 form one line, and rays 2 and 3 the line across it.
    pub(super) rays: [V; 4],
}

impl<V> SliderMoves<V> {
    #[inline(always)]
    pub(super) fn direction(&self, ray: usize) -> Direction {
        2 * self.axis + ray
    }

    /// The two directions at right angles to a ray. For a rook's north ray, they are east and west.
    #[inline(always)]
    pub(super) fn directions_across(&self, ray: usize) -> [Direction; 2] {
        let across = self.direction(if ray < 2 { 2 } else { 0 });
        [across, opposite(across)]
    }

    /// A direction of the other kind of slider: a bishop's if this is a rook, and the reverse.
    #[inline(always)]
    pub(super) fn other_kinds_direction(&self, ray: usize) -> Direction {
        2 * if self.axis == DIAGONAL { FILE } else { DIAGONAL } + ray
    }
}

/// Lets every move through.
pub(super) struct KeepAll;

impl<V: Lanes> MoveFilter<V> for KeepAll {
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
    /// Makes the legal moves that the filter returns, and all promotions and en passant.
    #[inline(always)]
    pub(super) fn make_moves(&mut self, filter: &mut impl MoveFilter<V>) {
        self.pawn_moves(filter);
        self.knight_moves(filter);
        self.slider_moves(filter, DIAGONAL);
        self.slider_moves(filter, FILE);
        self.king_moves(filter);
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawn_moves(&mut self, filter: &mut impl MoveFilter<V>) {
        let PawnTargets { pushes, double_pushes, captures: [east, west] } =
            self.rules.pawn_targets();
        let inner = !rank(8);
        let captures = [east.masked(inner), west.masked(inner)];
        let kept =
            filter.pawns(PawnTargets { pushes: pushes.masked(inner), double_pushes, captures });
        let pawn = planes_of(PAWN);
        self.make(Origin::Step(SOUTH), kept.pushes, pawn, None);
        self.make(Origin::Step(SOUTH_WEST), kept.captures[0], pawn, None);
        self.make(Origin::Step(SOUTH_EAST), kept.captures[1], pawn, None);
        self.make(Origin::TwoBehind, kept.double_pushes, pawn, Some(Effect::DoublePush));

        when_rare!(union([pushes, east, west]).masked(rank(8)), {
            for choice in [QUEEN, ROOK, BISHOP, KNIGHT] {
                let piece = planes_of(choice);
                self.make(Origin::Step(SOUTH), pushes.masked(rank(8)), piece, None);
                self.make(Origin::Step(SOUTH_WEST), east.masked(rank(8)), piece, None);
                self.make(Origin::Step(SOUTH_EAST), west.masked(rank(8)), piece, None);
            }
        });
        when_rare!(self.board.en_passant_square, {
            self.en_passant(DIAGONAL);
            self.en_passant(ANTI_DIAGONAL);
        });
    }

    #[inline(always)]
    fn en_passant(&mut self, axis: Axis) {
        let from = self.rules.en_passant_capturer(axis);
        let target = self.board.en_passant_square.if_any(from);
        self.make(Origin::Square(from), target, planes_of(PAWN), Some(Effect::EnPassant));
    }

    #[cfg_attr(optimised, inline(always))]
    fn knight_moves(&mut self, filter: &mut impl MoveFilter<V>) {
        each_square!(filter.wanted_knights(self.rules.free_knights()), |from| {
            let targets = filter.knight(from, knight_attacks(from) & self.rules.allowed);
            self.make(Origin::Square(from), targets, planes_of(KNIGHT), None);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn slider_moves(&mut self, filter: &mut impl MoveFilter<V>, axis: Axis) {
        let board = self.board;
        let rules = self.rules;
        // The lanes hold sibling positions, so a slider with no move usually has none in any lane. Skip it.
        let has_room = union(unroll!(4, |ray| step(!board.us.all, 2 * axis + ray)));
        each_square!(filter.wanted_sliders(board.us.sliders(2 * axis) & has_room, axis), |from| {
            let rays = unroll!(4, |ray| {
                board.paths.slide(from & rules.free_along(axis + ray / 2), 2 * axis + ray)
            });
            let targets = union(rays) & rules.allowed;
            let targets = filter.slider(&SliderMoves { from, targets, axis, rays });
            let mut piece = planes_of(if axis == DIAGONAL { BISHOP } else { ROOK });
            let queen_plane = usize::from(axis == DIAGONAL);
            piece[queen_plane] = V::splat(!0).if_any(from & board.kinds[queen_plane]);
            self.make(Origin::Square(from), targets, piece, None);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn king_moves(&mut self, filter: &mut impl MoveFilter<V>) {
        let us = &self.board.us;
        when_any!(self.rules.king_targets(), {
            let targets = filter.king(us.king, self.rules.king_targets());
            self.make(Origin::Square(us.king), targets, planes_of(KING), Some(Effect::LoseRights));
        });
        when_rare!(self.rules.unblocked_castling_rooks(), {
            self.castle(filter, true);
            self.castle(filter, false);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn castle(&mut self, filter: &mut impl MoveFilter<V>, kingside: bool) {
        let castling = self.rules.castling(kingside);
        let king = self.board.us.king | V::splat(castled_king(kingside));
        let target = filter.castling(king, castling.rook, castling.rook_to.if_any(castling.rook));
        let effect = Some(Effect::Castle { kingside });
        self.make(Origin::Square(castling.rook), target, planes_of(ROOK), effect);
    }

    #[inline(always)]
    fn make(&mut self, origin: Origin<V>, targets: V, piece: [V; 3], effect: Option<Effect>) {
        self.sink.take(MoveSet { origin, targets, piece, effect });
    }
}
