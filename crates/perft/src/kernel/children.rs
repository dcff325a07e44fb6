//! Making moves: each lane makes one of its own, and the results are packed into a batch.

use super::{
    batch::Writer,
    board::Board,
    geometry::*,
    rules::{PawnTargets, Rules},
    union,
};
use crate::lanes::Lanes;

/// Sees each set of ordinary moves, and returns the ones that are to be made.
pub(super) trait Sieve<V> {
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V>;
    fn knight(&mut self, from: V, targets: V) -> V;
    /// `targets` lie along `axis` and the next one.
    fn slider(&mut self, from: V, axis: Axis, targets: [V; 2]) -> V;
    fn king(&mut self, from: V, targets: V) -> V;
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
    fn slider(&mut self, _: V, _: Axis, targets: [V; 2]) -> V {
        union(targets)
    }

    #[inline(always)]
    fn king(&mut self, _: V, targets: V) -> V {
        targets
    }
}

/// A piece's column in the table of [`Node`](super::Node).
type Kind = [bool; 3];
const PAWN: Kind = [false, false, true];
const KNIGHT: Kind = [true, false, true];
const BISHOP: Kind = [true, false, false];
const ROOK: Kind = [false, true, false];
const QUEEN: Kind = [true, true, false];
const KING: Kind = [true, true, true];

/// The four planes of a child in the making.
#[derive(Clone, Copy)]
struct Child<V>([V; 4]);

impl<V: Lanes> Child<V> {
    #[inline(always)]
    fn without(self, squares: V) -> Child<V> {
        let [diagonal, orthogonal, special, moved] = self.0;
        Child([diagonal & !squares, orthogonal & !squares, special & !squares, moved & !squares])
    }

    #[inline(always)]
    fn with(self, kind: Kind, square: V) -> Child<V> {
        Child(unroll!(4, |plane| {
            if plane == 3 || kind[plane] { self.0[plane] | square } else { self.0[plane] & !square }
        },))
    }

    #[inline(always)]
    fn toggled(mut self, plane: usize, squares: V) -> Child<V> {
        self.0[plane] = self.0[plane] ^ squares;
        self
    }
}

const SPECIAL: usize = 2;
const MOVED: usize = 3;

pub(super) struct Maker<'a, 'b, V> {
    pub(super) board: &'a Board<V>,
    pub(super) rules: &'a Rules<'a, V, true>,
    /// The index of each lane's node in its batch. Without it, each child is labelled with the
    /// square on which a piece arrived.
    pub(super) parents: Option<V>,
    pub(super) children: &'a mut Writer<'b>,
}

impl<V: Lanes> Maker<'_, '_, V> {
    /// Makes the legal moves that the sieve returns, and all promotions, castling and en passant.
    #[inline(always)]
    pub(super) fn make_moves(&mut self, sieve: &mut impl Sieve<V>) {
        self.pawn_moves(sieve);
        self.knight_moves(sieve);
        self.slider_moves(sieve, DIAGONAL, BISHOP);
        self.slider_moves(sieve, FILE, ROOK);
        self.king_moves(sieve);
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawn_moves(&mut self, sieve: &mut impl Sieve<V>) {
        let PawnTargets { steps, leaps, captures: [east, west] } = self.rules.pawn_targets();
        let inner = !rank(8);
        let captures = [east.masked(inner), west.masked(inner)];
        let kept = sieve.pawns(PawnTargets { steps: steps.masked(inner), leaps, captures });
        self.pawns_to(kept.steps, SOUTH, &[PAWN]);
        self.pawns_to(kept.captures[0], SOUTH_WEST, &[PAWN]);
        self.pawns_to(kept.captures[1], SOUTH_EAST, &[PAWN]);
        self.double_pushes(kept.leaps);

        if union([steps, east, west]).masked(rank(8)).any() {
            let choices = &[QUEEN, ROOK, BISHOP, KNIGHT];
            self.pawns_to(steps.masked(rank(8)), SOUTH, choices);
            self.pawns_to(east.masked(rank(8)), SOUTH_WEST, choices);
            self.pawns_to(west.masked(rank(8)), SOUTH_EAST, choices);
        }
        if self.board.skipped.any() {
            self.en_passant(DIAGONAL);
            self.en_passant(ANTI_DIAGONAL);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn pawns_to(&mut self, mut targets: V, back: Direction, arrivals: &[Kind]) {
        while targets.any() {
            let to = targets.lowest();
            let lifted = self.parent().without(step(to, back));
            for &kind in arrivals {
                self.push(targets, to, lifted.with(kind, to));
            }
            targets = targets.without_lowest();
        }
    }

    #[inline(always)]
    fn double_pushes(&mut self, mut targets: V) {
        let beside_enemy = sideways(self.board.them.pawns);
        while targets.any() {
            let to = targets.lowest();
            let child = self.parent().without(step(step(to, SOUTH), SOUTH)).with(PAWN, to);
            self.push(targets, to, child.toggled(MOVED, step(to & beside_enemy, SOUTH)));
            targets = targets.without_lowest();
        }
    }

    #[inline(always)]
    fn en_passant(&mut self, axis: Axis) {
        let (from, to) = (self.rules.en_passant_capturer(axis), self.board.skipped);
        self.push_if_any(from, to, self.parent().without(from | step(to, SOUTH)).with(PAWN, to));
    }

    #[cfg_attr(optimised, inline(always))]
    fn knight_moves(&mut self, sieve: &mut impl Sieve<V>) {
        let mut knights = self.rules.free_knights();
        while knights.any() {
            let from = knights.lowest();
            let targets = sieve.knight(from, knight_attacks(from) & self.rules.allowed);
            self.piece_to(targets, self.parent().without(from), KNIGHT);
            knights = knights.without_lowest();
        }
    }

    /// A queen takes part twice: as a bishop, and as a rook.
    #[cfg_attr(optimised, inline(always))]
    fn slider_moves(&mut self, sieve: &mut impl Sieve<V>, axis: Axis, kind: Kind) {
        let (board, rules) = (self.board, self.rules);
        let other_plane = usize::from(kind == BISHOP);
        let mut sliders = board.us.sliders(2 * axis);
        while sliders.any() {
            let from = sliders.lowest();
            let first = board.paths.slide_both_ways(from & rules.free_along(axis), axis);
            let second = board.paths.slide_both_ways(from & rules.free_along(axis + 1), axis + 1);
            let mut targets =
                sieve.slider(from, axis, [first & rules.allowed, second & rules.allowed]);
            let lifted = self.parent().without(from);
            while targets.any() {
                let to = targets.lowest();
                let as_queen = to.if_any(from & board.kinds[other_plane]);
                self.push(targets, to, lifted.with(kind, to).toggled(other_plane, as_queen));
                targets = targets.without_lowest();
            }
            sliders = sliders.without_lowest();
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn king_moves(&mut self, sieve: &mut impl Sieve<V>) {
        let us = &self.board.us;
        let lifted = self.parent().without(us.king).toggled(SPECIAL, us.castling_rooks);
        self.piece_to(sieve.king(us.king, self.rules.king_targets()), lifted, KING);
        if us.castling_rooks.any() {
            self.castle(lifted, true);
            self.castle(lifted, false);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn castle(&mut self, lifted: Child<V>, kingside: bool) {
        let castling = self.rules.castling(kingside);
        let child = lifted.without(castling.rook).with(KING, castling.king_to);
        self.push_if_any(castling.rook, castling.rook_to, child.with(ROOK, castling.rook_to));
    }

    #[inline(always)]
    fn piece_to(&mut self, mut targets: V, lifted: Child<V>, kind: Kind) {
        while targets.any() {
            let to = targets.lowest();
            self.push(targets, to, lifted.with(kind, to));
            targets = targets.without_lowest();
        }
    }

    #[inline(always)]
    fn parent(&self) -> Child<V> {
        let [diagonal, orthogonal, special] = self.board.kinds;
        Child([diagonal, orthogonal, special, self.board.us.all])
    }

    #[inline(always)]
    fn push_if_any(&mut self, chosen: V, to: V, child: Child<V>) {
        if chosen.any() {
            self.push(chosen, to, child);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn push(&mut self, chosen: V, to: V, child: Child<V>) {
        self.children.push(chosen, child.0, self.parents.unwrap_or(to));
    }
}
