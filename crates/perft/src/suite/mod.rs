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
mod input;
mod json;
mod line;
mod ready;
mod rules;
mod table;

use std::io::{self, Read};

use bitply_core::Variant;
use bitply_text::excerpt;
pub use entry::{KnownCount, SuiteError};
use input::{Cells, Input};
use json::Objects;
use line::{Line, Row};
use ready::Ready;
#[doc(hidden)]
pub use rules::ruleset_of_epd;
use table::Table;

enum Format {
    Unknown,
    Lines,
    Json(Objects),
}

/// Streams the counts of a suite. After a bad line it goes on with the next; after a failure of the
/// input itself, a line past 1 MiB or broken JSON, it ends.
pub struct Suite<R> {
    input: Input<R>,
    has_ended: bool,
    format: Format,
    announced_separator: Option<char>,
    table: Option<Table>,
    /// A header that names no depths, but has columns of rules or before the FEN's, such as `name,fen,counts`.
    names: Option<Table>,
    ready: Ready,
}

impl<R: Read> Suite<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, with any line ends. Names and comments may be
    /// in any code page.
    pub fn new(input: R) -> Suite<R> {
        Suite {
            input: Input::new(input),
            has_ended: false,
            format: Format::Unknown,
            announced_separator: None,
            table: None,
            names: None,
            ready: Ready::default(),
        }
    }

    /// Sets whether every FEN is read as Chess960.
    #[must_use]
    pub fn chess960(mut self, chess960: bool) -> Suite<R> {
        self.ready.rules = self.ready.rules.with_chess960(chess960);
        self
    }

    /// Sets the variant that the positions belong to. A row may name its own.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Suite<R> {
        self.ready.rules = self.ready.rules.with_variant(variant);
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
        let feed = self.input.feed();
        match &mut self.format {
            Format::Unknown => {
                let mut objects = Objects::default();
                let first = feed.lines.skip_blanks(&mut objects.lines);
                feed.line = objects.lines + u64::from(first.is_err());
                let is_json = matches!(first?, Some(b'[' | b'{'))
                    && starts_like_json(feed.lines.rest().buffer());
                self.format = if is_json { Format::Json(objects) } else { Format::Lines };
            }
            Format::Json(objects) => {
                let object = objects.next(&mut feed.lines);
                feed.line = objects.lines + 1;
                match object? {
                    Some(object) => self.ready.take_row(object.row, object.line),
                    None => self.has_ended = true,
                }
            }
            Format::Lines => match (feed.next_line()?, feed.line) {
                (Some(text), line) => self.take_line(text, line)?,
                (None, _) => {
                    self.has_ended = true;
                    self.ready.end_block();
                }
            },
        }
        Ok(())
    }

    fn take_line(&mut self, text: String, line: u64) -> io::Result<()> {
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ ..0x80] =
            *text.trim_matches(['"', ' ']).as_bytes()
        {
            self.announced_separator = Some(separator.into());
            return Ok(());
        }
        if let Some(table) = Table::headed_by(&text, self.announced_separator) {
            (self.table, self.names) = match table.has_counts() {
                true => (Some(table), None),
                false => {
                    (None, Some(table).filter(|table| table.fen_column() > 0 || table.has_rules()))
                }
            };
            return Ok(());
        }
        let header = self.table.as_mut().or(self.names.as_mut());
        let Some(separator) = header.and_then(|header| header.separator(&text)) else {
            self.take_other_line(&text, line);
            return Ok(());
        };
        match self.input.row(text, separator)? {
            None => {
                self.ready.refuse(line, "a quoted cell that starts in this row is never closed")
            }
            Some(Cells { cells, text }) => {
                if let Some(row) = self.table.as_ref().and_then(|table| table.read(&cells)) {
                    self.ready.take_row(row, line);
                } else if let Some((rules, cells)) =
                    self.names.as_ref().and_then(|names| names.without_rules(&cells))
                {
                    let row = rules
                        .and_then(|rules| Ok(Row { rules, ..line::read_row(&cells.join(";"))? }));
                    self.ready.take_row(row, line);
                } else {
                    self.take_other_line(&text, line);
                }
            }
        }
        Ok(())
    }

    /// A line for which no header gives the depths. It may start with a name.
    fn take_other_line(&mut self, text: &str, line: u64) {
        let named = self.names.as_ref().map_or(0, Table::fen_column);
        match table::without_names(text, named).filter(|_| self.table.is_none()) {
            Some(row) => self.take_free_line(row.trim(), line),
            None if line::is_blank(text) => {}
            None => self.take_free_line(text.trim(), line),
        }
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
                self.ready
                    .refuse(self.input.feed().line, format!("{error}; nothing after it was read"));
            }
        }
        self.ready.entries.pop_front()
    }
}
