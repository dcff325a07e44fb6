//! The plain generator: every move that the pieces' geometry allows, legal or not.

use crate::{
    Bitboard, Color, Move, MoveList, Piece, PieceKind, PieceSet, Position, Square, attacks,
    castling::CastlingPath,
};

impl<S: PieceSet> Position<S> {
    /// One side's moves by all rules but one: they may leave its own king in check. In a variant,
    /// they may also break its own limits on a move, such as a compulsory capture.
    ///
    /// Castling out of or across check is already left out. For the side that is not to move there
    /// is no en passant, and a move may capture the king; such moves are for looking at, not for
    /// making.
    ///
    /// ```
    /// use bitply_core::{Color, Position};
    ///
    /// let position = Position::from_fen("4r1k1/8/8/8/8/8/4N3/4K3 w")?;
    /// let mut moves = position.pseudo_legal_moves(Color::White);
    /// assert_eq!(moves.len(), 10);
    /// position.retain_legal(&mut moves);
    /// assert_eq!(moves.len(), 4);
    /// # Ok::<(), bitply_core::FenError>(())
    /// ```
    pub fn pseudo_legal_moves(&self, color: Color) -> MoveList {
        MoveList::build(self, |position, moves| position.add_pseudo_legal_moves(color, moves))
    }

    fn add_pseudo_legal_moves(&self, color: Color, moves: &mut MoveList) {
        for (piece, from) in self.pieces(color) {
            for to in self.pseudo_targets(piece, from) {
                if !Self::promotes(piece, to) {
                    moves.push(self.step(piece, from, to, None));
                    continue;
                }
                for &kind in self.promotions() {
                    moves.push(self.step(piece, from, to, Some(kind)));
                }
            }
        }
        self.pseudo_legal_drops(color, |mv| moves.push(mv));
        let king = self.king(color);
        for rook in self.castling_rooks() & self.by_color(color) {
            let mv = Move::castling(color, king, rook);
            if !CastlingPath::new(king, rook).clear.meets(self.occupied())
                && !self.is_king_attacked(color)
                && self.attacked_crossing(mv).is_none()
            {
                moves.push(mv);
            }
        }
    }

    /// Keeps those of one side's pseudo-legal moves that leave its king safe, and that the variant allows.
    pub fn retain_legal(&self, moves: &mut MoveList) {
        if let Some(position) = self.as_variant() {
            return moves.retain(|mv| position.variant_refusal(mv).is_none());
        }
        let mut board = self.clone();
        moves.retain(|mv| {
            let undo = board.make(mv);
            let is_safe = !board.is_king_attacked(mv.piece().color());
            board.unmake(undo);
            is_safe
        });
    }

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
        Bitboard::row(color.row(1)) | Bitboard::row(color.row(2))
    }

    /// What a pawn may become.
    #[inline]
    pub(crate) fn promotions(&self) -> &'static [PieceKind] {
        self.as_variant().map_or(S::PROMOTIONS, Position::variant_promotions)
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
        match promotion {
            Some(kind) => Move::promoting(kind.of(piece.color()), from, to).capturing(captured),
            None if piece.kind() == PieceKind::PAWN
                && captured == 0
                && from.column() != to.column() =>
            {
                Move::en_passant(piece.color(), from, to)
            }
            None => Move::new(piece, from, to).capturing(captured),
        }
    }

    /// An attacked square that a castling king would cross, and its attacker.
    pub(crate) fn attacked_crossing(&self, castling: Move) -> Option<(Square, Square)> {
        let king = castling.from();
        let us = castling.piece().color();
        let occupied = self.occupied() - king;
        attacks::between(king, castling.to()).into_iter().find_map(|square| {
            let attackers = match self.as_variant() {
                Some(position) => position.variant_checkers_given(square, us, occupied),
                None => self.attackers_given(square, !us, occupied),
            };
            Some((square, attackers.first()?))
        })
    }
}
