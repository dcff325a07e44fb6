//! Whether a game's main line reaches a position, or some material.

use bitply_core::{Bitboard, Color, PieceKind, Position, Ruleset, Setup, Square, Variant};

use crate::Record;

/// Whether some position of the main line passes a test that needs so many pieces on the board.
#[inline]
fn reaches(record: &Record, pieces: usize, test: impl Fn(&Position) -> bool) -> bool {
    // Without drops, the number of pieces only falls.
    let has_drops = record.variant() == Variant::Crazyhouse;
    if !has_drops && record.end().occupied().len() > pieces {
        return false;
    }
    let mut position = record.start().clone();
    let mut moves = record.main_line();
    while !test(&position) {
        let Some(mv) = moves.next() else { return false };
        position.make(mv);
        if mv.is_capture() && !has_drops && position.occupied().len() < pieces {
            return false;
        }
    }
    true
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// The position in each variant that can have it.
    Whole(Vec<Position>),
    /// The pieces, and the side to move if it was given.
    Board(Setup, Option<Color>),
}

impl Target {
    pub(super) fn read(text: &str) -> Result<Target, String> {
        let fields = text.split_whitespace().count();
        if let Some(setup) = Setup::from_fen(text).ok().filter(|_| fields <= 2) {
            let turn = (fields == 2).then(|| setup.turn());
            return Ok(Target::Board(setup, turn));
        }
        let read = |variant, chess960| Ruleset::new(variant, chess960).read_position(text);
        let positions: Vec<_> = Variant::ALL
            .iter()
            .filter_map(|&variant| read(variant, false).or_else(|_| read(variant, true)).ok())
            .collect();
        // Antichess can have nearly any board. So a FEN that only it accepts, and that has castling
        // rights, is taken for a mistake.
        let is_mistake = |position: &Position| {
            position.variant() == Variant::Antichess
                && Setup::from_fen(text).is_ok_and(|setup| !setup.castling_rooks().is_empty())
        };
        match read(Variant::Chess, false) {
            Err(error) if positions.iter().all(is_mistake) => Err(error.to_string()),
            _ => Ok(Target::Whole(positions)),
        }
    }

    pub(super) fn is_reached(&self, record: &Record) -> bool {
        match self {
            Target::Whole(positions) => {
                let found = positions.iter().find(|target| target.variant() == record.variant());
                found.is_some_and(|target| {
                    let occupied = target.occupied();
                    reaches(record, occupied.len(), |position| {
                        position.occupied() == occupied && position.repeats(target)
                    })
                })
            }
            Target::Board(setup, turn) => {
                let squares = Square::ALL.into_iter();
                let occupied: Bitboard =
                    squares.filter(|&square| setup.piece_at(square).is_some()).collect();
                reaches(record, occupied.len(), |position| {
                    position.occupied() == occupied
                        && turn.is_none_or(|turn| turn == position.turn())
                        && occupied
                            .into_iter()
                            .all(|square| position.piece_at(square) == setup.piece_at(square))
                })
            }
        }
    }
}

/// For each of two sides, its number of each kind.
#[derive(Clone, Debug)]
pub(super) struct Material([[usize; 6]; 2]);

impl Material {
    pub(super) fn read(text: &str) -> Result<Material, String> {
        let (first, second) = text
            .trim()
            .split_once(['v', 'V'])
            .ok_or("it needs a v between the two sides' pieces, as in KRPvKR")?;
        let mut counts = [[0; 6]; 2];
        for (letters, counts) in [first, second].into_iter().zip(&mut counts) {
            for letter in letters.chars() {
                let count =
                    PieceKind::from_letter(letter).and_then(|kind| counts.get_mut(kind.index()));
                *count.ok_or_else(|| format!("{letter:?} is not one of K, Q, R, B, N and P"))? += 1;
            }
        }
        // Only Antichess can be without both kings, so this is more likely a slip.
        if counts.iter().all(|counts| counts[PieceKind::KING.index()] == 0) {
            return Err("it needs the kings, as in KRPvKR".into());
        }
        Ok(Material(counts))
    }

    pub(super) fn is_reached(&self, record: &Record) -> bool {
        let [first, second] = self.0;
        let pieces = first.iter().chain(&second).sum();
        reaches(record, pieces, |position| {
            let counts =
                |color| PieceKind::STANDARD.map(|kind| position.by_piece(kind.of(color)).len());
            position.occupied().len() == pieces
                && [[first, second], [second, first]].contains(&Color::ALL.map(counts))
        })
    }
}
