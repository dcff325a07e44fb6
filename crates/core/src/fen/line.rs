//! A position with moves after it, as in UCI's `position startpos moves e2e4 e7e5`.

use super::{
    error::{Fault, FenError},
    pasted::{is_padding, read_start},
    usual::usual_fen,
};
use crate::{Move, MoveError, Position, Ruleset, Variant, notation::symbols::is_blank};

/// Reads a position as [`read_position`](crate::read_position) does, and also gives the way there.
/// The result is the position before the moves, and the moves.
///
/// ```
/// let (start, mut moves) = bitply_core::read_line("position startpos moves 1. e4 e7e5", false)?;
/// assert_eq!(start.san(moves.next().unwrap()?).to_string(), "e4");
/// assert_eq!(moves.finish()?.fullmove_number(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The position before the moves cannot be read.
pub fn read_line(text: &str, chess960: bool) -> Result<(Position, LineMoves<'_>), FenError> {
    Variant::Chess.read_line(text, chess960)
}

impl Variant {
    /// [`read_line`], for this variant.
    ///
    /// # Errors
    /// The position before the moves cannot be read.
    pub fn read_line(
        self,
        text: &str,
        chess960: bool,
    ) -> Result<(Position, LineMoves<'_>), FenError> {
        Ruleset::new(self, chess960).read_line(text)
    }
}

impl Ruleset {
    /// [`read_line`], with these rules.
    ///
    /// # Errors
    /// The position before the moves cannot be read.
    pub fn read_line(self, text: &str) -> Result<(Position, LineMoves<'_>), FenError> {
        let (start, moves) = match usual_fen(text, self) {
            Some(start) => (start, ""),
            None => {
                let (start, moves) = split_at_moves(text);
                (read_start(start, self)?, moves)
            }
        };
        Ok((start.clone(), LineMoves::new(start, moves)))
    }
}

fn split_at_moves(text: &str) -> (&str, &str) {
    const WORD: &str = "moves";
    let text = text.trim_start_matches(is_padding);
    // Within an operation of EPD, it is an ordinary word.
    let command = text.split([';', '"', '“']).next().unwrap_or(text);
    match command.split(is_blank).find(|word| word.eq_ignore_ascii_case(WORD)) {
        Some(word) => {
            let (start, rest) = text.split_at(word.as_ptr().addr() - text.as_ptr().addr());
            (start, rest[WORD.len()..].trim_end_matches(is_padding))
        }
        None => (text, ""),
    }
}

/// The moves of a text such as `1. e4 e7e5, Nf3 1-0`, each read in the position that it is played in.
///
/// Move numbers, commas, `e.p.` and a result are passed over. A refused move ends the line.
#[derive(Clone, Debug)]
pub struct LineMoves<'a> {
    position: Position,
    rest: &'a str,
    played: u32,
}

impl<'a> LineMoves<'a> {
    /// The moves of a text, from a position.
    pub fn new(position: Position, text: &'a str) -> LineMoves<'a> {
        LineMoves { position, rest: text, played: 0 }
    }

    /// Plays the moves that are left, and gives the last position.
    ///
    /// # Errors
    /// One of them is refused.
    pub fn finish(mut self) -> Result<Position, LineError<'a>> {
        self.try_for_each(|mv| mv.map(drop))?;
        Ok(self.position)
    }

    fn next_text(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let word;
            (word, self.rest) = self
                .rest
                .split_once(|symbol| is_blank(symbol) || symbol == ',')
                .unwrap_or((self.rest, ""));
            let word = without_number(word);
            let bare = word.trim_end_matches(['+', '#', '!', '?']);
            if !["", "e.p.", "e.p", "ep", "1-0", "0-1", "1/2-1/2", "½-½", "*"].contains(&bare) {
                return Some(word);
            }
        }
        None
    }
}

impl<'a> Iterator for LineMoves<'a> {
    type Item = Result<Move, LineError<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.next_text()?;
        self.played = self.played.saturating_add(1);
        let found = self.position.parse_move(text);
        match found {
            Ok(mv) => _ = self.position.make(mv),
            Err(_) => self.rest = "",
        }
        Some(found.map_err(|cause| LineError { number: self.played, text, cause }))
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// A move of a line that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {text:.24}: {cause}")]
#[non_exhaustive]
pub struct LineError<'a> {
    /// Its place in the line, from 1.
    pub number: u32,
    /// The move as it was written.
    pub text: &'a str,
    /// Why it was refused.
    pub cause: MoveError,
}

impl From<LineError<'_>> for FenError {
    fn from(error: LineError<'_>) -> FenError {
        FenError(Fault::Move(error.number, error.cause))
    }
}
