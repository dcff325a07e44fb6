//! Finding the move that a spelling means on a board.

use super::spelling::{Spelling, Step};
use crate::{
    Bitboard, Move, MoveError, PieceKind, PieceSet, Position, Square, refusal::Cause,
    square::column_of,
};

const FILE_B: u8 = 1;

impl<S: PieceSet> Position<S> {
    /// The legal move that a text names, or the reason why there is none.
    ///
    /// It reads SAN (`Nf3`), long algebraic (`Ng1-f3`) and UCI (`g1f3`), with castling in either
    /// UCI form. It forgives what has one meaning: `0-0`, `e8Q`, figurines, a missing or needless
    /// `x` or `+`, `e.p.` and `!?`. `--`, `Z0` and `0000` are the [null move](Position::null_move).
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
        match Spelling::read(text).ok_or(Cause::BadNotation)? {
            Spelling::Pass => self.judge_pass(),
            Spelling::Castle(side) => self.judge_castling(side),
            Spelling::Step(step) => self.resolve_either(step),
        }
    }

    /// A leading `b` or `B` is a bishop or a file. Its case decides, unless only the other reading
    /// gives a legal move, or the case tells nothing, as in `B1D2` and `bb6`.
    fn resolve_either(&self, step: Step) -> Result<Move, MoveError> {
        let as_file = step.kind.filter(|_| step.column.is_none()).and_then(|kind| {
            Some(Step { kind: None, column: Some(column_of(kind.letter())?), ..step })
        });
        if step.kind.is_some_and(|kind| S::definition(kind).is_none()) {
            let as_file = as_file.filter(|&as_file| self.is_surely_a_file(as_file));
            return self.resolve(as_file.ok_or(Cause::BadNotation)?);
        }
        let (other, is_likelier) = match step {
            // Nobody writes a pawn's push as `bb6`.
            Step { kind: None, column: Some(FILE_B), row: None, .. } => {
                let bishop = Step { kind: Some(PieceKind::BISHOP), column: None, ..step };
                (Some(bishop), step.to.column() == FILE_B)
            }
            // Without a rank, `Bxc3` is too likely to be a mistaken bishop move.
            _ => (as_file.filter(|_| step.row.is_some()), step.is_in_capitals),
        };
        let other_move = || other.and_then(|other| self.resolve(other).ok());
        match self.resolve(step) {
            Ok(mv) if is_likelier => Ok(other_move().unwrap_or(mv)),
            Ok(mv) => Ok(mv),
            Err(refusal) => other_move().ok_or(refusal),
        }
    }

    /// A capital that is none of our pieces is a file in `E2E4` and `EXD5`, but in `Cc3` it is a
    /// French knight. `step` has it as the file.
    fn is_surely_a_file(&self, step: Step) -> bool {
        // No widespread language has a piece E.
        const FILE_E: Option<u8> = Some(4);
        let has_rival = |origins: Bitboard| {
            let pieces = origins & (self.by_color(self.turn()) - self.by_kind(PieceKind::PAWN));
            pieces.into_iter().any(|from| self.legal_step(from, step.to, None).is_some())
        };
        match (step.column, step.row) {
            (_, Some(_)) if step.is_in_capitals => true,
            (Some(column), Some(row)) => !has_rival(Bitboard::row(row) - Square::at(row, column)),
            (column, _) if column == Some(step.to.column()) => false,
            (FILE_E, _) => true,
            _ => step.is_in_capitals && !has_rival(Bitboard::FULL),
        }
    }

    fn resolve(&self, step: Step) -> Result<Move, MoveError> {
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
