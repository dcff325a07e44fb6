//! The one gate between a [`Setup`] and a [`Position`].

use core::marker::PhantomData;

use super::Board;
use crate::{
    Bitboard, CastlingSide, Color, Move, Piece, PieceKind, PieceSet, Position, Setup, Square,
    piece_set,
};

/// Why a [`Setup`] cannot be played. The message gives the fix where there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The piece on that square is not in the piece set.
    #[error("the letter '{letter}' on {1} is not a piece of this game", letter = .0.letter())]
    UnknownPiece(Piece, Square),
    /// That side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// That side has several kings, of which this square holds one.
    #[error("{0} has more than one king; there is one too many on {1}")]
    ExtraKing(Color, Square),
    /// A pawn stands on that square of the first or last rank.
    #[error("a pawn stands on {0}, but no pawn can be on rank 1 or 8")]
    PawnOnBackRank(Square),
    /// That side is not to move, yet the piece on that square gives it check.
    #[error("{0} is in check from {1} but is not to move; is the side to move right?")]
    OppositeCheck(Color, Square),
    /// A castling right names that square, where its owner has no rook on the back rank.
    #[error("there is no rook to castle with on {0}; drop that castling right")]
    CastlingWithoutRook(Square),
    /// That side has a castling right, but its king has left the back rank.
    #[error("{0}'s king has left its back rank; drop {0}'s castling rights")]
    CastlingWithoutKing(Color),
    /// The king and the rook on these squares can castle in Chess960 only.
    #[error(
        "a king on {0} and a rook on {1} cannot castle in standard chess; \
         drop that castling right, or read the position as Chess960"
    )]
    CastlingNeedsChess960(Square, Square),
    /// That side has two castling rights on one wing.
    #[error("{0} has two {1} castling rights; drop one")]
    CastlingTwice(Color, CastlingSide),
    /// The en passant square is on the wrong rank for that side to move.
    #[error("with {1} to move it must be on rank {rank}, so not {0}; write - for none", rank = .1.row(5) + 1)]
    EnPassantRank(Square, Color),
    /// No pawn stands where the double push over that square would have left it.
    #[error("no pawn has just passed {0} with a double push; write - for none")]
    EnPassantWithoutPawn(Square),
    /// The double push over the first square would have left the second one empty.
    #[error("no double push passed {0}, since {1} is occupied; write - for none")]
    EnPassantBlocked(Square, Square),
}

impl<S: PieceSet> Position<S> {
    pub(crate) fn validated(setup: &Setup) -> Result<Position<S>, SetupError> {
        const { piece_set::assert_well_formed::<S>() };
        let ply = (u64::from(setup.fullmove_number()) - 1) * 2 + setup.turn() as u64;
        let mut position = Position {
            board: Board::EMPTY,
            piece_key: 0,
            castling_rooks: setup.castling_rooks(),
            clock_start: ply.wrapping_sub(setup.halfmove_clock().into()),
            last_move: Move::null(!setup.turn(), Square::A1),
            ply,
            chess960: setup.is_chess960(),
            piece_set: PhantomData,
        };
        for square in Square::ALL {
            let Some(piece) = setup.piece_at(square) else { continue };
            if !piece.kind().is_standard() && S::definition(piece.kind()).is_none() {
                return Err(SetupError::UnknownPiece(piece, square));
            }
            position.place(piece, square);
        }
        position.validate_pieces()?;
        position.validate_castling()?;
        if let Some(skipped) = setup.skipped_square() {
            position.last_move = position.double_push_over(skipped)?;
        }
        Ok(position)
    }

    fn validate_pieces(&self) -> Result<(), SetupError> {
        for color in Color::ALL {
            let mut kings = self.by_piece(PieceKind::KING.of(color)).into_iter();
            kings.next().ok_or(SetupError::NoKing(color))?;
            if let Some(square) = kings.next() {
                return Err(SetupError::ExtraKing(color, square));
            }
        }
        if let Some(square) = (self.by_kind(PieceKind::PAWN) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        let waiting = !self.turn();
        match self.attackers(self.king(waiting), self.turn()).first() {
            Some(attacker) => Err(SetupError::OppositeCheck(waiting, attacker)),
            None => Ok(()),
        }
    }

    fn validate_castling(&self) -> Result<(), SetupError> {
        for rook in self.castling_rooks() {
            let color = if rook.row() == 0 { Color::White } else { Color::Black };
            let (king, row) = (self.king(color), color.row(0));
            let side = CastlingSide::of(king, rook);
            if rook.row() != row || self.piece_at(rook) != Some(PieceKind::ROOK.of(color)) {
                return Err(SetupError::CastlingWithoutRook(rook));
            }
            if king.row() != row {
                return Err(SetupError::CastlingWithoutKing(color));
            }
            if (self.castling_rooks() & side.wing(king)).has_many() {
                return Err(SetupError::CastlingTwice(color, side));
            }
            if !self.chess960 && (king.file() != 'e' || rook != side.corner(row)) {
                return Err(SetupError::CastlingNeedsChess960(king, rook));
            }
        }
        Ok(())
    }

    fn double_push_over(&self, skipped: Square) -> Result<Move, SetupError> {
        let (us, pusher) = (self.turn(), !self.turn());
        if skipped.row() != us.row(5) {
            return Err(SetupError::EnPassantRank(skipped, us));
        }
        let (from, to) = (skipped.shifted(us.forward()), skipped.shifted(pusher.forward()));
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
