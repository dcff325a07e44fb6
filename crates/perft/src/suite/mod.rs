//! Files of positions with known counts.
//!
//! The dialects are told apart line by line: `FEN ;D1 20 ;D2 400`, `FEN,20,400`, `NAME,FEN,20,400`,
//! blocks of `id NAME`, `epd FEN` and `perft 1 20` lines, and tables with a header. A file may also be JSON.
//! `docs/cli.md` has all that is accepted.
//!
//! ```
//! use bitply_perft::{perft, suite::Suite};
//!
//! for known in Suite::new("k7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 9".as_bytes()) {
//!     let known = known?;
//!     assert_eq!(perft(known.position(), known.depth())?, known.nodes());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod count;
mod entry;
mod json;
mod line;
mod ready;
mod table;

use std::io::{self, Read};

use bitply_text::{Lines, Normalized, TOO_LONG, excerpt};
pub use entry::{KnownCount, SuiteError};
use json::Objects;
use line::Line;
use ready::Ready;
use table::Table;

/// The most lines that a row's quoted cells may span.
const MAX_ROW_LINES: usize = 100;

enum Format {
    Unknown,
    Lines,
    Json(Objects),
}

/// Streams the counts of a suite. After a bad line it goes on with the next; after a failure of the
/// input itself, a line past 1 MiB or broken JSON, it ends.
pub struct Suite<R> {
    input: Lines<Normalized<R>>,
    has_ended: bool,
    format: Format,
    line: u64,
    /// A line that was read too early. `line` is its number.
    held: Option<String>,
    announced_separator: Option<char>,
    table: Option<Table>,
    /// A header that names no depths, but has columns before the FEN's, such as `name,fen,counts`.
    names: Option<Table>,
    ready: Ready,
}

impl<R: Read> Suite<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, with any line ends. Names and comments may be
    /// in any code page.
    pub fn new(input: R) -> Suite<R> {
        Suite {
            input: Lines::new(Normalized::new(input)),
            has_ended: false,
            format: Format::Unknown,
            line: 0,
            held: None,
            announced_separator: None,
            table: None,
            names: None,
            ready: Ready::default(),
        }
    }

    /// Sets whether every FEN is read as Chess960.
    #[must_use]
    pub fn chess960(mut self, chess960: bool) -> Suite<R> {
        self.ready.chess960 = chess960;
        self
    }

    /// Gives a header, such as `fen,depth,nodes`, to a table that has none.
    ///
    /// # Errors
    ///
    /// The header names no FEN or no counts. The error's line is 0.
    pub fn columns(self, header: &str) -> Result<Suite<R>, SuiteError> {
        let table = Table::headed_by(header, None).filter(Table::has_counts).ok_or_else(|| {
            let header = excerpt(header);
            SuiteError::new(
                0,
                format!("{header} is no header such as fen,depth,nodes or fen,d1,d2"),
            )
        })?;
        Ok(Suite { table: Some(table.with_any_separator()), ..self })
    }

    fn advance(&mut self) -> io::Result<()> {
        match &mut self.format {
            Format::Unknown => {
                let mut objects = Objects::default();
                let first = self.input.skip_blanks(&mut objects.lines);
                self.line = objects.lines + u64::from(first.is_err());
                let is_json = matches!(first?, Some(b'[' | b'{'))
                    && starts_like_json(self.input.rest().buffer());
                self.format = if is_json { Format::Json(objects) } else { Format::Lines };
            }
            Format::Json(objects) => {
                let object = objects.next(&mut self.input);
                self.line = objects.lines + 1;
                match object? {
                    Some(object) => self.ready.take_row(object.row, object.line, object.chess960),
                    None => self.has_ended = true,
                }
            }
            Format::Lines => match self.next_line()? {
                Some(text) => self.take_line(text)?,
                None => self.ready.end_block(),
            },
        }
        Ok(())
    }

    fn next_line(&mut self) -> io::Result<Option<String>> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        self.line += 1;
        match self.input.next_line()? {
            Some(bitply_text::Line::Text(bytes)) => {
                // Outside names and comments, such a byte is a spreadsheet's no-break space.
                Ok(Some(String::from_utf8_lossy(bytes).replace(char::REPLACEMENT_CHARACTER, " ")))
            }
            // It may never end, so it is not skipped.
            Some(bitply_text::Line::TooLong) => Err(io::Error::other(TOO_LONG)),
            None => {
                self.has_ended = true;
                Ok(None)
            }
        }
    }

    fn take_line(&mut self, mut text: String) -> io::Result<()> {
        let line = self.line;
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ ..0x80] =
            *text.trim_matches(['"', ' ']).as_bytes()
        {
            self.announced_separator = Some(separator.into());
            return Ok(());
        }
        if let Some(table) = Table::headed_by(&text, self.announced_separator) {
            (self.table, self.names) = match table.has_counts() {
                true => (Some(table), None),
                false => (None, Some(table).filter(|table| table.fen_column() > 0)),
            };
            return Ok(());
        }
        if !line::is_blank(&text) && !self.complete_row(&mut text)? {
            self.ready.refuse(line, "a quoted cell that starts in this row is never closed");
        } else if let Some(row) = self.table.as_ref().and_then(|table| table.read(&text)) {
            self.ready.take_row(row, line, false);
        } else if let Some(row) = self.named_row(&text) {
            self.take_free_line(row, line);
        } else if !line::is_blank(&text) {
            self.take_free_line(text.trim(), line);
        }
        Ok(())
    }

    /// The FEN and the counts of a row that starts with a name, where no header gives the depths.
    fn named_row<'a>(&self, text: &'a str) -> Option<&'a str> {
        table::without_names(text, self.names.as_ref().map_or(0, Table::fen_column))
            .filter(|_| self.table.is_none())
            .map(str::trim)
    }

    /// Adds the lines that a quoted cell goes on in, and tells whether it ends. It never takes a
    /// second FEN, so that a stray quote cannot swallow the rows after it.
    fn complete_row(&mut self, text: &mut String) -> io::Result<bool> {
        for _ in 0..MAX_ROW_LINES {
            if !self.table.iter().chain(&self.names).any(|table| table.is_unfinished(text)) {
                return Ok(true);
            }
            match self.next_line()? {
                Some(more) if !line::has_fen(&more) || !line::has_fen(text) => {
                    *text += &format!("\n{more}")
                }
                next => {
                    self.held = next;
                    break;
                }
            }
        }
        Ok(false)
    }

    fn take_free_line(&mut self, text: &str, line: u64) {
        match Line::read(text) {
            Err(_)
                if self.table.is_some()
                    && !text.split(line::SEPARATORS).take(1).any(line::has_fen) =>
            {
                self.ready.refuse(line, "the row has no FEN in the column that the header names");
            }
            Err(message) => {
                let is_unlabelled = self.table.is_none() && line::has_unlabelled_columns(text);
                self.ready
                    .entries
                    .push_back(Err(SuiteError { is_unlabelled, ..SuiteError::new(line, message) }));
            }
            Ok(read) => self.ready.take_line(read, line),
        }
    }
}

/// A title may also stand in brackets.
fn starts_like_json(start: &[u8]) -> bool {
    !start[1..].trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
}

impl<R: Read> Iterator for Suite<R> {
    type Item = Result<KnownCount, SuiteError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.entries.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = true;
                self.ready.refuse(self.line, format!("{error}; nothing after it was read"));
            }
        }
        self.ready.entries.pop_front()
    }
}
