//! A record as PGN.

use std::{
    borrow::Cow,
    fmt::{self, Write},
};

use bitply_core::Color;

use crate::{Element, Record, cursor::Cursor, token};

/// The standard's export format keeps lines under 80 characters. Outside it, a comment may pass that.
const WIDTH: usize = 79;

/// The text ends with a blank line, so records can be written one after another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tags(f, self.tags())?;
        self.write_movetext(f, self.closed_elements(), false)
    }
}

pub(crate) fn write_tags<'a>(
    out: &mut impl Write,
    tags: impl Iterator<Item = (&'a str, impl AsRef<str>)>,
) -> fmt::Result {
    let mut has_tags = false;
    for (name, value) in tags {
        writeln!(
            out,
            "[{name} \"{}\"]",
            value.as_ref().replace('\\', "\\\\").replace('"', "\\\"")
        )?;
        has_tags = true;
    }
    if has_tags { writeln!(out) } else { Ok(()) }
}

impl Record {
    /// `is_export` fills and limits the lines as the standard asks, which loses the layout of
    /// comments. It also numbers Black's move after a glyph.
    pub(crate) fn write_movetext<'a>(
        &self,
        out: &mut impl Write,
        elements: impl Iterator<Item = Element<'a>>,
        is_export: bool,
    ) -> fmt::Result {
        let mut text = Words { out, column: 0, pending: String::new(), is_export };
        let mut cursor = Cursor::new(self.start().clone());
        let mut follows_move = false;
        for element in elements {
            match element {
                Element::Move(mv) => {
                    let san = cursor.position().san(mv);
                    match cursor.position().turn() {
                        Color::Black if follows_move => text.word(san)?,
                        _ if is_export => {
                            text.word(cursor.number()).and_then(|()| text.word(san))?
                        }
                        _ => text.word(format_args!("{} {san}", cursor.number()))?,
                    }
                    cursor.make(mv);
                }
                Element::Nag(nag) => text.word(format_args!("${nag}"))?,
                Element::Comment(comment) if is_export => text.wrapped_comment(comment)?,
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
                || follows_move && !is_export && matches!(element, Element::Nag(_));
        }
        text.word(self.result())?;
        text.flush()?;
        text.out.write_str("\n\n")
    }
}

/// Words, wrapped into lines.
struct Words<W> {
    out: W,
    column: usize,
    /// The latest word, held back since parentheses cling to it.
    pending: String,
    /// Whether a word that is longer than a line is broken.
    is_export: bool,
}

impl<W: Write> Words<W> {
    fn word(&mut self, word: impl fmt::Display) -> fmt::Result {
        if self.pending != "(" {
            self.flush()?;
        }
        write!(self.pending, "{word}")
    }

    /// In braces, with single spaces, and within the width.
    fn wrapped_comment(&mut self, comment: &str) -> fmt::Result {
        self.word('{')?;
        let words = comment.split(|symbol: char| symbol.is_whitespace() || symbol.is_control());
        for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
            // A line that starts with % is ignored, and not all programs read a broken `[%clk 1]`.
            let is_in_command = self.pending.len() < WIDTH / 2
                && self.pending.contains("[%")
                && !self.pending.ends_with(']');
            if index > 0 && (word.starts_with('%') || is_in_command) {
                self.pending.push(' ');
            } else if index > 0 {
                self.flush()?;
            }
            self.pending += &word.replace('{', "(").replace('}', ")");
        }
        self.pending.push('}');
        Ok(())
    }

    fn comment(&mut self, comment: &str) -> fmt::Result {
        let comment = without_controls(comment);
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
        if self.is_export && first > WIDTH {
            self.pending = broken(&self.pending);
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

/// A reader drops or changes these characters, which might uncover a tag or end a line early.
fn without_controls(comment: &str) -> Cow<'_, str> {
    if !comment.contains(['\0', '\u{1a}', '\r']) {
        return comment.into();
    }
    comment.replace(['\0', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Cuts any text into comments that read back exactly.
///
/// No comment in braces can hold `}`, so that is a comment of its own, which is written after a
/// semicolon. Other programs then lose only the brace. A text that looks as if it ran into the next
/// game's tags is cut into its lines.
pub(crate) fn as_written_comments(text: &str) -> Vec<String> {
    let mut comments = Vec::new();
    for piece in without_controls(text).split('}').flat_map(|piece| ["}", piece]).skip(1) {
        if token::is_one_comment(format!("{{{piece}}}").as_bytes()) {
            comments.extend((!piece.is_empty()).then(|| piece.into()));
        } else {
            comments.extend(piece.split_inclusive('\n').map(String::from));
        }
    }
    comments
}

/// The text in lines that fit the width, broken at a space where there is one.
fn broken(mut text: &str) -> String {
    let mut lines = String::new();
    loop {
        // Readers ignore a line that starts with %.
        let indent = if text.starts_with('%') { " " } else { "" };
        lines += indent;
        let Some((end, next)) = text.char_indices().nth(WIDTH - indent.len()) else {
            return lines + text;
        };
        let end = if next == ' ' { end } else { text[..end].rfind(' ').unwrap_or(end) };
        lines += &text[..end];
        lines.push('\n');
        text = text[end..].trim_start_matches(' ');
    }
}
