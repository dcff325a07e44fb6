//! Why a move is refused.

mod blame;

use core::fmt;

use crate::{CastlingSide, Color, Square, VariantEnd};

/// The kind of a [`MoveError`]. Where several reasons of standard chess hold, the one listed first
/// is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The text is not a move.
    BadNotation,
    /// The move starts and ends on one square.
    SameSquare,
    /// No piece stands where the move starts, or none fits its text.
    NoPiece,
    /// The piece belongs to the side that is not to move.
    WrongTurn,
    /// The right to castle on that wing is gone.
    CastlingNoRight,
    /// The mover's own piece stands on the target.
    OwnPiece,
    /// The piece does not move that way.
    Unreachable,
    /// A piece is in the way.
    PathBlocked,
    /// The move leaves the king in check, or castles or passes while it is in check.
    KingInCheck,
    /// The king would castle across an attacked square.
    CastlingThroughCheck,
    /// The text fits several legal moves.
    Ambiguous,
    /// The pawn reaches the last rank, but no new piece is named.
    PromotionRequired,
    /// The move is no promotion, or a pawn cannot become that piece.
    BadPromotion,
    /// The game has [ended by a rule of its variant](crate::Position::variant_end).
    GameOver,
    /// In Crazyhouse, the piece to drop is not in the pocket.
    NotInPocket,
    /// In Crazyhouse, the square is occupied, or a pawn would be dropped on a back rank.
    BadDrop,
    /// In Atomic, the capture would explode the mover's own king.
    ExplodesOwnKing,
    /// In Antichess, the move is no capture, though one is possible.
    CaptureRequired,
    /// In Racing Kings, the move would give check.
    GivesCheck,
}

impl Reason {
    /// The name in JSON and other protocols, such as `path_blocked`.
    pub const fn code(self) -> &'static str {
        match self {
            Reason::BadNotation => "bad_notation",
            Reason::SameSquare => "same_square",
            Reason::NoPiece => "no_piece",
            Reason::WrongTurn => "wrong_turn",
            Reason::CastlingNoRight => "castling_no_right",
            Reason::OwnPiece => "own_piece",
            Reason::Unreachable => "unreachable",
            Reason::PathBlocked => "path_blocked",
            Reason::KingInCheck => "king_in_check",
            Reason::CastlingThroughCheck => "castling_through_check",
            Reason::Ambiguous => "ambiguous",
            Reason::PromotionRequired => "promotion_required",
            Reason::BadPromotion => "bad_promotion",
            Reason::GameOver => "game_over",
            Reason::NotInPocket => "not_in_pocket",
            Reason::BadDrop => "bad_drop",
            Reason::ExplodesOwnKing => "explodes_own_king",
            Reason::CaptureRequired => "capture_required",
            Reason::GivesCheck => "gives_check",
        }
    }
}

/// A refused move: the reason, the squares involved, and a message for a person.
///
/// ```
/// use bitply_core::{Position, Reason, Square};
///
/// let refusal = Position::startpos().find_move(Square::A1, Square::A5, None).unwrap_err();
/// assert_eq!(refusal.reason(), Reason::PathBlocked);
/// assert_eq!(refusal.culprit(), Some(Square::A2));
/// assert_eq!(refusal.to_string(), "the pawn on a2 blocks the rook on a1 from reaching a5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MoveError(#[from] Cause);

impl MoveError {
    /// What kind of refusal this is.
    pub fn reason(&self) -> Reason {
        self.0.facts().0
    }

    /// The [reason's name](Reason::code) in JSON and other protocols.
    pub fn code(&self) -> &'static str {
        self.reason().code()
    }

    /// The square that the move would start from, where that is known.
    pub fn origin(&self) -> Option<Square> {
        self.0.facts().1
    }

    /// The square of the piece that is to blame: the one in the way, the attacker, or the second
    /// piece that an ambiguous text fits.
    pub fn culprit(&self) -> Option<Square> {
        self.0.facts().2
    }
}

/// A piece as messages name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    name: &'static str,
    pub(crate) square: Square,
}

impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on {}", self.name, self.square)
    }
}

/// Where a cause has a [`Placed`] first, that is the piece which would move, unless it is a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("this is not a move; write one such as e4, Nf3, O-O or e2e4")]
    BadNotation,
    #[error("the move starts and ends on {0}")]
    SameSquare(Square),
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    #[error("{0} has no such {1} to move to {2}")]
    NoSuchPiece(Color, &'static str, Square),
    #[error("the move from {0} belongs to another position")]
    Foreign(Square),
    #[error("{0} is {owner}'s, but it is {1}'s turn", owner = !*.1)]
    WrongTurn(Placed, Color),
    #[error("{0} cannot capture {1}, which is its own side's")]
    OwnPiece(Placed, Placed),
    #[error("{0} cannot move to {1}")]
    Unreachable(Placed, Square),
    #[error("{1} blocks {0} from reaching {2}")]
    Blocked(Placed, Placed, Square),
    #[error("{0} is pinned by {1}")]
    Pinned(Placed, Placed),
    #[error("moving {0} would expose the king to {1}")]
    Exposes(Placed, Placed),
    #[error("moving {0} to {2} leaves the king in check from {1}")]
    StillInCheck(Placed, Placed, Square),
    #[error("the king would be in check on {2} from {1}")]
    IntoCheck(Placed, Placed, Square),
    #[error("the king is in check from {1}, so it cannot {2}")]
    WhileInCheck(Placed, Placed, &'static str),
    #[error("{1} no longer has the right to castle {2}")]
    CastlingNoRight(Placed, Color, CastlingSide),
    #[error("{1} is in the way of castling {2}")]
    CastlingBlocked(Placed, Placed, CastlingSide),
    #[error("the king would castle across {2}, which {1} attacks")]
    CastlingThroughCheck(Placed, Placed, Square),
    #[error("both {0} and the one on {1} can move to {2}; say which")]
    Ambiguous(Placed, Square, Square),
    #[error(
        "in capitals this is ambiguous: both {0} and {1} can move to {2}; write files in lower case"
    )]
    AmbiguousLetter(Placed, Placed, Square),
    #[error("{0} promotes on {1}; say to which piece")]
    PromotionRequired(Placed, Square),
    #[error("{0} cannot promote to '{1}'")]
    BadPromotion(Placed, char),
    #[error("{0} does not promote by moving to {1}")]
    NoPromotion(Placed, Square),
    #[error("the game is over: {0}")]
    GameOver(VariantEnd),
    #[error("{0} has no castling in {1}")]
    NoCastling(Color, &'static str),
    #[error("this is not a move: only Crazyhouse has drops")]
    NoDrops,
    #[error("{0} has no {1} in the pocket")]
    NotInPocket(Color, &'static str),
    #[error("a piece is dropped on an empty square, not on {0}")]
    DropOnPiece(Placed),
    #[error("no pawn can be dropped on rank 1 or 8, so not on {0}")]
    PawnDrop(Square),
    #[error("a drop on {1} leaves the king in check from {0}")]
    DropInCheck(Placed, Square),
    #[error("a king cannot capture, because the explosion would destroy it")]
    KingExplodes(Placed),
    #[error("the explosion would destroy your own king on {square}", square = .1.square)]
    ExplodesKing(Placed, Placed),
    #[error("a capture is compulsory: {1} can take {2}")]
    CaptureRequired(Placed, Placed, Placed),
    #[error("no move may give check, and moving {0} to {2} would check {1}")]
    GivesCheck(Placed, Placed, Square),
}

impl Cause {
    /// The reason, the origin and the culprit.
    fn facts(self) -> (Reason, Option<Square>, Option<Square>) {
        use Cause::*;
        let blame = |reason, mover: Placed, culprit: Placed| {
            (reason, Some(mover.square), Some(culprit.square))
        };
        match self {
            BadNotation | NoDrops => (Reason::BadNotation, None, None),
            SameSquare(from) => (Reason::SameSquare, Some(from), None),
            EmptySquare(from) | Foreign(from) => (Reason::NoPiece, Some(from), None),
            NoSuchPiece(..) => (Reason::NoPiece, None, None),
            WrongTurn(mover, _) => (Reason::WrongTurn, Some(mover.square), None),
            OwnPiece(mover, own) => blame(Reason::OwnPiece, mover, own),
            Unreachable(mover, _) => (Reason::Unreachable, Some(mover.square), None),
            Blocked(mover, blocker, _) | CastlingBlocked(mover, blocker, _) => {
                blame(Reason::PathBlocked, mover, blocker)
            }
            Pinned(mover, attacker)
            | Exposes(mover, attacker)
            | StillInCheck(mover, attacker, _)
            | IntoCheck(mover, attacker, _)
            | WhileInCheck(mover, attacker, _) => blame(Reason::KingInCheck, mover, attacker),
            CastlingNoRight(king, ..) => (Reason::CastlingNoRight, Some(king.square), None),
            CastlingThroughCheck(king, attacker, _) => {
                blame(Reason::CastlingThroughCheck, king, attacker)
            }
            Ambiguous(mover, other, _) => (Reason::Ambiguous, Some(mover.square), Some(other)),
            AmbiguousLetter(mover, other, _) => blame(Reason::Ambiguous, mover, other),
            PromotionRequired(pawn, _) => (Reason::PromotionRequired, Some(pawn.square), None),
            BadPromotion(mover, _) | NoPromotion(mover, _) => {
                (Reason::BadPromotion, Some(mover.square), None)
            }
            GameOver(_) => (Reason::GameOver, None, None),
            NoCastling(..) => (Reason::CastlingNoRight, None, None),
            NotInPocket(..) => (Reason::NotInPocket, None, None),
            DropOnPiece(piece) => (Reason::BadDrop, None, Some(piece.square)),
            PawnDrop(_) => (Reason::BadDrop, None, None),
            DropInCheck(checker, _) => (Reason::KingInCheck, None, Some(checker.square)),
            KingExplodes(king) => (Reason::ExplodesOwnKing, Some(king.square), None),
            ExplodesKing(mover, king) => blame(Reason::ExplodesOwnKing, mover, king),
            CaptureRequired(mover, capturer, _) => blame(Reason::CaptureRequired, mover, capturer),
            GivesCheck(mover, king, _) => blame(Reason::GivesCheck, mover, king),
        }
    }
}
