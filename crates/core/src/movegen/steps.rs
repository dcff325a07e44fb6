//! Where one piece can go by its geometry, legally or not.

use crate::{Bitboard, Color, Move, Piece, PieceKind, PieceSet, Position, Square, Variant};

impl<S: PieceSet> Position<S> {
    /// Where a piece may go, castling aside, if its king's safety is ignored.
    #[inline]
    pub(crate) fn pseudo_targets(&self, piece: Piece, from: Square) -> Bitboard {
        let color = piece.color();
        let occupied = self.occupied();
        let attacks = Self::attacks_of(piece, from, occupied);
        match piece.kind() {
            PieceKind::PAWN => {
                let skipped = self.skipped_square().filter(|_| color == self.turn());
                let prey = self.by_color(!color) | skipped.map_or(Bitboard::EMPTY, Bitboard::of);
                Self::pawn_pushes(color, from, occupied) | attacks & prey
            }
            kind if kind.is_standard() => attacks - self.by_color(color),
            kind => S::definition(kind).map_or(Bitboard::EMPTY, |extra| {
                extra.quiet_targets(from, color, occupied) | attacks & self.by_color(!color)
            }),
        }
    }

    #[inline]
    pub(crate) fn pawn_pushes(color: Color, from: Square, occupied: Bitboard) -> Bitboard {
        let push = Bitboard::of(from).shifted(color.forward()) - occupied;
        let double_push = (push & Self::skippable(color)).shifted(color.forward()) - occupied;
        push | double_push
    }

    /// The squares that a double push may skip: the third rank, and in Horde the second. Elsewhere
    /// no pawn stands behind that one.
    #[inline]
    pub(crate) fn skippable(color: Color) -> Bitboard {
        Bitboard::from_bits(if color == Color::White { 0xffff << 8 } else { 0xffff << 40 })
    }

    #[inline]
    pub(crate) fn promotes(piece: Piece, to: Square) -> bool {
        piece.kind() == PieceKind::PAWN && Bitboard::BACK_RANKS.contains(to)
    }

    /// The record of a move to one of [`Position::pseudo_targets`].
    #[inline]
    pub(crate) fn step(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Move {
        let captured = self.board.code_at(to);
        let mv = match promotion {
            Some(kind) => Move::promoting(kind.of(piece.color()), from, to).capturing(captured),
            None if piece.kind() == PieceKind::PAWN
                && captured == 0
                && from.column() != to.column() =>
            {
                Move::en_passant(piece.color(), from, to)
            }
            None => Move::new(piece, from, to).capturing(captured),
        };
        if self.variant == Variant::Atomic && mv.is_capture() { mv.exploding() } else { mv }
    }
}
