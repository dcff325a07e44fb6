//! A record as PGN.

use std::fmt::{self, Write};

use bitply_core::Color;

use crate::{Element, Record, cursor::Cursor, token};

/// The standard's export format keeps lines under 80 characters. Only a comment may pass that.
const WIDTH: usize = 79;

/// The text ends with a blank line, so records can be written one after another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        if self.tags().next().is_some() {
            writeln!(f)?;
        }
        let mut text = Movetext { out: f, column: 0, pending: String::new() };
        let (mut cursor, mut follows_move) = (Cursor::new(self.start().clone()), false);
        let closing = std::iter::repeat_n(Element::VariationEnd, self.cursor.depth());
        for element in self.elements().chain(closing) {
            match element {
                Element::Move(mv) => {
                    let san = cursor.position().san(mv);
                    match cursor.position().turn() {
                        Color::Black if follows_move => text.word(san)?,
                        _ => text.word(format_args!("{} {san}", cursor.number()))?,
                    }
                    cursor.make(mv);
                }
                Element::Nag(nag) => text.word(format_args!("${nag}"))?,
                Element::Comment(comment) => text.comment(comment)?,
                Element::VariationStart => {
                    cursor.open_variation().map_err(|_| fmt::Error)?;
                    text.word('(')?;
                }
                Element::VariationEnd => {
                    cursor.close_variation().map_err(|_| fmt::Error)?;
                    text.pending.push(')');
                }
            }
            follows_move = matches!(element, Element::Move(_))
                || follows_move && matches!(element, Element::Nag(_));
        }
        text.word(self.result())?;
        text.flush()?;
        text.out.write_str("\n\n")
    }
}

/// Words, wrapped into lines.
struct Movetext<W> {
    out: W,
    column: usize,
    /// The latest word, held back since parentheses cling to it.
    pending: String,
}

impl<W: Write> Movetext<W> {
    fn word(&mut self, word: impl fmt::Display) -> fmt::Result {
        if self.pending != "(" {
            self.flush()?;
        }
        write!(self.pending, "{word}")
    }

    fn comment(&mut self, comment: &str) -> fmt::Result {
        // A reader drops or changes these, which might uncover a tag or end a line early.
        let comment =
            comment.replace(['\0', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n");
        let braced = format!("{{{comment}}}");
        if token::is_one_comment(braced.as_bytes()) {
            return self.word(braced);
        }
        // The other kind of comment runs to the end of its line, whatever is in it.
        for line in comment.split('\n') {
            self.word(format_args!(";{line}\n"))?;
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> fmt::Result {
        if self.pending.is_empty() {
            return Ok(());
        }
        let width = |line: Option<&str>| line.map_or(0, |line| line.chars().count());
        let first = width(self.pending.split('\n').next());
        if self.column > 0 {
            let fits = self.column + 1 + first <= WIDTH;
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column = match self.pending.rsplit_once('\n') {
            Some((_, last)) => width(Some(last)),
            None => self.column + first,
        };
        self.out.write_str(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}
