use core::fmt;

use crate::{Bitboard, Square, attacks};

/// The side of the king that the castling rook stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`: the king ends on the g-file and the rook on the f-file.
    KingSide,
    /// `O-O-O`: the king ends on the c-file and the rook on the d-file.
    QueenSide,
}

impl CastlingSide {
    /// Both sides, in the order of a FEN.
    pub const ALL: [CastlingSide; 2] = [CastlingSide::KingSide, CastlingSide::QueenSide];

    #[inline]
    pub(crate) fn of(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::KingSide } else { CastlingSide::QueenSide }
    }

    /// The squares of the king's rank on this side of it.
    pub(crate) fn wing(self, king: Square) -> Bitboard {
        let step = if self == CastlingSide::KingSide { (0, 1) } else { (0, -1) };
        attacks::ray(king, step, Bitboard::EMPTY)
    }

    /// The rook on this side of the king that `K` or `Q` stands for in a FEN.
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & self.wing(king);
        if self == CastlingSide::KingSide { rooks.last() } else { rooks.first() }
    }

    pub(crate) fn corner(self, row: u8) -> Square {
        Square::at(row, if self == CastlingSide::KingSide { 7 } else { 0 })
    }

    /// Where the king and the rook end.
    #[inline]
    pub(crate) fn targets(self, row: u8) -> (Square, Square) {
        match self {
            CastlingSide::KingSide => (Square::at(row, 6), Square::at(row, 5)),
            CastlingSide::QueenSide => (Square::at(row, 2), Square::at(row, 3)),
        }
    }
}

impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == CastlingSide::KingSide { "kingside" } else { "queenside" })
    }
}

/// How UCI text spells castling. Input takes both forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingNotation {
    /// `e1g1`, the form of standard chess.
    KingMove,
    /// `e1h1`, the form of Chess960, where the other one can be a plain king move too.
    KingTakesRook,
}

/// The squares that one castling move depends on.
pub(crate) struct CastlingPath {
    /// What must be empty, apart from the king and rook themselves.
    pub(crate) clear: Bitboard,
    /// What the king crosses or lands on.
    pub(crate) walk: Bitboard,
}

impl CastlingPath {
    #[inline]
    pub(crate) fn new(king: Square, rook: Square) -> CastlingPath {
        let (king_to, rook_to) = CastlingSide::of(king, rook).targets(king.row());
        let walk = span(king, king_to);
        CastlingPath { clear: (walk | span(rook, rook_to)) - king - rook, walk }
    }
}

/// The squares from `from` to `to` on one rank, both included.
#[inline]
fn span(from: Square, to: Square) -> Bitboard {
    Bitboard::from_bits((!0_u64 << from.index()) ^ (!0_u64 << to.index())) | from | to
}
