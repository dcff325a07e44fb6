//! The pockets of Crazyhouse and the checks of Three-check, in one word.

use crate::{Color, Piece, PieceKind};

/// The kinds that a pocket can hold, in the order of a FEN.
pub(crate) const POCKET_KINDS: [PieceKind; 5] =
    [PieceKind::QUEEN, PieceKind::ROOK, PieceKind::BISHOP, PieceKind::KNIGHT, PieceKind::PAWN];
pub(crate) const CHECKS_TO_WIN: u8 = 3;

/// Six bits hold any count, because a position has at most 62 pieces besides its kings.
const POCKET_BITS: u32 = 6;
const SIDE_BITS: u32 = 32;
const CHECKS_SHIFT: u32 = 5 * POCKET_BITS;

/// Each side has half of the word: five counts of pieces, and then two bits for the checks given.
/// The arithmetic wraps, since an illegal move may spoil a position but must not panic.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Counters(pub(crate) u64);

impl Counters {
    #[inline(always)]
    fn shift(piece: Piece) -> u32 {
        piece.color() as u32 * SIDE_BITS + piece.kind().index() as u32 * POCKET_BITS
    }

    /// The piece must be one of [`POCKET_KINDS`].
    #[inline(always)]
    pub(crate) fn in_pocket(self, piece: Piece) -> u8 {
        (self.0.wrapping_shr(Counters::shift(piece)) & ((1 << POCKET_BITS) - 1)) as u8
    }

    #[inline(always)]
    pub(crate) fn is_pocket_empty(self, color: Color) -> bool {
        self.0 >> (color as u32 * SIDE_BITS) & ((1 << CHECKS_SHIFT) - 1) == 0
    }

    #[inline(always)]
    pub(crate) fn add_to_pocket(&mut self, piece: Piece, change: i64) {
        self.0 = self.0.wrapping_add_signed(change.wrapping_shl(Counters::shift(piece)));
    }

    #[inline(always)]
    pub(crate) fn checks_left(self, color: Color) -> u8 {
        CHECKS_TO_WIN - (self.0 >> (color as u32 * SIDE_BITS + CHECKS_SHIFT) & 3) as u8
    }

    #[inline(always)]
    pub(crate) fn add_checks_given(&mut self, color: Color, change: i64) {
        self.0 = self.0.wrapping_add_signed(change << (color as u32 * SIDE_BITS + CHECKS_SHIFT));
    }
}
