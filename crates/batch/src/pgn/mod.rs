//! A row of arrays for each main-line move of a PGN file.
//!
//! Two stages take turns, each on all threads: some of the text is parsed into games, and then the
//! games are replayed into batches of rows.

mod fields;
mod games;

use std::collections::VecDeque;

use bitply_pgn::parallel::Parts;
pub use fields::Field;
pub use games::{BadGame, Cause, Filter, PgnOptions};
use games::{Game, Parsing, numbered};

use crate::{Array, Error, array::Column, workers::Workers};

const MOST_ROWS: usize = 1 << 20;
/// A part begins by replaying a game up to its first row, so it should hold several.
const ROWS_IN_PART: usize = 512;

/// What a [`RowReader`] has next.
pub enum Step {
    /// An array for each field.
    Batch(Vec<Array>),
    /// A game that gives no rows.
    Bad(BadGame),
    /// Some text was read, and the caller may look for an interrupt.
    Busy,
    /// The file has ended.
    End,
}

/// Reads batches of rows, in the order of the file.
pub struct RowReader {
    parts: Parts,
    options: PgnOptions,
    latin_1_line: Option<u64>,
    workers: Workers,
    columns: Vec<Column>,
    parsed: VecDeque<Result<Game, BadGame>>,
    /// The games of the next batch.
    taken: VecDeque<Game>,
    /// The rows of the first of them that earlier batches had, and the rows that are left in all.
    rows_used: usize,
    rows_left: usize,
}

impl RowReader {
    /// Reads nothing yet.
    ///
    /// # Errors
    /// An option is out of its range.
    pub fn new(parts: Parts, options: PgnOptions) -> Result<RowReader, Error> {
        if !(1..=MOST_ROWS).contains(&options.batch_size) {
            let message =
                format!("batch_size must be from 1 to {MOST_ROWS}, not {}", options.batch_size);
            return Err(Error::Argument(message));
        }
        let workers = Workers::new(options.threads)?;
        Ok(RowReader {
            columns: options.fields.iter().map(|field| field.column(options.layout)).collect(),
            parts,
            options,
            latin_1_line: None,
            workers,
            parsed: VecDeque::new(),
            taken: VecDeque::new(),
            rows_used: 0,
            rows_left: 0,
        })
    }

    /// The first line so far that was read as Latin-1.
    pub fn latin_1_line(&self) -> Option<u64> {
        self.latin_1_line
    }

    /// `is_wanted` is given the tags of each game, on any thread.
    ///
    /// # Errors
    /// The memory for a batch is refused.
    pub fn step(&mut self, is_wanted: Filter) -> Result<Step, Error> {
        while self.rows_left < self.options.batch_size {
            match self.parsed.pop_front() {
                Some(Ok(game)) => {
                    self.rows_left += game.moves.len();
                    self.taken.push_back(game);
                }
                // The rows before a game that stops the caller are not kept from it.
                Some(Err(bad))
                    if self.rows_left > 0
                        && (bad.is_read_failure() || !self.options.skips_bad_games) =>
                {
                    self.parsed.push_front(Err(bad));
                    break;
                }
                Some(Err(bad)) => return Ok(Step::Bad(bad)),
                None if self.parse_some(is_wanted) => {
                    return Ok(Step::Busy);
                }
                None if self.rows_left == 0 => return Ok(Step::End),
                None => break,
            }
        }
        self.write_batch().map(Step::Batch)
    }

    /// Returns false if the text had ended already.
    fn parse_some(&mut self, is_wanted: Filter) -> bool {
        let parts = self.parts.next_parts(&Parsing { options: &self.options, is_wanted });
        let has_parts = !parts.is_empty();
        for game in parts.into_iter().flat_map(|part| part.games) {
            self.latin_1_line = self.latin_1_line.or(game.latin_1_line);
            let game = numbered(game);
            if !game.as_ref().is_ok_and(|game| game.moves.is_empty()) {
                self.parsed.push_back(game);
            }
        }
        has_parts
    }

    fn write_batch(&mut self) -> Result<Vec<Array>, Error> {
        let options = &self.options;
        let rows = self.rows_left.min(options.batch_size);
        let mut arrays =
            self.columns.iter().map(|column| column.array(rows)).collect::<Result<Vec<_>, _>>()?;
        let mut columns: Vec<_> =
            arrays.iter_mut().map(|array| array.parts(ROWS_IN_PART)).collect();
        let games = &*self.taken.make_contiguous();
        let mut place = Place { game: 0, ply: self.rows_used };
        let parts = (0..rows).step_by(ROWS_IN_PART).map(|first| {
            let start = place;
            place = place.after(ROWS_IN_PART.min(rows - first), games);
            (start, columns.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>())
        });
        self.workers.map(parts, |(start, mut columns)| {
            fields::write_rows(options, &games[start.game..], start.ply, &mut columns);
        });
        drop(columns);
        self.taken.drain(..place.game);
        self.rows_used = place.ply;
        self.rows_left -= rows;
        Ok(arrays)
    }
}

/// A row, by the index of its game.
#[derive(Clone, Copy)]
struct Place {
    game: usize,
    ply: usize,
}

impl Place {
    fn after(mut self, rows: usize, games: &[Game]) -> Place {
        self.ply += rows;
        while let Some(ply) =
            games.get(self.game).and_then(|game| self.ply.checked_sub(game.moves.len()))
        {
            self = Place { game: self.game + 1, ply };
        }
        self
    }
}
