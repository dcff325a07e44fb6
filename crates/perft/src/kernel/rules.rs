//! What one side may do: checks, pins, and the legal targets of pawns and king.

use super::{
    board::{Board, Side},
    geometry::*,
    union,
};
use crate::lanes::Lanes;

/// The rules as they bind the mover if `UP`, or else the other side, were it given the move.
pub(super) struct Rules<'a, V, const UP: bool> {
    board: &'a Board<V>,
    side: &'a Side<V>,
    enemy: &'a Side<V>,
    /// By direction: what the enemy's sliders attack.
    pub(super) enemy_rays: [V; 8],
    /// By direction: what the king sees.
    pub(super) king_rays: [V; 8],
    /// By axis: the lone piece, of either colour, between the king and an enemy slider.
    pub(super) shields: [V; 4],
    /// Where the king may not go.
    pub(super) danger: V,
    /// Where other pieces may go: not onto their own side, and in check only to answer it.
    pub(super) allowed: V,
}

/// The targets of all pawns, by the way that they move.
#[derive(Clone, Copy)]
pub(super) struct PawnTargets<V> {
    pub(super) steps: V,
    pub(super) leaps: V,
    /// Along the diagonal, and along the anti-diagonal.
    pub(super) captures: [V; 2],
}

/// One way of castling. `rook` is empty in the lanes where it is not legal.
pub(super) struct Castling<V> {
    pub(super) rook: V,
    pub(super) rook_to: V,
}

impl<'a, V: Lanes, const UP: bool> Rules<'a, V, UP> {
    const FORWARD: Direction = if UP { NORTH } else { SOUTH };

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &'a Board<V>) -> Self {
        let (side, enemy) = board.sides::<UP>();
        let enemy_rays =
            unroll!(8, |direction| board.paths.slide(enemy.sliders(direction), direction),);
        let king_rays = unroll!(8, |direction| board.paths.slide(side.king, direction),);
        let shields = unroll!(4, |axis| {
            let (out, back) = (2 * axis, 2 * axis + 1);
            king_rays[out] & enemy_rays[back] | king_rays[back] & enemy_rays[out]
        },);
        let danger = union(enemy_rays)
            | knight_attacks(enemy.knights)
            | pawn_attacks(enemy.pawns, Self::FORWARD ^ 1)
            | neighbourhood(enemy.king);
        let allowed = !side.all;
        let mut rules =
            Rules { board, side, enemy, enemy_rays, king_rays, shields, danger, allowed };
        // The side that waits is never in check.
        if UP {
            rules.answer_checks();
        }
        rules
    }

    #[inline(always)]
    fn answer_checks(&mut self) {
        let (enemy, leapers) = (self.enemy, self.leaping_checkers());
        let mut forbidden = (!leapers.if_none(leapers.without_lowest())).if_any(leapers);
        unroll!(8, |direction| {
            let checker = self.king_rays[direction] & enemy.sliders(direction);
            forbidden = forbidden | (!self.king_rays[direction]).if_any(checker);
            self.danger = self.danger | self.king_rays[direction ^ 1].if_any(checker);
        },);
        self.allowed = self.allowed & !forbidden;
    }

    #[inline(always)]
    fn leaping_checkers(&self) -> V {
        let (king, enemy) = (self.side.king, self.enemy);
        knight_attacks(king) & enemy.knights | pawn_attacks(king, Self::FORWARD) & enemy.pawns
    }

    #[inline(always)]
    pub(super) fn checkers(&self) -> V {
        let sliders =
            unroll!(8, |direction| self.king_rays[direction] & self.enemy.sliders(direction));
        union(sliders) | self.leaping_checkers()
    }

    /// The squares from which a piece may move along an axis, as far as pins go.
    #[inline(always)]
    pub(super) fn free_along(&self, axis: Axis) -> V {
        !(self.shields[axis ^ 1] | self.shields[axis ^ 2] | self.shields[axis ^ 3])
    }

    #[inline(always)]
    pub(super) fn free_knights(&self) -> V {
        self.side.knights & !union(self.shields)
    }

    /// By direction: what the side's sliders attack, without the rays that pins rule out.
    #[inline(always)]
    pub(super) fn free_rays(&self) -> [V; 8] {
        unroll!(8, |direction| {
            let sliders = self.side.sliders(direction) & self.free_along(direction / 2);
            self.board.paths.slide(sliders, direction)
        },)
    }

    /// Where the pawns that are free to would capture, along one of the two diagonal axes.
    #[inline(always)]
    pub(super) fn pawn_threats(&self, axis: Axis) -> V {
        step(self.side.pawns & self.free_along(axis), 2 * axis + Self::FORWARD)
    }

    /// The squares in front of the pawns that are free to advance.
    #[inline(always)]
    pub(super) fn pawn_fronts(&self) -> V {
        step(self.side.pawns & self.free_along(FILE), Self::FORWARD)
    }

    /// Promotions are included, once each. En passant is not.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn pawn_targets(&self) -> PawnTargets<V> {
        let (empty, prey) = (self.board.empty, self.enemy.all & self.allowed);
        let steps = self.pawn_fronts() & empty;
        let leaps = step(steps.masked(rank(if UP { 3 } else { 6 })), Self::FORWARD) & empty;
        PawnTargets {
            steps: steps & self.allowed,
            leaps: leaps & self.allowed,
            captures: [self.pawn_threats(DIAGONAL) & prey, self.pawn_threats(ANTI_DIAGONAL) & prey],
        }
    }

    #[inline(always)]
    pub(super) fn king_targets(&self) -> V {
        neighbourhood(self.side.king) & !self.side.all & !self.danger
    }

    /// One wing's right to castle, wherever king and rook start: the move, and the squares that
    /// the king walks and that must be clear.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn castling_right(&self, kingside: bool) -> (Castling<V>, V, V) {
        let king = self.side.king;
        let wing = if kingside { !king.below() } else { king.below() };
        let rook = self.side.castling_rooks & wing;
        let home = if UP { 0 } else { 56 };
        let king_to = V::splat(castled_king(kingside) << home);
        let rook_to = V::splat(1 << (home + if kingside { 5 } else { 3 }));
        let walk = span(king, king_to);
        (Castling { rook, rook_to }, walk, (walk | span(rook, rook_to)) & !king & !rook)
    }

    #[inline(always)]
    pub(super) fn castling(&self, kingside: bool) -> Castling<V> {
        let (right, walk, clear) = self.castling_right(kingside);
        // A rook that shields its king along the rank would uncover the king's target.
        let obstacles =
            clear & !self.board.empty | walk & self.danger | right.rook & self.shields[RANK];
        Castling { rook: right.rook.if_none(obstacles), ..right }
    }

    #[inline(always)]
    pub(super) fn legal_castling_rooks(&self) -> V {
        self.castling(true).rook | self.castling(false).rook
    }
}

impl<V: Lanes> Rules<'_, V, true> {
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self) -> V {
        self.en_passant_capturer(DIAGONAL) | self.en_passant_capturer(ANTI_DIAGONAL)
    }

    /// The pawn that may capture en passant along one of the two diagonal axes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn en_passant_capturer(&self, axis: Axis) -> V {
        let (to, victim) = (self.board.skipped, step(self.board.skipped, SOUTH));
        let from = step(to & self.pawn_threats(axis), 2 * axis + SOUTH);
        // Both pawns leave their rank at once, and the victim leaves its diagonals.
        let pair = from | victim;
        let opens_rank =
            (pair & along(&self.king_rays, RANK)).if_any(pair & along(&self.enemy_rays, RANK));
        let opens_diagonal = victim & (self.shields[DIAGONAL] | self.shields[ANTI_DIAGONAL]);
        from.if_any((to | victim) & self.allowed).if_none(opens_rank | opens_diagonal)
    }
}

/// Where the king lands on the first rank.
#[inline(always)]
pub(super) const fn castled_king(kingside: bool) -> u64 {
    1 << if kingside { 6 } else { 2 }
}

/// Two squares of one rank, and those between them.
#[inline(always)]
fn span<V: Lanes>(a: V, b: V) -> V {
    (a.below() ^ b.below()) | a | b
}
