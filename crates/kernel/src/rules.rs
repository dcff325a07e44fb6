//! What one side may do: checks, pins, and the legal targets of pawns and king.

use super::{
    board::{Board, Side},
    geometry::*,
    threats::Threats,
    union,
};
use crate::lanes::{Lanes, Variable, when_rare};

/// The legal moves of the side to move if `UP`. Otherwise, those of the other side after a null move.
pub(super) struct Rules<'a, V, const UP: bool> {
    board: &'a Board<V>,
    side: &'a Side<V>,
    enemy: &'a Side<V>,
    pub(super) threats: Threats<V>,
    pub(super) checkers: V,
    /// Where the king may not go.
    pub(super) danger: V,
    /// Where other pieces may go: not onto their own side, and in check only within the check mask.
    pub(super) allowed: V,
}

/// The targets of all pawns, by the way that they move.
#[derive(Clone, Copy)]
pub(super) struct PawnTargets<V> {
    pub(super) pushes: V,
    pub(super) double_pushes: V,
    /// Along the diagonal, and along the anti-diagonal.
    pub(super) captures: [V; 2],
}

/// One wing's right to castle, wherever king and rook start.
pub(super) struct Castling<V> {
    /// Empty in the lanes that lack the right.
    pub(super) rook: V,
    pub(super) rook_to: V,
    /// The squares that must not be attacked: the king's own, its target and those between.
    pub(super) walk: V,
    /// The squares that must be empty.
    pub(super) clear: V,
}

impl<'a, V: Lanes, const UP: bool> Rules<'a, V, UP> {
    const FORWARD: Direction = if UP { NORTH } else { SOUTH };

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &'a Board<V>) -> Self {
        let (side, enemy) = board.sides::<UP>();
        let threats = Threats::new::<UP>(board);
        let danger = threats.attacked
            | knight_attacks(enemy.knights)
            | pawn_attacks(enemy.pawns, opposite(Self::FORWARD))
            | neighbourhood(enemy.king);
        let checkers = match UP {
            true => {
                threats.checkers
                    | knight_attacks(side.king) & enemy.knights
                    | pawn_attacks(side.king, NORTH) & enemy.pawns
            }
            false => V::zero(),
        };
        let blocks = union(threats.shields) & board.empty;
        let check_mask = (checkers | blocks).if_none(checkers.without_lowest());
        let allowed = !(side.all | (!check_mask).if_any(checkers));
        Rules { board, side, enemy, threats, checkers, danger, allowed }
    }

    /// The squares from which a piece may move along an axis, as far as pins go.
    #[inline(always)]
    pub(super) fn free_along(&self, axis: Axis) -> V {
        !(self.threats.shields[axis ^ 1]
            | self.threats.shields[axis ^ 2]
            | self.threats.shields[axis ^ 3])
    }

    #[inline(always)]
    pub(super) fn free_knights(&self) -> V {
        self.side.knights & !union(self.threats.shields)
    }

    /// By direction: what the side's sliders attack, without the rays that pins rule out.
    #[inline(always)]
    pub(super) fn free_rays(&self) -> [V; 8] {
        unroll!(8, |direction| {
            let sliders = self.side.sliders(direction) & self.free_along(direction / 2);
            self.board.paths.slide(sliders, direction)
        },)
    }

    /// As [`Rules::free_rays`], but starting from the sliders' attacks. That is quicker for a caller
    /// that needs the attacks anyway, since a slider is seldom pinned.
    #[inline(always)]
    pub(super) fn free_rays_reusing_attacks(&self) -> [V; 8] {
        let mut rays = unroll!(8, |direction| {
            Variable::new(self.board.paths.slide(self.side.sliders(direction), direction))
        });
        when_rare!((self.side.diagonal | self.side.orthogonal) & union(self.threats.shields), {
            let free_rays = self.free_rays();
            unroll!(8, |direction| rays[direction].set(free_rays[direction]));
        });
        unroll!(8, |direction| rays[direction].get())
    }

    /// The squares that the pawns attack along one diagonal axis, unless a pin forbids the capture.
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
        let empty = self.board.empty;
        let prey = self.enemy.all & self.allowed;
        let pushes = self.pawn_fronts() & empty;
        let double_pushes = step(pushes.masked(skippable(UP)), Self::FORWARD) & empty;
        PawnTargets {
            pushes: pushes & self.allowed,
            double_pushes: double_pushes & self.allowed,
            captures: [self.pawn_threats(DIAGONAL) & prey, self.pawn_threats(ANTI_DIAGONAL) & prey],
        }
    }

    #[inline(always)]
    pub(super) fn king_targets(&self) -> V {
        neighbourhood(self.side.king) & !self.side.all & !self.danger
    }

    /// The rooks that have the right to castle. As a quick test, a corner rook is left out if one of its
    /// own pieces stands on the two squares beside it.
    #[inline(always)]
    pub(super) fn unblocked_castling_rooks(&self) -> V {
        // A rook in a corner always crosses the two squares beside it.
        let others = self.side.all & !self.side.king & !self.side.castling_rooks;
        let blocked_east = (others.shift_left(1) | others.shift_left(2)).masked(H_FILE);
        let blocked_west = (others.shift_right(1) | others.shift_right(2)).masked(A_FILE);
        self.side.castling_rooks & !(blocked_east | blocked_west)
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn castling_right(&self, kingside: bool) -> Castling<V> {
        let king = self.side.king;
        let wing = if kingside { !king.below() } else { king.below() };
        let rook = self.side.castling_rooks & wing;
        let home = if UP { 0 } else { 56 };
        let king_to = V::splat(castled_king(kingside) << home);
        let rook_to = V::splat(1 << (home + if kingside { 5 } else { 3 }));
        let walk = span(king, king_to);
        Castling { rook, rook_to, walk, clear: (walk | span(rook, rook_to)) & !king & !rook }
    }

    /// What prevents castling, attacks on the king's walk aside.
    #[inline(always)]
    pub(super) fn obstacles(&self, castling: &Castling<V>) -> V {
        // In Chess960 the rook may hide the king's target from an enemy rook. Castling would uncover it.
        castling.clear & !self.board.empty | castling.rook & self.threats.shields[RANK]
    }

    /// The castling move on one wing. Its `rook` is empty in the lanes where castling is illegal.
    #[inline(always)]
    pub(super) fn castling(&self, kingside: bool) -> Castling<V> {
        let right = self.castling_right(kingside);
        let rook = right.rook.if_none(self.obstacles(&right) | right.walk & self.danger);
        Castling { rook, ..right }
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
        let to = self.board.en_passant_square;
        let victim = step(self.board.en_passant_square, SOUTH);
        let from = step(to & self.pawn_threats(axis), 2 * axis + SOUTH);
        // Both pawns leave their rank at once, and the victim leaves its diagonals.
        let pair = from | victim;
        let paths = &self.board.paths;
        let king_sees = paths.slide(self.side.king, EAST) | paths.slide(self.side.king, WEST);
        let rooks_see =
            paths.slide(self.enemy.orthogonal, EAST) | paths.slide(self.enemy.orthogonal, WEST);
        let opens_rank = (pair & king_sees).if_any(pair & rooks_see);
        let opens_diagonal =
            victim & (self.threats.shields[DIAGONAL] | self.threats.shields[ANTI_DIAGONAL]);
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
