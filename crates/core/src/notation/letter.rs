//! A first letter that may be a piece or a file: `b` in `bxc3`, and `B` in `BXC3` or `B1D2`.
//!
//! Where the spelling favours one reading and a piece stands ready for it, that reading holds even
//! if the move is illegal. Otherwise a pinned pawn's `bxc5` would move a bishop.

use super::spelling::Step;
use crate::{
    Bitboard, Move, MoveError, PieceKind, PieceSet, Position, Reason, Square, attacks,
    refusal::Cause, square::column_of,
};

const FILE_B: u8 = 1;

type Outcome = Result<Move, MoveError>;

impl<S: PieceSet> Position<S> {
    /// The move that a step means, whether its first letter is a piece or a file.
    pub(super) fn resolve_letter(&self, step: Step) -> Outcome {
        if let Step { kind: None, column: Some(FILE_B), row: None, .. } = step {
            return self.resolve_small_b(step);
        }
        let as_file = step.kind.filter(|_| step.column.is_none()).and_then(|kind| {
            Some(Step { kind: None, column: Some(column_of(kind.letter())?), ..step })
        });
        if step.kind.is_some_and(|kind| S::definition(kind).is_none()) {
            let as_file = as_file.filter(|&as_file| self.is_surely_a_file(as_file));
            return self.resolve(as_file.ok_or(Cause::BadNotation)?);
        }
        match (as_file, step.row, step.is_in_capitals) {
            (Some(squares), Some(_), true) => self.resolve_capital_squares(step, squares),
            (Some(squares), Some(_), false) => self.resolve_in_order(step, squares),
            (Some(pawn), None, true) if pawn.column != Some(step.to.column()) => {
                self.resolve_capital_capture(step, pawn)
            }
            // `Bxc3` is never the pawn's capture: it is more likely a mistaken bishop move.
            _ => self.resolve(step),
        }
    }

    /// `bxc5` is the pawn's capture, and `bf4` or `bb6` is a bishop's move typed in lower case.
    fn resolve_small_b(&self, pawn: Step) -> Outcome {
        let bishop = Step { kind: Some(PieceKind::BISHOP), column: None, ..pawn };
        let (us, to) = (self.turn(), pawn.to);
        let pawns =
            self.by_piece(PieceKind::PAWN.of(us)) & Bitboard::file_of(Square::at(0, FILE_B));
        let is_capture = pawn.has_capture_sign || self.skipped_square() == Some(to);
        if is_capture && attacks::pawn(!us, to).meets(pawns) {
            // This covers an en passant capture that is illegal, or that comes too late.
            self.resolve(pawn)
        } else if to.column() == FILE_B && pawn.promotion.is_none() {
            self.resolve_in_order(bishop, pawn)
        } else {
            self.resolve_in_order(pawn, bishop)
        }
    }

    /// `BXC3` is the bishop's capture or the pawn's, whichever is legal.
    fn resolve_capital_capture(&self, piece: Step, pawn: Step) -> Outcome {
        if pawn.promotion.is_some() {
            return self.resolve(pawn);
        }
        let fits_sign = |mv: Move| mv.is_capture() == piece.has_capture_sign;
        match (self.resolve(piece), self.resolve(pawn)) {
            // The pawn takes en passant, so the `X` or its absence tells the two moves apart.
            (Ok(one), Ok(other)) if fits_sign(one) != fits_sign(other) => {
                Ok(if fits_sign(one) { one } else { other })
            }
            (one, other) => self.only_legal(one, other),
        }
    }

    /// `B1D2` is a pair of squares, unless SAN needs the rank to tell two bishops apart.
    fn resolve_capital_squares(&self, piece: Step, squares: Step) -> Outcome {
        match self.resolve(piece) {
            Ok(mv) if !self.rivals(mv).is_empty() => self.only_legal(Ok(mv), self.resolve(squares)),
            _ => self.resolve_in_order(squares, piece),
        }
    }

    /// The second reading counts only if no piece fits the first.
    fn resolve_in_order(&self, first: Step, second: Step) -> Outcome {
        match self.resolve(first) {
            Err(refusal) if !has_mover(refusal) => {
                self.resolve(second).map_err(|other| if has_mover(other) { other } else { refusal })
            }
            outcome => outcome,
        }
    }

    /// Chooses between two readings that are equally likely.
    fn only_legal(&self, one: Outcome, other: Outcome) -> Outcome {
        match (one, other) {
            (Ok(one), Ok(other)) if one != other => {
                let [piece, rival] = [one, other].map(|mv| self.placed(mv.from()));
                Err(Cause::AmbiguousLetter(piece, rival, one.to()).into())
            }
            (Err(refusal), _) if refusal.reason() == Reason::Ambiguous => Err(refusal),
            (Ok(mv), _) | (_, Ok(mv)) => Ok(mv),
            (Err(one), Err(other)) => {
                Err(if has_mover(other) && !has_mover(one) { other } else { one })
            }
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
}

/// Whether the refused move has a piece that reaches the target, and fails only on a later test.
fn has_mover(refusal: MoveError) -> bool {
    refusal.reason() as u8 >= Reason::KingInCheck as u8
}
