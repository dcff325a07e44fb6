//! The numbered lines of a suite, and the rows that the csv crate makes of them.
//!
//! One CSV reader serves a whole table. It is given one line at a time, so it holds nothing back,
//! and a comment or a new header between two rows can be read as a plain line.

use std::io::{self, Cursor, Read};

use bitply_text::{Line, Lines, Normalized, TOO_LONG};
use csv::StringRecord;

use super::line::has_fen;

/// The most lines that a row's quoted cells may span.
const MAX_ROW_LINES: usize = 100;

pub(super) struct Input<R> {
    /// Never `None` between calls: a CSV reader must be taken apart to change its separator.
    rows: Option<csv::Reader<Feed<R>>>,
}

pub(super) struct Feed<R> {
    pub(super) lines: Lines<Normalized<R>>,
    /// The number of the last line that was read.
    pub(super) line: u64,
    /// A line that was read too early.
    held: Option<String>,
    /// The lines so far of the row that is being read.
    row: Vec<String>,
    /// What the CSV reader has still to take of the last of them.
    unread: Cursor<String>,
    separator: char,
    /// Whether the row was ended by force, within a quoted cell.
    is_cut: bool,
}

/// A row of a table, as its cells and as it was written.
pub(super) struct Cells {
    pub(super) cells: StringRecord,
    pub(super) text: String,
}

impl<R: Read> Input<R> {
    pub(super) fn new(input: R) -> Input<R> {
        let feed = Feed {
            lines: Lines::new(Normalized::new(input)),
            line: 0,
            held: None,
            row: Vec::new(),
            unread: Cursor::default(),
            separator: ',',
            is_cut: false,
        };
        Input { rows: Some(reader(feed, ',')) }
    }

    fn rows(&mut self) -> &mut csv::Reader<Feed<R>> {
        self.rows.as_mut().expect("it is put back as soon as it is taken")
    }

    pub(super) fn feed(&mut self) -> &mut Feed<R> {
        self.rows().get_mut()
    }

    /// The row that starts with this line, which is not empty. `None` if a quoted cell never ends.
    pub(super) fn row(&mut self, first: String, separator: char) -> io::Result<Option<Cells>> {
        if std::mem::take(&mut self.feed().is_cut) || separator != self.feed().separator {
            self.rows = self.rows.take().map(|rows| reader(rows.into_inner(), separator));
            self.feed().separator = separator;
        }
        self.feed().row.clear();
        self.feed().push(first);
        let mut cells = StringRecord::new();
        self.rows().read_record(&mut cells)?;
        let feed = self.feed();
        Ok((!feed.is_cut).then(|| Cells { cells, text: feed.row.join("\n") }))
    }
}

impl<R: Read> Feed<R> {
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        self.line += 1;
        match self.lines.next_line()? {
            // Outside names and comments, a byte that is not UTF-8 is a spreadsheet's no-break space.
            Some(Line::Text(bytes)) => {
                Ok(Some(String::from_utf8_lossy(bytes).replace(char::REPLACEMENT_CHARACTER, " ")))
            }
            // It may never end, so it is not skipped.
            Some(Line::TooLong) => Err(io::Error::other(TOO_LONG)),
            None => Ok(None),
        }
    }

    fn push(&mut self, line: String) {
        self.unread = Cursor::new(without_space_before_quotes(&line, self.separator) + "\n");
        self.row.push(line);
    }
}

/// The CSV reader asks for a second line only within a quoted cell. A row never gets a second FEN,
/// so that a stray quote cannot swallow the rows after it.
impl<R: Read> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 && !self.is_cut {
            let next = self.next_line()?;
            let is_second_fen =
                |more: &str| has_fen(more) && self.row.iter().any(|line| has_fen(line));
            match next {
                Some(more) if self.row.len() < MAX_ROW_LINES && !is_second_fen(&more) => {
                    self.push(more)
                }
                next => (self.held, self.is_cut) = (next, true),
            }
        }
        self.unread.read(buffer)
    }
}

/// Splits a single line, to see whether a separator suits it.
pub(super) fn split(line: &str, separator: char) -> StringRecord {
    let line = without_space_before_quotes(line, separator);
    let record = reader(line.as_bytes(), separator).into_records().next();
    record.and_then(Result::ok).unwrap_or_default()
}

/// CSV has no space before an opening quote, but people type one.
fn without_space_before_quotes(line: &str, separator: char) -> String {
    line.replace(&format!("{separator} \""), &format!("{separator}\""))
}

fn reader<R: Read>(input: R, separator: char) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    builder.from_reader(input)
}
