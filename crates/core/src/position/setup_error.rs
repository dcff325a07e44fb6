use core::fmt;

use crate::{CastlingSide, Color, Piece, Square};

/// Why a [`Setup`](crate::Setup) cannot be played. The message gives the fix where there is one.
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
    /// The position breaks that rule of its variant, perhaps by the piece on that square.
    #[error("{0}{place}", place = place(*.1))]
    VariantRule(&'static str, Option<Square>),
}

fn place(square: Option<Square>) -> impl fmt::Display {
    fmt::from_fn(move |f| square.map_or(Ok(()), |square| write!(f, "; see {square}")))
}

impl SetupError {
    /// The name in JSON and the bindings, such as `no_king`.
    pub fn code(&self) -> &'static str {
        match self {
            SetupError::UnknownPiece(..) => "unknown_piece",
            SetupError::NoKing(_) => "no_king",
            SetupError::ExtraKing(..) => "extra_king",
            SetupError::PawnOnBackRank(_) => "pawn_on_back_rank",
            SetupError::OppositeCheck(..) => "opposite_check",
            SetupError::CastlingWithoutRook(_) => "castling_without_rook",
            SetupError::CastlingWithoutKing(_) => "castling_without_king",
            SetupError::CastlingNeedsChess960(..) => "castling_needs_chess960",
            SetupError::CastlingTwice(..) => "castling_twice",
            SetupError::EnPassantRank(..) => "en_passant_rank",
            SetupError::EnPassantWithoutPawn(_) => "en_passant_without_pawn",
            SetupError::EnPassantBlocked(..) => "en_passant_blocked",
            SetupError::VariantRule(..) => "variant_rule",
        }
    }

    /// The square that an editor would mark, if there is one.
    pub fn square(&self) -> Option<Square> {
        match *self {
            SetupError::NoKing(_)
            | SetupError::CastlingWithoutKing(_)
            | SetupError::CastlingTwice(..) => None,
            SetupError::UnknownPiece(_, square)
            | SetupError::ExtraKing(_, square)
            | SetupError::PawnOnBackRank(square)
            | SetupError::OppositeCheck(_, square)
            | SetupError::CastlingWithoutRook(square)
            | SetupError::CastlingNeedsChess960(_, square)
            | SetupError::EnPassantRank(square, _)
            | SetupError::EnPassantWithoutPawn(square)
            | SetupError::EnPassantBlocked(_, square) => Some(square),
            SetupError::VariantRule(_, square) => square,
        }
    }
}
