//! The one gate between a [`Setup`] and a [`Position`].

use core::marker::PhantomData;

use arrayvec::ArrayVec;

use super::{Board, SetupError};
use crate::{
    Bitboard, CastlingSide, Color, Move, PieceKind, PieceSet, Position, Setup, Square, Standard,
    Variant,
    moves::MoveMask,
    piece_set,
    variant::{CHECKS_TO_WIN, Counters, POCKET_KINDS},
};

/// Each fault is handed to this as it is found.
pub(crate) type Report<'a> = &'a mut dyn FnMut(SetupError);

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
        const { piece_set::assert_well_formed::<S>() };
        let ply = (u64::from(setup.fullmove_number()) - 1) * 2 + setup.turn() as u64;
        let mut position = Position {
            board: Board::EMPTY,
            piece_key: 0,
            castling_rooks: setup.castling_rooks(),
            clock_start: ply.wrapping_sub(setup.halfmove_clock().into()),
            last_move: Move::null(!setup.turn(), Square::A1),
            ply,
            special_moves: MoveMask::SPECIAL,
            variant: setup.variant(),
            counters: Counters::default(),
            chess960: setup.is_chess960(),
            piece_set: PhantomData,
        };
        for square in Square::ALL {
            match setup.piece_at(square) {
                Some(piece)
                    if piece.kind().is_standard() || S::definition(piece.kind()).is_some() =>
                {
                    position.place(piece, square);
                }
                Some(piece) => report(SetupError::UnknownPiece(piece, square)),
                None => {}
            }
        }
        if let Some(position) = position.as_variant_mut() {
            position.take_variant_state(setup);
            position.examine_by_variant(report);
        } else if position.variant == Variant::Chess {
            position.examine_as_chess(report);
        } else {
            report(SetupError::VariantRule("a variant has only the standard pieces", None));
        }
        position
            .castling_rooks()
            .into_iter()
            .filter_map(|rook| position.castling_fault(rook))
            .for_each(&mut *report);
        match setup.skipped_square().map(|skipped| position.double_push_over(skipped)) {
            Some(Ok(double_push)) => position.last_move = double_push,
            Some(Err(fault)) => report(fault),
            None => {}
        }
        position
    }

    pub(crate) fn examine_as_chess(&self, report: Report) {
        Color::ALL.into_iter().for_each(|color| self.examine_kings(color, report));
        self.examine_pawns(Bitboard::FULL, report);
        self.examine_opposite_check(report);
    }

    /// The side must have exactly one king.
    pub(crate) fn examine_kings(&self, color: Color, report: Report) {
        let mut kings = self.by_piece(PieceKind::KING.of(color)).into_iter();
        if kings.next().is_none() {
            report(SetupError::NoKing(color));
        }
        kings.for_each(|square| report(SetupError::ExtraKing(color, square)));
    }

    /// No pawn among these pieces may be on a back rank.
    pub(crate) fn examine_pawns(&self, among: Bitboard, report: Report) {
        for square in self.by_kind(PieceKind::PAWN) & Bitboard::BACK_RANKS & among {
            report(SetupError::PawnOnBackRank(square));
        }
    }

    pub(crate) fn examine_opposite_check(&self, report: Report) {
        let waiting = !self.turn();
        if let Some(attacker) = self.find_king(waiting).and(self.checkers_of(waiting).first()) {
            report(SetupError::OppositeCheck(waiting, attacker));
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

    fn double_push_over(&self, skipped: Square) -> Result<Move, SetupError> {
        let us = self.turn();
        let pusher = !self.turn();
        if skipped.row() != us.row(5) {
            return Err(SetupError::EnPassantRank(skipped, us));
        }
        let from = skipped.shifted(us.forward());
        let to = skipped.shifted(pusher.forward());
        let pawn = PieceKind::PAWN.of(pusher);
        if self.piece_at(to) != Some(pawn) {
            return Err(SetupError::EnPassantWithoutPawn(skipped));
        }
        // Fairy-Stockfish's FENs may have an extra piece where the pawn started, which does no harm.
        let origin = Bitboard::of(from) - self.board.extras();
        match ((origin | skipped) & self.occupied()).first() {
            Some(blocker) => Err(SetupError::EnPassantBlocked(skipped, blocker)),
            None => Ok(Move::new(pawn, from, to)),
        }
    }
}

impl Position {
    /// Takes those parts of the setup that the variant has.
    fn take_variant_state(&mut self, setup: &Setup) {
        self.special_moves = MoveMask::ALL;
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
        self.toggle_variant_key();
    }
}
