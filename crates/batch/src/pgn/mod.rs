//! A row of arrays for each main-line move of a PGN file.
//!
//! Two stages take turns, each on all threads: some of the text is parsed into games, and then the
//! games are replayed into batches of rows.

mod chunks;
mod fields;
mod games;

use std::collections::VecDeque;

use bitply_text::Input;
pub use fields::Field;
pub use games::{BadGame, Cause, Filter, PgnOptions};
use games::{Game, Games};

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
    games: Games,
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
    pub fn new(input: Input, options: PgnOptions) -> Result<RowReader, Error> {
        if !(1..=MOST_ROWS).contains(&options.batch_size) {
            let message =
                format!("batch_size must be from 1 to {MOST_ROWS}, not {}", options.batch_size);
            return Err(Error::Argument(message));
        }
        let (index, shards) = options.shard;
        if index >= shards {
            return Err(Error::Argument(format!(
                "shard must be (index, count) with the index below the count, not ({index}, {shards})"
            )));
        }
        let workers = Workers::new(options.threads)?;
        Ok(RowReader {
            columns: options.fields.iter().map(|field| field.column(options.layout)).collect(),
            games: Games::new(input, options, workers.threads() > 1 && shards == 1)?,
            workers,
            parsed: VecDeque::new(),
            taken: VecDeque::new(),
            rows_used: 0,
            rows_left: 0,
        })
    }

    /// The first line so far that was read as Latin-1.
    pub fn latin_1_line(&self) -> Option<u64> {
        self.games.latin_1_line
    }

    /// `is_wanted` is given the tags of each game, on any thread.
    ///
    /// # Errors
    /// The memory for a batch is refused.
    pub fn step(&mut self, is_wanted: Filter) -> Result<Step, Error> {
        while self.rows_left < self.games.options.batch_size {
            match self.parsed.pop_front() {
                Some(Ok(game)) => {
                    self.rows_left += game.moves.len();
                    self.taken.push_back(game);
                }
                // The rows before a game that stops the caller are not kept from it.
                Some(Err(bad))
                    if self.rows_left > 0
                        && (bad.is_read_failure() || !self.games.options.skips_bad_games) =>
                {
                    self.parsed.push_front(Err(bad));
                    break;
                }
                Some(Err(bad)) => return Ok(Step::Bad(bad)),
                None if self.games.parse_some(&self.workers, is_wanted, &mut self.parsed) => {
                    return Ok(Step::Busy);
                }
                None if self.rows_left == 0 => return Ok(Step::End),
                None => break,
            }
        }
        self.write_batch().map(Step::Batch)
    }

    fn write_batch(&mut self) -> Result<Vec<Array>, Error> {
        let options = &self.games.options;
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
