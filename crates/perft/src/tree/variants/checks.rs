//! Which moves may give check, in any variant.

use bitply_core::{Bitboard, Move, PieceKind, Position, Variant, attacks};

/// Passes every move that gives check, and few others.
pub(super) struct CheckFilter {
    /// By kind: where a piece attacks the enemy king.
    targets: [Bitboard; 6],
    /// The pieces that may uncover a check by moving.
    origins: Bitboard,
    captures_explode: bool,
}

impl CheckFilter {
    #[inline]
    pub(super) fn new(position: &Position) -> CheckFilter {
        let us = position.turn();
        let captures_explode = position.variant() == Variant::Atomic;
        let Some(king) =
            position.find_king(!us).filter(|_| position.variant() != Variant::Antichess)
        else {
            return CheckFilter {
                targets: [Bitboard::EMPTY; 6],
                origins: Bitboard::EMPTY,
                captures_explode,
            };
        };
        let occupied = position.occupied();
        let diagonal = attacks::bishop(king, occupied);
        let orthogonal = attacks::rook(king, occupied);
        let blockers = (diagonal | orthogonal) & position.by_color(us);
        let mut origins = Bitboard::EMPTY;
        // In Atomic a king that touches the other is among these, and may uncover a check by leaving.
        for attacker in position.attackers_given(king, us, occupied - blockers) {
            origins |= attacks::between(king, attacker) & blockers | attacks::king(king) & attacker;
        }
        let targets = [
            attacks::pawn(!us, king),
            attacks::knight(king),
            diagonal,
            orthogonal,
            diagonal | orthogonal,
            Bitboard::EMPTY,
        ];
        CheckFilter { targets, origins, captures_explode }
    }

    /// Promotions, castling and en passant all pass.
    #[inline(always)]
    pub(super) fn passes(&self, mv: Move) -> bool {
        let kind = mv.piece().kind().index().min(PieceKind::KING.index());
        self.targets[kind].contains(mv.to())
            | self.origins.contains(mv.from())
            | mv.promotion().is_some()
            | mv.is_en_passant()
            | mv.castling_side().is_some()
            | self.captures_explode & mv.is_capture()
    }
}
