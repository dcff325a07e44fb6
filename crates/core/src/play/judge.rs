//! Judging one move, without generating the others.

use crate::{
    Bitboard, CastlingSide, Move, MoveError, PieceKind, PieceSet, Position, Reason, Square,
    Variant, castling::CastlingPath, refusal::Cause, variant::drop_squares,
};

impl<S: PieceSet> Position<S> {
    /// The legal move between two squares, or the reason why there is none.
    ///
    /// Castling is the king's move onto its own rook, or its move of two or more squares to where
    /// castling puts it.
    ///
    /// # Errors
    /// There is no such legal move. The error says what is in the way.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Result<Move, MoveError> {
        self.refuse_if_ended()?;
        let Some(side) = self.spelled_castling(from, to) else {
            return self.judge_step(from, to, promotion);
        };
        let castling = self.judge_castling(side)?;
        promotion.map_or(Ok(castling), |_| Err(Cause::NoPromotion(self.placed(from), to).into()))
    }

    /// The legal drop of Crazyhouse that puts a piece on a square, or the reason why there is none.
    ///
    /// # Errors
    /// There is no such legal drop.
    pub fn find_drop(&self, kind: PieceKind, to: Square) -> Result<Move, MoveError> {
        let position = self.as_variant().filter(|_| self.variant() == Variant::Crazyhouse);
        let position = position.ok_or(Cause::NoDrops)?;
        let piece = kind.of(self.turn());
        let mv = Move::dropping(piece, to);
        let refusal = if self.in_pocket(piece) == 0 {
            Some(Cause::NotInPocket(self.turn(), Self::name_of(kind)))
        } else if self.occupied().contains(to) {
            Some(Cause::DropOnPiece(self.placed(to)))
        } else if !drop_squares(position, piece).contains(to) {
            Some(Cause::PawnDrop(to))
        } else {
            position.variant_refusal(mv)
        };
        refusal.map_or(Ok(mv), |cause| Err(cause.into()))
    }

    /// Whether the piece on `from` may legally go to `to`, whatever a pawn would promote to.
    /// [`Position::find_move`] says why not.
    pub fn can_move(&self, from: Square, to: Square) -> bool {
        match self.find_move(from, to, None) {
            Ok(_) => true,
            Err(refusal) => refusal.reason() == Reason::PromotionRequired,
        }
    }

    /// Whether a move, which may come from any position, is one of the legal moves here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        match mv.castling_side() {
            Some(side) => self.judge_castling(side) == Ok(mv),
            None if mv.is_drop() => self.find_drop(mv.piece().kind(), mv.to()) == Ok(mv),
            None => self.legal_step(mv.from(), mv.to(), mv.promotion()) == Some(mv),
        }
    }

    pub(crate) fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        self.refuse_if_ended()?;
        let found = match mv.castling_side() {
            Some(side) => self.judge_castling(side)?,
            None if mv.is_null() => self.judge_pass()?,
            None if mv.is_drop() => self.find_drop(mv.piece().kind(), mv.to())?,
            None => self.judge_step(mv.from(), mv.to(), mv.promotion())?,
        };
        if found == mv { Ok(()) } else { Err(Cause::Foreign(mv.from()).into()) }
    }

    /// The legal move other than castling between two squares, without the cost of a reason.
    #[inline]
    pub(crate) fn legal_step(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Move> {
        let piece = self.piece_at(from).filter(|piece| piece.color() == self.turn())?;
        if !self.pseudo_targets(piece, from).contains(to) {
            return None;
        }
        let mv = self.step(piece, from, to, promotion);
        let promotion_fits = match promotion {
            Some(kind) => Self::promotes(piece, to) && self.promotions().contains(&kind),
            None => !Self::promotes(piece, to),
        };
        (promotion_fits && self.passes_last_test(mv)).then_some(mv)
    }

    pub(crate) fn judge_step(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Result<Move, MoveError> {
        self.legal_step(from, to, promotion).ok_or_else(|| self.fault(from, to, promotion).into())
    }

    /// Why [`Position::legal_step`] found no move.
    #[cold]
    fn fault(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Cause {
        if from == to {
            return Cause::SameSquare(from);
        }
        let Some(piece) = self.piece_at(from) else { return Cause::EmptySquare(from) };
        let mover = self.placed(from);
        if piece.color() != self.turn() {
            return Cause::WrongTurn(mover, self.turn());
        }
        if self.by_color(self.turn()).contains(to) {
            return Cause::OwnPiece(mover, self.placed(to));
        }
        if !self.pseudo_targets(piece, from).contains(to) {
            return match self.blocker(piece.kind(), from, to) {
                Some(blocker) => Cause::Blocked(mover, self.placed(blocker), to),
                None => Cause::Unreachable(mover, to),
            };
        }
        self.last_fault(self.step(piece, from, to, None)).unwrap_or(match promotion {
            None => Cause::PromotionRequired(mover, to),
            Some(kind) if Self::promotes(piece, to) => Cause::BadPromotion(mover, kind.letter()),
            Some(_) => Cause::NoPromotion(mover, to),
        })
    }

    fn blocker(&self, kind: PieceKind, from: Square, to: Square) -> Option<Square> {
        let us = self.turn();
        let occupied = self.occupied();
        if kind != PieceKind::PAWN {
            return S::definition(kind)?.blocker(from, to, us, occupied);
        }
        let ahead = from.shifted(us.forward());
        let is_push = Self::pawn_pushes(us, from, Bitboard::EMPTY).contains(to);
        is_push.then_some(if occupied.contains(ahead) { ahead } else { to })
    }

    /// Why a pseudo-legal move is illegal.
    fn last_fault(&self, mv: Move) -> Option<Cause> {
        match self.as_variant() {
            Some(position) => position.variant_refusal(mv),
            None => self.check_fault(mv),
        }
    }

    #[inline]
    pub(crate) fn refuse_if_ended(&self) -> Result<(), Cause> {
        self.variant_end().map_or(Ok(()), |end| Err(Cause::GameOver(end)))
    }

    fn spelled_castling(&self, from: Square, to: Square) -> Option<CastlingSide> {
        let us = self.turn();
        let row = self.turn().row(0);
        if Some(from) != self.find_king(us) || from.row() != row || to.row() != row {
            return None;
        }
        let side = CastlingSide::of(from, to);
        let rook = self.castling_rook(us, side);
        // Without the right, only the usual squares can be told from a mistaken king move.
        let at_home = from.file() == 'e' || self.is_chess960();
        let takes_rook = self.piece_at(to) == Some(PieceKind::ROOK.of(us))
            && rook.map_or(at_home && to == side.corner(row), |rook| rook == to);
        let strides =
            at_home && to == side.targets(row).0 && from.column().abs_diff(to.column()) > 1;
        (takes_rook || strides).then_some(side)
    }

    pub(crate) fn judge_castling(&self, side: CastlingSide) -> Result<Move, MoveError> {
        let us = self.turn();
        let has_castling = self.as_variant().is_none_or(Position::variant_has_castling);
        let from = self.find_king(us).filter(|_| has_castling);
        let from = from.ok_or_else(|| Cause::NoCastling(us, self.variant().title()))?;
        let king = self.placed(from);
        let rook = self.castling_rook(us, side).ok_or(Cause::CastlingNoRight(king, us, side))?;
        let mv = Move::castling(us, from, rook);
        let path = CastlingPath::new(from, rook);

        let blockers = (path.clear & self.occupied()).into_iter();
        if let Some(blocker) = blockers.min_by_key(|square| square.column().abs_diff(from.column()))
        {
            return Err(Cause::CastlingBlocked(king, self.placed(blocker), side).into());
        }
        self.refuse_in_check("castle")?;
        if let Some(cause) = self.last_fault(mv) {
            return Err(cause.into());
        }
        match self.attacked_crossing(mv) {
            Some((square, by)) => {
                Err(Cause::CastlingThroughCheck(king, self.placed(by), square).into())
            }
            None => Ok(mv),
        }
    }

    pub(crate) fn judge_pass(&self) -> Result<Move, MoveError> {
        self.refuse_in_check("pass")?;
        Ok(Move::null(self.turn(), self.king_unchecked(self.turn())))
    }

    fn refuse_in_check(&self, action: &'static str) -> Result<(), Cause> {
        let Some(checker) = self.checkers().first() else { return Ok(()) };
        Err(Cause::WhileInCheck(
            self.placed(self.king_unchecked(self.turn())),
            self.placed(checker),
            action,
        ))
    }
}
