//! A record as PGN.

use std::{
    borrow::Cow,
    fmt::{self, Write},
};

use bitply_core::Color;

use crate::{Element, Record, cursor::Cursor, token};

/// The standard's export format keeps lines under 80 characters. Outside it, a comment may pass that.
pub(crate) const WIDTH: usize = 79;
/// Room for the tags of a usual game, or for its movetext.
const USUAL_BYTES: usize = 4096;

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
    let mut text = String::with_capacity(USUAL_BYTES);
    for (name, value) in tags {
        write_tag(&mut text, name, value.as_ref());
        text.push('\n');
    }
    if text.is_empty() { Ok(()) } else { out.write_str(&(text + "\n")) }
}

/// Adds a tag such as `[White "Ann"]`. Its value must have no control character.
#[inline]
pub fn write_tag(text: &mut String, name: &str, value: &str) {
    text.push('[');
    *text += name;
    *text += " \"";
    if value.bytes().any(|byte| byte == b'\\' || byte == b'"') {
        *text += &value.replace('\\', "\\\\").replace('"', "\\\"");
    } else {
        *text += value;
    }
    *text += "\"]";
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
        let mut text = Words {
            text: String::with_capacity(USUAL_BYTES),
            word_start: 0,
            column: 0,
            is_export,
            is_plain: !is_export,
        };
        let mut cursor = Cursor::new(self.start().clone());
        let mut follows_move = false;
        // Unlike a `for` loop, this does not ask at each step which form the record has.
        elements.for_each(|element| {
            match element {
                Element::Move(mv) => {
                    let position = cursor.position();
                    text.start_word();
                    if position.turn() == Color::White || !follows_move {
                        text.push_number(position.fullmove_number());
                        text.text.push('.');
                        if position.turn() == Color::Black {
                            text.text += "..";
                        }
                        if is_export { text.start_word() } else { text.text.push(' ') }
                    }
                    text.text += &position.san(mv);
                    cursor.make(mv);
                }
                Element::Nag(nag) => {
                    text.word("$");
                    text.push_number(nag.into());
                }
                Element::Comment(comment) if is_export => text.wrapped_comment(comment),
                Element::Comment(comment) => text.comment(comment),
                Element::VariationStart => {
                    cursor.open_variation().expect("a record's variations are sound");
                    text.word("(");
                }
                Element::VariationEnd => {
                    cursor.close_variation().expect("a record's variations are sound");
                    text.text.push(')');
                }
            }
            follows_move = matches!(element, Element::Move(_))
                || follows_move && !is_export && matches!(element, Element::Nag(_));
        });
        text.start_word();
        write!(text.text, "{}", self.result())?;
        text.end_word();
        out.write_str(&(text.text + "\n\n"))
    }
}

/// Words, wrapped into lines.
struct Words {
    /// All that is written. The latest word follows a space, which becomes a line end if the word does not fit.
    text: String,
    /// Where the latest word starts. It is still open, since parentheses cling to it.
    word_start: usize,
    /// The width of the line before the latest word.
    column: usize,
    /// Whether a word that is longer than a line is broken.
    is_export: bool,
    /// Whether all the text is known to be ASCII, with no line end inside a word.
    is_plain: bool,
}

impl Words {
    fn latest(&self) -> &str {
        &self.text[self.word_start..]
    }

    #[inline]
    fn start_word(&mut self) {
        if self.latest() != "(" {
            self.end_word();
            if self.column > 0 {
                self.text.push(' ');
                self.word_start += 1;
            }
        }
    }

    fn word(&mut self, word: &str) {
        self.start_word();
        self.text += word;
    }

    fn push_number(&mut self, number: u32) {
        if let Ok(small @ 10..100) = u8::try_from(number) {
            self.text.push((b'0' + small / 10).into());
            self.text.push((b'0' + small % 10).into());
        } else {
            self.text += itoa::Buffer::new().format(number);
        }
    }

    /// In braces, with single spaces, and within the width.
    fn wrapped_comment(&mut self, comment: &str) {
        self.word("{");
        let words = comment.split(|symbol: char| symbol.is_whitespace() || symbol.is_control());
        for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
            // A line that starts with % is ignored, and not all programs read a broken `[%clk 1]`.
            let latest = self.latest();
            let is_in_command =
                latest.len() < WIDTH / 2 && latest.contains("[%") && !latest.ends_with(']');
            if index > 0 && (word.starts_with('%') || is_in_command) {
                self.text.push(' ');
            } else if index > 0 {
                self.start_word();
            }
            self.text += &word.replace('{', "(").replace('}', ")");
        }
        self.text.push('}');
    }

    fn comment(&mut self, comment: &str) {
        self.start_word();
        if comment.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'z')) {
            self.text.push('{');
            self.text += comment;
            return self.text.push('}');
        }
        self.is_plain = false;
        let comment = without_controls(comment);
        let start = self.text.len();
        self.text.extend(["{", &comment, "}"]);
        if token::is_one_comment(&self.text.as_bytes()[start..]) {
            return;
        }
        // The other kind of comment runs to the end of its line, whatever is in it.
        self.text.truncate(start);
        for line in comment.split('\n') {
            self.text.extend([";", line, "\n"]);
            self.end_word();
        }
    }

    #[inline]
    fn end_word(&mut self) {
        let word = self.latest();
        let is_plain = word.len() <= WIDTH
            && (self.is_plain || word.bytes().all(|byte| byte.is_ascii() && byte != b'\n'));
        let first = if is_plain { word.len() } else { width(word.split('\n').next()) };
        if self.column > 0 && !word.is_empty() {
            self.column += 1;
            if self.column + first > WIDTH {
                self.text.replace_range(self.word_start - 1..self.word_start, "\n");
                self.column = 0;
            }
        }
        self.column += first;
        if !is_plain {
            if self.is_export && first > WIDTH {
                let word = self.text.split_off(self.word_start);
                self.text += &broken(&word);
            }
            if let Some((_, last)) = self.latest().rsplit_once('\n') {
                self.column = width(Some(last));
            }
        }
        self.word_start = self.text.len();
    }
}

fn width(line: Option<&str>) -> usize {
    line.map_or(0, |line| line.chars().count())
}

/// A reader drops or changes these characters, which might uncover a tag or end a line early.
fn without_controls(comment: &str) -> Cow<'_, str> {
    if memchr::memchr3(0, 0x1a, b'\r', comment.as_bytes()).is_none() {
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
