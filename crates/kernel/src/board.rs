//! A vector of nodes, unpacked into sets of pieces, with the side to move playing upwards.

use super::geometry::{Direction, NORTH_EAST, Paths};
use crate::lanes::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Side<V> {
    pub(super) all: V,
    pub(super) pawns: V,
    pub(super) knights: V,
    /// Bishops and queens.
    pub(super) diagonal: V,
    /// Rooks and queens.
    pub(super) orthogonal: V,
    pub(super) king: V,
    pub(super) castling_rooks: V,
}

impl<V: Lanes> Side<V> {
    #[inline(always)]
    fn new([diagonal, orthogonal, special]: [V; 3], all: V) -> Side<V> {
        let sliders = all & !special;
        let others = all & special;
        Side {
            all,
            pawns: others & !diagonal & !orthogonal,
            knights: others & diagonal & !orthogonal,
            diagonal: sliders & diagonal,
            orthogonal: all & orthogonal & !(special & diagonal),
            king: others & diagonal & orthogonal,
            castling_rooks: others & orthogonal & !diagonal,
        }
    }

    #[inline(always)]
    pub(super) fn sliders(&self, direction: Direction) -> V {
        if direction >= NORTH_EAST { self.diagonal } else { self.orthogonal }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Board<V> {
    /// The three planes of a [`Node`](super::Node) that say what each piece is.
    pub(super) kinds: [V; 3],
    pub(super) us: Side<V>,
    pub(super) them: Side<V>,
    pub(super) empty: V,
    /// The target of en passant.
    pub(super) en_passant_square: V,
    pub(super) paths: Paths<V>,
}

impl<V: Lanes> Board<V> {
    /// From the planes of a [`Node`](super::Node).
    #[inline(always)]
    pub(super) fn new(planes: [V; 4]) -> Board<V> {
        Board::from_turned(turned(planes))
    }

    #[inline(always)]
    pub(super) fn from_turned([diagonal, orthogonal, special, moved]: [V; 4]) -> Board<V> {
        let kinds = [diagonal, orthogonal, special];
        let empty = !(diagonal | orthogonal | special);
        Board {
            kinds,
            us: Side::new(kinds, !empty & !moved),
            them: Side::new(kinds, !empty & moved),
            empty,
            en_passant_square: moved & empty,
            paths: Paths::new(empty),
        }
    }

    /// The knights, bishops and queens. Without them, the board is a rook ending.
    #[inline(always)]
    pub(super) fn beyond_rook_ending(&self) -> V {
        let [diagonal, orthogonal, special] = self.kinds;
        diagonal & !(orthogonal & special)
    }

    /// The same board, with the missing pieces as constants, so that their code is compiled out.
    #[inline(always)]
    pub(super) fn as_rook_ending(&self) -> Board<V> {
        let knights = V::zero();
        let diagonal = V::zero();
        let us = Side { knights, diagonal, ..self.us };
        let them = Side { knights, diagonal, ..self.them };
        Board { us, them, ..*self }
    }

    /// One side and its opponent: the mover if `UP`, or else the side that waits.
    #[inline(always)]
    pub(super) fn sides<const UP: bool>(&self) -> (&Side<V>, &Side<V>) {
        if UP { (&self.us, &self.them) } else { (&self.them, &self.us) }
    }
}

/// Turns the board round, so that only one colour's code exists.
#[inline(always)]
pub(super) fn turned<V: Lanes>(planes: [V; 4]) -> [V; 4] {
    unroll!(4, |plane| planes[plane].swap_bytes())
}
