//! Finding the move that a spelling means on a board.

use super::spelling::{Spelling, Step};
use crate::{Bitboard, Move, MoveError, PieceKind, PieceSet, Position, Square, refusal::Cause};

impl<S: PieceSet> Position<S> {
    /// The legal move that a text names, or the reason why there is none.
    ///
    /// It reads SAN (`Nf3`), long algebraic (`Ng1-f3`) and UCI (`g1f3`), with castling in either
    /// UCI form. It forgives what has one meaning: `0-0`, `e8Q`, figurines, a missing or needless
    /// `x` or `+`, `e.p.` and `!?`. `--`, `Z0` and `0000` are the [null move](Position::null_move).
    /// A drop of Crazyhouse is `N@f3`, and a pawn's is `P@e4` or `@e4`.
    ///
    /// A small `b` is a bishop only where no pawn fits, so `bxc5` is refused if the pawn is pinned.
    /// In capitals, `BXC5` is the bishop's capture or the pawn's, and ambiguous if both are legal.
    ///
    /// ```
    /// use bitply_core::{Position, Reason};
    ///
    /// let position = Position::from_fen("4r1k1/8/8/8/8/8/4N3/4K3 w")?;
    /// let refusal = position.parse_move("Nc3").unwrap_err();
    /// assert_eq!(refusal.reason(), Reason::KingInCheck);
    /// assert_eq!(refusal.to_string(), "the knight on e2 is pinned by the rook on e8");
    /// # Ok::<(), bitply_core::FenError>(())
    /// ```
    ///
    /// # Errors
    /// The text is no move, fits several, or names an illegal one.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.usual_move(text.as_bytes()).map_or_else(|| self.parse_any_move(text), Ok)
    }

    /// [`Position::parse_move`] for text that is not known to be UTF-8, as in a file's buffer.
    ///
    /// # Errors
    /// As [`Position::parse_move`].
    #[inline]
    pub fn parse_move_bytes(&self, text: &[u8]) -> Result<Move, MoveError> {
        let long_way =
            || self.parse_any_move(str::from_utf8(text).map_err(|_| Cause::BadNotation)?);
        self.usual_move(text).map_or_else(long_way, Ok)
    }

    #[inline(never)]
    pub(super) fn parse_any_move(&self, text: &str) -> Result<Move, MoveError> {
        let spelling = Spelling::read(text).ok_or(Cause::BadNotation)?;
        self.refuse_if_ended()?;
        match spelling {
            Spelling::Drop(kind, to) => self.find_drop(kind, to),
            Spelling::Pass => self.judge_pass(),
            Spelling::Castle(side) => self.judge_castling(side),
            Spelling::Step(step) => self.resolve_letter(step),
        }
    }

    pub(super) fn resolve(&self, step: Step) -> Result<Move, MoveError> {
        let Step { kind, column, row, to, promotion, .. } = step;
        if let (None, Some(column), Some(row)) = (kind, column, row) {
            return self.find_move(Square::at(row, column), to, promotion);
        }
        let piece = kind.unwrap_or(PieceKind::PAWN).of(self.turn());
        let is_pawn = piece.kind() == PieceKind::PAWN;
        // A pawn move that names no file is a push.
        let column = column.or((is_pawn && row.is_none()).then_some(to.column()));
        let origins = column
            .map_or(Bitboard::FULL, |column| Bitboard::file_of(Square::at(0, column)))
            & row.map_or(Bitboard::FULL, Bitboard::row);
        let candidates = self.by_piece(piece) & origins;

        let mut legal =
            candidates.into_iter().filter_map(|from| self.legal_step(from, to, promotion));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(one), Some(other)) => {
                Err(Cause::Ambiguous(self.placed(one.from()), other.from(), to).into())
            }
            (None, _) if column.is_some() && row.is_some() && !candidates.is_empty() => {
                self.find_move(candidates.first_or_a1(), to, promotion)
            }
            (None, _) => Err(self.nearest_refusal(candidates, step).unwrap_or_else(|| {
                Cause::NoSuchPiece(self.turn(), Self::name_of(piece.kind()), to).into()
            })),
        }
    }

    /// The refusal of the candidate that passes most tests; among equals, the closest one's.
    fn nearest_refusal(&self, candidates: Bitboard, step: Step) -> Option<MoveError> {
        let to = step.to;
        let refusals = candidates.into_iter().filter_map(|from| {
            let refusal = self.judge_step(from, to, step.promotion).err()?;
            let distance = from.row().abs_diff(to.row()) + from.column().abs_diff(to.column());
            Some((refusal, core::cmp::Reverse(distance)))
        });
        let nearest =
            refusals.max_by_key(|(refusal, closeness)| (refusal.reason() as u8, *closeness));
        nearest.map(|(refusal, _)| refusal)
    }
}
