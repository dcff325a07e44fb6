use crate::{MoveError, SetupError};

pub(crate) const MAX_BYTES: usize = 1024;

/// Why a FEN was refused. The message names the field and the cause.
///
/// ```
/// use bitply_core::Position;
///
/// let error = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w K").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "castling field: there is no rook to castle with on h1; drop that castling right",
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FenError(pub(super) Fault);

impl FenError {
    /// Whether the FEN has a field that only another variant has.
    #[doc(hidden)]
    pub fn needs_variant(&self) -> bool {
        matches!(self.0, Fault::NeedsCrazyhouse | Fault::NeedsThreeCheck)
    }

    /// What is wrong with the position, if the text itself could be read.
    pub fn setup_error(&self) -> Option<SetupError> {
        match self.0 {
            Fault::Unplayable(error) => Some(error),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN is longer than the limit of 1 KiB")]
    TooLong,
    #[error("board field: {0:?} on rank {1} is neither a piece nor a count from 1 to 8")]
    Symbol(char, u8),
    #[error("board field: rank {0} has {1} squares, not 8")]
    RankLength(u8, usize),
    #[error("board field: it needs 8 ranks separated by '/', but has {0}")]
    RankCount(usize),
    #[error("side to move: it must be w or b")]
    Turn,
    #[error("castling field: {0:?} is not K, Q, k, q or a rook's file; write - for no rights")]
    CastlingSymbol(char),
    #[error("en passant field: it must be a square such as e3, or - for none")]
    EnPassant,
    #[error("{0}: it must be a whole number from 0 to 4294967295")]
    Number(&'static str),
    #[error("there is more text after the move number, which is a FEN's last field")]
    Trailing,
    #[error("{field}: {0}", field = field_of(.0))]
    Unplayable(SetupError),
    #[error("the starts of Chess960 are 960:0 to 960:959")]
    Chess960Number,
    #[error("{0} has no Chess960 start")]
    NoChess960Start(&'static str),
    #[error("board field: pockets and promoted pieces belong to Crazyhouse; choose that variant")]
    NeedsCrazyhouse,
    #[error("board field: a pocket holds Q, R, B, N and P in either case, not {0:?}")]
    PocketSymbol(char),
    #[error("board field: a ~ on rank {0} must follow a promoted Q, R, B or N")]
    PromotedMark(u8),
    #[error("a count of checks belongs to Three-check; choose the variant 3check")]
    NeedsThreeCheck,
    #[error(
        "count of checks: write the checks left, such as 3+2, or those given, such as +0+1, once and from 0 to 3"
    )]
    Checks,
    #[error("move {0} after the word moves: {1}")]
    Move(u32, MoveError),
}

fn field_of(error: &SetupError) -> &'static str {
    use SetupError::*;
    match error {
        UnknownPiece(..) | NoKing(_) | ExtraKing(..) | PawnOnBackRank(_) => "board field",
        VariantRule(..) => "the variant's rules",
        OppositeCheck(..) => "side to move",
        CastlingWithoutRook(_)
        | CastlingWithoutKing(_)
        | CastlingNeedsChess960(..)
        | CastlingTwice(..) => "castling field",
        EnPassantRank(..) | EnPassantWithoutPawn(_) | EnPassantBlocked(..) => "en passant field",
    }
}
