//! A game while it is being read. The reader feeds it tokens, and it becomes a [`Record`] at the end.

mod runs;
mod words;

use std::{borrow::Cow, sync::Arc};

use bitply_core::{Position, Variant};
use bitply_text::excerpt;

use crate::{
    Element, PgnError, Record, Warning,
    cursor::Cursor,
    error::Fault,
    filter::Test,
    latin_1::decode,
    letters::Letters,
    record::Movetext,
    start,
    tags::{CHESS960, Castling, Rules},
    token::Kind,
    warning::Flaw,
};

const MAX_WARNINGS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Before,
    Tags,
    Moves,
    /// Comments after the result still belong to the game.
    AfterResult,
}

/// How games are to be read.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) letters: Option<Letters>,
    /// For the games that name none.
    pub(crate) variant: Variant,
    pub(crate) is_strict: bool,
    pub(crate) is_lenient: bool,
    /// Whether bitply itself wrote the text. The limit on a game's size then does not apply.
    pub(crate) is_trusted: bool,
    pub(crate) filter: Option<Arc<dyn Test>>,
    /// The index and the count: only the games whose number from 0 leaves that remainder are read.
    pub(crate) shard: Option<(u64, u64)>,
}

/// The kind of the last token that was not a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastToken {
    Other,
    MoveNumber,
    /// `1.`, which may start another game.
    FirstMoveNumber,
    /// A word that can be a move or a glyph, but also equals the `Result` tag. For example, `0-0` is
    /// castling or a double forfeit. We play it, and take it back if the game ends here.
    PossibleResult,
}

pub(crate) struct Draft<'a> {
    settings: &'a Settings,
    /// The tags, the result and the warnings. The start position and the moves are added when the game ends.
    pub(crate) record: Record,
    start: Position,
    movetext: Movetext,
    pub(crate) section: Section,
    pub(crate) latin_1_line: Option<u64>,
    last_token: LastToken,
    last_tag_line: u64,
    /// The line of the last move, or of the result.
    last_word_line: u64,
    fen_line: Option<u64>,
    rules: Rules,
    /// The error for an unknown `Variant` tag. It is held back until the moves begin, because the
    /// caller's filter may skip this game by its tags.
    unknown_variant: Option<PgnError>,
    /// The line of the `(` of each open variation, skipped ones included.
    variation_lines: Vec<u64>,
    /// How many of the open variations a lenient reader is skipping.
    skipped_depth: usize,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(start: Position, settings: &'a Settings) -> Draft<'a> {
        Draft {
            settings,
            record: Record::untagged(start.clone()),
            movetext: Movetext::with_usual_room(start.clone()),
            start,
            section: Section::Before,
            latin_1_line: None,
            last_token: LastToken::Other,
            last_tag_line: 0,
            last_word_line: 0,
            fen_line: None,
            rules: Rules::default(),
            unknown_variant: None,
            variation_lines: Vec::new(),
            skipped_depth: 0,
        }
    }

    pub(crate) fn has_tags(&self) -> bool {
        self.last_tag_line > 0
    }

    pub(crate) fn depth(&self) -> usize {
        self.movetext.cursor.depth() + self.skipped_depth
    }

    #[inline(always)]
    pub(crate) fn is_first_of_movetext(&self, kind: Kind) -> bool {
        self.section < Section::Moves && matches!(kind, Kind::Word | Kind::Open | Kind::Close)
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, kind: Kind, bytes: &[u8], line: u64) -> Result<(), PgnError> {
        if self.is_first_of_movetext(kind) {
            self.begin_moves()?;
        }
        let taken = match kind {
            Kind::UnclosedComment => Err(Fault::UnclosedComment),
            Kind::Oversized => Err(Fault::TooLarge),
            _ if self.skipped_depth > 0 => {
                self.skip(kind);
                Ok(())
            }
            Kind::Word => self.take_word(bytes, line),
            Kind::Tag { name, value, .. } => {
                self.take_tag(&bytes[name.0..name.1], &bytes[value.0..value.1], line)
            }
            Kind::Comment { .. } => self.take_comment(&bytes[1..bytes.len() - 1], line),
            Kind::LineComment => self.take_comment(&bytes[1..], line),
            Kind::Open => {
                self.last_token = LastToken::Other;
                self.variation_lines.push(line);
                self.movetext.push_legal(Element::VariationStart)
            }
            Kind::Close => {
                self.last_token = LastToken::Other;
                self.variation_lines.pop();
                self.movetext.push_legal(Element::VariationEnd)
            }
            Kind::BadTag => Err(Fault::Tag(excerpt(&decode(bytes)))),
            Kind::Blank | Kind::End => Ok(()),
        };
        taken.or_else(|fault| self.recover(fault, kind, line))
    }

    /// Handles an error in a token. Inside a variation, a lenient reader warns and skips the rest of
    /// that variation. Any other error fails the game.
    #[cold]
    fn recover(&mut self, fault: Fault, kind: Kind, line: u64) -> Result<(), PgnError> {
        let is_in_variation = kind == Kind::Open || kind == Kind::Word && self.depth() > 0;
        if !self.settings.is_lenient || !is_in_variation {
            return Err(fault.at(line));
        }
        if kind == Kind::Word {
            self.movetext.cut_variation().map_err(|fault| fault.at(line))?;
        }
        self.skipped_depth = 1;
        self.warn(Flaw::BadVariation(fault.to_string()), line);
        Ok(())
    }

    #[cold]
    fn skip(&mut self, kind: Kind) {
        self.skipped_depth += usize::from(kind == Kind::Open);
        self.skipped_depth -= usize::from(kind == Kind::Close);
        if self.skipped_depth == 0 {
            self.variation_lines.pop();
        }
    }

    #[inline]
    fn take_tag(&mut self, name: &[u8], value: &[u8], line: u64) -> Result<(), Fault> {
        let mut utf8 = self.decode_and_warn(value, line);
        if value.contains(&b'\\') {
            utf8 = unescape(&decode(value)).into_bytes().into();
        }
        self.add_tag(name, &utf8, line);
        Ok(())
    }

    #[inline(always)]
    fn add_tag(&mut self, name: &[u8], value: &[u8], line: u64) {
        self.section = Section::Tags;
        self.last_tag_line = line;
        self.record.tags.add_utf8(name, value);
        if name.eq_ignore_ascii_case(b"FEN") {
            self.fen_line.get_or_insert(line);
        } else if name.eq_ignore_ascii_case(b"Variant") {
            match self.rules.with_tag(&decode(value)) {
                Ok(rules) => self.rules = rules,
                Err(fault) => self.unknown_variant = Some(fault.at(line)),
            }
        }
    }

    #[inline]
    fn take_comment(&mut self, text: &[u8], line: u64) -> Result<(), Fault> {
        let utf8 = self.decode_and_warn(text, line);
        self.movetext.add_utf8_comment(&utf8);
        Ok(())
    }

    #[inline(always)]
    fn decode_and_warn<'b>(&mut self, text: &'b [u8], line: u64) -> Cow<'b, [u8]> {
        if text.is_ascii() || str::from_utf8(text).is_ok() {
            return text.into();
        }
        self.latin_1_line.get_or_insert(line);
        decode(text).into_owned().into_bytes().into()
    }

    fn begin_moves(&mut self) -> Result<(), PgnError> {
        self.section = Section::Moves;
        if let Some(refusal) = self.unknown_variant.take() {
            return Err(refusal);
        }
        let names_none =
            || self.record.tag("Variant").is_none_or(|name| !name.contains(char::is_alphanumeric));
        if self.settings.variant != Variant::Chess && names_none() {
            self.rules.variant = self.settings.variant;
            // Written back, the game must say what it is.
            self.record.tags.put("Variant", self.rules.variant.title());
        }
        let Rules { variant, castling, needs_fen } = self.rules;
        if self.fen_line.is_some()
            || needs_fen
            || castling == Castling::Chess960
            || variant != Variant::Chess
        {
            let line = self.fen_line.unwrap_or(self.last_tag_line.max(1));
            let rules = self.rules.with_chess960_tag(self.record.tag(CHESS960));
            let (start, repair) =
                start::read(self.record.tag("FEN"), rules).map_err(|fault| fault.at(line))?;
            self.movetext.cursor = Cursor::new(start.clone());
            self.start = start;
            repair.into_iter().for_each(|flaw| self.warn(flaw, line));
        }
        Ok(())
    }

    fn warn(&mut self, flaw: Flaw, line: u64) {
        warn(&mut self.record, flaw, line);
    }

    /// Whether this tag starts a new game, although the current game has no moves. It does if it follows
    /// a blank line and repeats a tag of the current game, such as a second `Event`.
    pub(crate) fn is_ended_by_tag(&self, name: &[u8], line: u64) -> bool {
        // Only the first 64 tags are searched, so that a game with very many tags still takes linear time.
        let mut names = self.record.tags().take(64).map(|(name, _)| name.as_bytes());
        line > self.last_tag_line + 1 && names.any(|known| known == name)
    }

    fn last_line(&self) -> u64 {
        self.last_word_line.max(self.last_tag_line)
    }

    pub(crate) fn finish(mut self, ends_file: bool) -> Result<Option<Record>, PgnError> {
        if self.section == Section::Before {
            return Ok(None);
        }
        self.end_moves(ends_file).map_err(|error| error.with_tags(&self.record))?;
        let line = self.last_line();
        let Draft { mut record, start, movetext, settings, .. } = self;
        record.set_moves(start, movetext);
        if let Some(status) = record.contradiction() {
            let flaw = Flaw::BoardContradicts(record.result, status);
            warn(&mut record, flaw, line);
        }
        match record.warnings.first() {
            Some(Warning { line, flaw }) if settings.is_strict => {
                Err(Fault::Strict(flaw.clone()).at(*line).with_tags(&record))
            }
            _ => Ok(Some(record)),
        }
    }

    fn end_moves(&mut self, ends_file: bool) -> Result<(), PgnError> {
        if self.section == Section::Tags {
            self.begin_moves()?;
        }
        if self.section == Section::Moves {
            if let Some(&line) = self.variation_lines.last() {
                return Err(Fault::UnclosedVariation.at(line));
            }
            if self.last_token == LastToken::PossibleResult {
                self.movetext.take_back();
            } else if ends_file {
                self.warn_if_cut_short();
            }
            self.take_result_of_tag();
        }
        Ok(())
    }
}

fn warn(record: &mut Record, flaw: Flaw, line: u64) {
    if record.warnings.len() < MAX_WARNINGS {
        record.warnings.push(Warning { line, flaw });
    }
}

/// A backslash escapes only a quote or another backslash.
fn unescape(value: &str) -> String {
    let mut plain = String::new();
    let mut symbols = value.chars().peekable();
    while let Some(symbol) = symbols.next() {
        plain.push(
            symbols.next_if(|next| symbol == '\\' && matches!(next, '\\' | '"')).unwrap_or(symbol),
        );
    }
    plain
}
