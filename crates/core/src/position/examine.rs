//! Finding the faults of a [`Setup`]. Each variant picks the tests that apply to it.

use core::marker::PhantomData;

use super::{Board, Counters, SetupError, SlowPath};
use crate::{
    Bitboard, Color, Move, PieceKind, PieceSet, Position, Ruleset, Setup, Square, Variant,
    moves::MoveMask, piece_set,
};

/// Each fault is handed to this as it is found.
pub(crate) type Report<'a> = &'a mut dyn FnMut(SetupError);

impl<S: PieceSet> Position<S> {
    /// A board with no pieces. The move number is at least 1.
    #[inline]
    pub(crate) fn blank(ruleset: Ruleset, turn: Color, clock: u32, number: u32) -> Position<S> {
        const { piece_set::assert_well_formed::<S>() };
        let ply = (u64::from(number) - 1) * 2 + turn as u64;
        Position {
            board: Board::EMPTY,
            piece_key: 0,
            castling_rooks: Bitboard::EMPTY,
            clock_start: ply.wrapping_sub(clock.into()),
            last_move: Move::null(!turn, Square::A1),
            ply,
            slow_path: SlowPath {
                moves: if ruleset.variant == Variant::Chess {
                    MoveMask::SPECIAL
                } else {
                    MoveMask::ALL
                },
                // As if the last null move were two billion plies ago.
                null_ply: ply as u32 ^ 1 << 31,
            },
            variant: ruleset.variant,
            counters: Counters::default(),
            chess960: ruleset.chess960,
            piece_set: PhantomData,
        }
    }

    /// The pieces, turn, rights and clocks of a setup. Only unknown pieces are reported.
    pub(crate) fn unexamined(setup: &Setup, report: Report) -> Position<S> {
        let ruleset = Ruleset::new(setup.variant(), setup.is_chess960());
        let mut position =
            Position::blank(ruleset, setup.turn(), setup.halfmove_clock(), setup.fullmove_number());
        position.castling_rooks = setup.castling_rooks();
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
        if let Some(attacker) =
            self.find_king(waiting).and_then(|king| self.attackers(king, !waiting).first())
        {
            report(SetupError::OppositeCheck(waiting, attacker));
        }
    }

    pub(crate) fn double_push_over(&self, skipped: Square) -> Result<Move, SetupError> {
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
