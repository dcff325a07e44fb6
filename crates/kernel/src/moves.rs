//! Sets of moves, and what a move does to the planes of a node.

use super::{
    batch::Writer,
    board::Board,
    geometry::{Direction, SOUTH, rank, sideways, step},
    rules::castled_king,
};
use crate::lanes::{Lanes, Vector};

/// A piece's column in the table of [`Node`](super::Node).
type Kind = [bool; 3];
pub(super) const PAWN: Kind = [false, false, true];
pub(super) const KNIGHT: Kind = [true, false, true];
pub(super) const BISHOP: Kind = [true, false, false];
pub(super) const ROOK: Kind = [false, true, false];
pub(super) const QUEEN: Kind = [true, true, false];
pub(super) const KING: Kind = [true, true, true];

/// All ones for each plane that has the piece.
#[inline(always)]
pub(super) fn planes_of<V: Lanes>(kind: Kind) -> [V; 3] {
    unroll!(3, |plane| V::splat(if kind[plane] { !0 } else { 0 }))
}

/// Moves that differ only in their targets, and for pawns in their origins.
pub(super) struct MoveSet<V> {
    pub(super) origin: Origin<V>,
    pub(super) targets: V,
    /// What arrives, as [`planes_of`] gives it.
    pub(super) piece: [V; 3],
    pub(super) effect: Option<Effect>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin<V> {
    Square(V),
    /// One step from each target.
    Step(Direction),
    TwoBehind,
}

/// What a move does beyond its two squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    DoublePush,
    EnPassant,
    /// The king has moved, so neither rook may castle.
    LoseRights,
    /// The move itself is the rook's.
    Castle {
        kingside: bool,
    },
}

/// Where a back end puts the moves that are to be made.
pub(super) trait Sink<V> {
    fn take(&mut self, moves: MoveSet<V>);
}

/// The four planes of a child in the making.
#[derive(Clone, Copy)]
pub(super) struct Child<V>(pub(super) [V; 4]);

impl<V: Lanes> Child<V> {
    /// The first step of a move. Its [`Effect`] comes next, and [`Child::with`] last.
    #[inline(always)]
    pub(super) fn lifting(board: &Board<V>, from: V) -> Child<V> {
        let [diagonal, orthogonal, special] = board.kinds;
        Child([diagonal, orthogonal, special, board.us.all]).without(from)
    }

    #[inline(always)]
    pub(super) fn after(self, effect: Effect, board: &Board<V>, to: V) -> Child<V> {
        let [diagonal, orthogonal, special, moved] = self.0;
        let rightless = Child([diagonal, orthogonal, special & !board.us.castling_rooks, moved]);
        match effect {
            Effect::DoublePush => {
                // A pawn from the first rank, in Horde, cannot be captured en passant.
                let skipped = step(to & sideways(board.them.pawns).masked(rank(4)), SOUTH);
                Child([diagonal, orthogonal, special, moved | skipped])
            }
            Effect::EnPassant => self.without(step(to, SOUTH)),
            Effect::LoseRights => rightless,
            Effect::Castle { kingside } => {
                let king_to = V::splat(castled_king(kingside));
                rightless.without(board.us.king).with(planes_of(KING), king_to)
            }
        }
    }

    #[inline(always)]
    pub(super) fn with(self, piece: [V; 3], square: V) -> Child<V> {
        let [diagonal, orthogonal, special] =
            unroll!(3, |plane| self.0[plane] & !square | square & piece[plane]);
        Child([diagonal, orthogonal, special, self.0[3] | square])
    }

    #[inline(always)]
    fn without(self, squares: V) -> Child<V> {
        Child(unroll!(4, |plane| self.0[plane] & !squares))
    }
}

/// Where a label has the target. The parent's index lies below.
pub(super) const TARGET_SHIFT: u32 = 32;

/// A CPU's sink: each lane makes one move of its own, and the children are packed into a batch.
pub(super) struct Packer<'a, 'b, V> {
    pub(super) board: &'a Board<V>,
    /// For each lane, the index of the total that its children count towards.
    pub(super) parents: V,
    /// Whether a child's label also has the number of the square on which a piece arrived.
    pub(super) notes_target: bool,
    pub(super) children: &'a mut Writer<'b>,
}

impl<V: Vector> Sink<V> for Packer<'_, '_, V> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, MoveSet { origin, mut targets, piece, effect }: MoveSet<V>) {
        while targets.any() {
            let to = targets.lowest();
            let from = match origin {
                Origin::Square(from) => from,
                Origin::Step(back) => step(to, back),
                Origin::TwoBehind => step(step(to, SOUTH), SOUTH),
            };
            let mut child = Child::lifting(self.board, from);
            if let Some(effect) = effect {
                child = child.after(effect, self.board, to);
            }
            let mut label = self.parents;
            if self.notes_target {
                label = label | to.below().count().shift_left(TARGET_SHIFT);
            }
            self.children.push(targets, child.with(piece, to).0, label);
            targets = targets.without_lowest();
        }
    }
}
