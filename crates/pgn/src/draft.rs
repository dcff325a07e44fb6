//! One game, while it is being read.

use bitply_core::{Position, Reason};
use bitply_text::{decode, excerpt};

use crate::{
    Element, GameResult, PgnError, Record,
    error::Fault,
    tags,
    token::Kind,
    word::{self, Word},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Before,
    Tags,
    Moves,
    /// Comments after the result still belong to the game.
    AfterResult,
}

pub(crate) struct Draft {
    record: Record,
    pub(crate) section: Section,
    last_tag_line: u64,
    fen_line: Option<u64>,
    chess960: bool,
    variation_lines: Vec<u64>,
}

impl Draft {
    pub(crate) fn new(start: Position) -> Draft {
        let mut record = Record::untagged(start);
        record.reserve();
        Draft {
            record,
            section: Section::Before,
            last_tag_line: 0,
            fen_line: None,
            chess960: false,
            variation_lines: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, kind: Kind, bytes: &[u8], line: u64) -> Result<(), PgnError> {
        if self.section < Section::Moves && matches!(kind, Kind::Word | Kind::Open | Kind::Close) {
            self.begin_moves()?;
        }
        let taken = match kind {
            Kind::Word if word::is_number(bytes) => Ok(()),
            Kind::Word => match self.record.cursor.position().parse_move_bytes(bytes) {
                // A move that ends otherwise may have a glyph on it.
                Ok(mv) if matches!(bytes.last(), Some(b'0'..=b'9' | b'+' | b'#' | b'O')) => {
                    self.record.push_legal(Element::Move(mv))
                }
                _ => self.take_word(&decode(bytes)),
            },
            Kind::Tag { name, value } => {
                self.take_tag(&bytes[name.0..name.1], &bytes[value.0..value.1], line)
            }
            Kind::Comment { .. } => self.take_comment(&bytes[1..bytes.len() - 1]),
            Kind::LineComment => self.take_comment(&bytes[1..]),
            Kind::Open => {
                self.variation_lines.push(line);
                self.record.push_legal(Element::VariationStart)
            }
            Kind::Close => {
                self.variation_lines.pop();
                self.record.push_legal(Element::VariationEnd)
            }
            Kind::BadTag => Err(Fault::Tag(excerpt(&decode(bytes)))),
            Kind::UnclosedComment => Err(Fault::UnclosedComment),
            Kind::Oversized => Err(Fault::TooLarge),
            Kind::Blank | Kind::End => Ok(()),
        };
        taken.map_err(|fault| fault.at(line))
    }

    #[inline]
    fn take_tag(&mut self, name: &[u8], value: &[u8], line: u64) -> Result<(), Fault> {
        (self.section, self.last_tag_line) = (Section::Tags, line);
        if value.contains(&b'\\') {
            self.record.add_raw_tag(name, unescape(&decode(value)).as_bytes());
        } else {
            self.record.add_raw_tag(name, value);
        }
        if name.eq_ignore_ascii_case(b"FEN") {
            self.fen_line.get_or_insert(line);
        } else if name.eq_ignore_ascii_case(b"Variant") {
            self.chess960 |= tags::is_chess960(&decode(value))?;
        }
        Ok(())
    }

    #[inline]
    fn take_comment(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.record.add_raw_comment(text);
        Ok(())
    }

    fn begin_moves(&mut self) -> Result<(), PgnError> {
        self.section = Section::Moves;
        if self.fen_line.is_some() || self.chess960 {
            let start = tags::start(self.record.tag("FEN"), self.chess960);
            self.record.set_start(start.map_err(|fault| fault.at(self.fen_line.unwrap_or(1)))?);
        }
        Ok(())
    }

    #[inline(never)]
    fn take_word(&mut self, text: &str) -> Result<(), Fault> {
        match Word::read(text) {
            Word::Move(text, nag) => {
                let cursor = &self.record.cursor;
                let mv = cursor.position().parse_move(text).map_err(|refusal| {
                    match refusal.reason() {
                        Reason::BadNotation => Fault::Word(excerpt(text)),
                        _ => Fault::Move(
                            format!("{} {}", cursor.number(), excerpt(text).trim_matches('"')),
                            refusal,
                        ),
                    }
                })?;
                self.record.push_legal(Element::Move(mv))?;
                nag.map_or(Ok(()), |nag| self.record.push_legal(Element::Nag(nag)))
            }
            Word::Nag(nag) => self.record.push_legal(Element::Nag(nag)),
            Word::Result(_) if self.record.cursor.depth() > 0 => self.take_comment(text.as_bytes()),
            Word::Result(result) => {
                (self.record.result, self.section) = (result, Section::AfterResult);
                Ok(())
            }
            Word::Filler => Ok(()),
        }
    }

    /// Whether this tag starts another game, although no moves came between. A blank line may
    /// stand among one game's tags, but not before one that it has already.
    pub(crate) fn is_ended_by_tag(&self, name: &[u8], line: u64) -> bool {
        // The search is bounded, so that countless tags take linear time.
        let mut names = self.record.tags().take(64).map(|(name, _)| name.as_bytes());
        line > self.last_tag_line + 1 && names.any(|known| known == name)
    }

    pub(crate) fn finish(mut self) -> Result<Option<Record>, PgnError> {
        match self.section {
            Section::Before => return Ok(None),
            Section::AfterResult => return Ok(Some(self.record)),
            Section::Tags => self.begin_moves()?,
            Section::Moves => {}
        }
        if let Some(&line) = self.variation_lines.last() {
            return Err(Fault::UnclosedVariation.at(line));
        }
        self.record.result =
            self.record.tag("Result").and_then(GameResult::read).unwrap_or_default();
        Ok(Some(self.record))
    }
}

/// A backslash escapes only a quote or another backslash.
fn unescape(value: &str) -> String {
    let parts = value.split("\\\\").map(|part| part.replace("\\\"", "\""));
    parts.collect::<Vec<_>>().join("\\")
}
