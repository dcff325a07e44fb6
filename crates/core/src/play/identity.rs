//! What makes two positions the same. En passant counts only where it is legal, and a variant decides that.

use core::{
    fmt,
    hash::{Hash, Hasher},
};

use crate::{Move, PieceSet, Position, Square, Variant, zobrist};

impl<S: PieceSet> Position<S> {
    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.skipped_square().filter(|&target| self.may_capture_en_passant(target))
    }

    #[inline]
    fn may_capture_en_passant(&self, target: Square) -> bool {
        let is_legal = |from| self.passes_last_test(Move::en_passant(self.turn(), from, target));
        self.en_passant_pawns().into_iter().any(is_legal)
    }

    /// The Zobrist key, kept up by `make` and `unmake`.
    ///
    /// Positions that [repeat](Position::repeats) each other have the same key. Keys may change
    /// between releases, so do not store them.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.piece_key
            ^ ((self.ply & 1) * zobrist::BLACK_TO_MOVE)
            ^ zobrist::castling(self.castling_rooks())
            ^ self.en_passant().map_or(0, zobrist::en_passant)
    }

    /// Whether FIDE's rules on repetition count the two as the same position: the same pieces,
    /// turn, castling rights and legal en passant capture, whatever the clocks say. The variant must be
    /// the same too, with its pockets, promoted pieces and checks left.
    pub fn repeats(&self, other: &Position<S>) -> bool {
        self.board.mailbox == other.board.mailbox
            && self.turn() == other.turn()
            && self.castling_rooks() == other.castling_rooks()
            && self.en_passant() == other.en_passant()
            && (self.variant, self.counters) == (other.variant, other.counters)
            && self.promoted() == other.promoted()
    }
}

impl<S: PieceSet> PartialEq for Position<S> {
    fn eq(&self, other: &Position<S>) -> bool {
        self.repeats(other)
            && self.halfmove_clock() == other.halfmove_clock()
            && self.fullmove_number() == other.fullmove_number()
            && self.chess960 == other.chess960
    }
}

impl<S: PieceSet> Eq for Position<S> {}

impl<S: PieceSet> Hash for Position<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl<S: PieceSet> fmt::Debug for Position<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}", self.fen().with_skipped_square())?;
        if self.variant != Variant::Chess {
            write!(f, ", {}", self.variant.title())?;
        }
        f.write_str(if self.chess960 { ", Chess960)" } else { ")" })
    }
}
