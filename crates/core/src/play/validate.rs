//! The one gate between a [`Setup`] and a [`Position`].

use arrayvec::ArrayVec;

use crate::{
    Bitboard, CastlingSide, Color, PieceKind, PieceSet, Position, Setup, SetupError, Square,
    Standard, Variant,
    position::{CHECKS_TO_WIN, POCKET_KINDS, Report},
};

impl Setup {
    /// All the reasons why this cannot be played with the standard pieces. The first is the error of
    /// [`Setup::to_position`].
    ///
    /// ```
    /// let setup = bitply_core::Setup::from_fen("P7/8/8/8/8/8/8/K7 w")?;
    /// assert!(setup.faults().map(|fault| fault.code()).eq(["no_king", "pawn_on_back_rank"]));
    /// # Ok::<(), bitply_core::FenError>(())
    /// ```
    pub fn faults(&self) -> impl Iterator<Item = SetupError> + use<> {
        // A square has at most one fault for its piece and one for a castling right. The rest are few.
        let mut faults = ArrayVec::<SetupError, { 2 * 64 + 8 }>::new();
        Position::<Standard>::examined(self, &mut |fault| {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        });
        faults.into_iter()
    }
}

impl<S: PieceSet> Position<S> {
    pub(crate) fn validated(setup: &Setup) -> Result<Position<S>, SetupError> {
        let mut first_fault = None;
        let position =
            Position::examined(setup, &mut |fault| first_fault = first_fault.or(Some(fault)));
        first_fault.map_or(Ok(position), Err)
    }

    /// The position means nothing if a fault is reported.
    fn examined(setup: &Setup, report: Report) -> Position<S> {
        let mut position = Position::unexamined(setup, report);
        if let Some(position) = position.as_variant_mut() {
            position.take_variant_state(setup);
            position.examine_by_variant(report);
        } else if position.variant == Variant::Chess {
            position.examine_as_chess(report);
        } else {
            report(SetupError::VariantRule("a variant has only the standard pieces", None));
        }
        position.examine_rights(setup.skipped_square(), report);
        position
    }

    /// Tests the castling rights, and takes the en passant square if it passes too.
    #[inline]
    pub(crate) fn examine_rights(&mut self, skipped: Option<Square>, report: Report) {
        let rooks = self.castling_rooks().into_iter();
        rooks.filter_map(|rook| self.castling_fault(rook)).for_each(&mut *report);
        match skipped.map(|skipped| self.double_push_over(skipped)) {
            Some(Ok(double_push)) => self.last_move = double_push,
            Some(Err(fault)) => report(fault),
            None => {}
        }
    }

    fn castling_fault(&self, rook: Square) -> Option<SetupError> {
        let color = if rook.row() == 0 { Color::White } else { Color::Black };
        let row = color.row(0);
        if rook.row() != row || self.piece_at(rook) != Some(PieceKind::ROOK.of(color)) {
            return Some(SetupError::CastlingWithoutRook(rook));
        }
        let Some(king) = self.find_king(color) else {
            // In standard chess, a missing king is a fault of its own.
            let rule = SetupError::VariantRule("a side with no king cannot castle", Some(rook));
            return self.as_variant().map(|_| rule);
        };
        let side = CastlingSide::of(king, rook);
        if king.row() != row {
            return Some(SetupError::CastlingWithoutKing(color));
        }
        if (self.castling_rooks() & side.wing(king)).has_many() {
            return Some(SetupError::CastlingTwice(color, side));
        }
        let is_standard = king.file() == 'e' && rook == side.corner(row);
        (!self.chess960 && !is_standard).then_some(SetupError::CastlingNeedsChess960(king, rook))
    }
}

impl Position {
    /// Takes those parts of the setup that the variant has.
    fn take_variant_state(&mut self, setup: &Setup) {
        if !self.variant_has_castling() {
            self.castling_rooks = Bitboard::EMPTY;
        }
        for color in Color::ALL {
            if self.variant == Variant::ThreeCheck {
                self.counters
                    .add_checks_given(color, (CHECKS_TO_WIN - setup.checks_left(color)).into());
            } else if self.variant == Variant::Crazyhouse {
                for piece in POCKET_KINDS.map(|kind| kind.of(color)) {
                    // With the kings, 63 pieces are already too many, and that will be reported.
                    self.counters.add_to_pocket(piece, setup.in_pocket(piece).min(63).into());
                }
                self.board.set_promoted(setup.promoted());
            }
        }
        self.piece_key ^= self.variant_key();
    }
}
