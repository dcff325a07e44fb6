use std::fmt;

use bitply_core::{Move, Position};
use bitply_text::excerpt;

use crate::{GameResult, PgnError, Warning, cursor::Cursor, error::Fault, tags};

/// One piece of a game's movetext. A [`Record`] lists them flat, in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element<'a> {
    /// A move in the line that is open. It may be a null move.
    Move(Move),
    /// A numeric annotation glyph. `!`, `?!`, `+-` and the like are read as their numbers.
    Nag(u8),
    /// A comment's text, exactly as it stood.
    Comment(&'a str),
    /// Opens a line that replaces the last move.
    VariationStart,
    /// Goes back to the line that the variation interrupted.
    VariationEnd,
}

/// An element as it is kept. All text shares one string, so a game takes few allocations.
#[derive(Clone)]
enum Stored {
    Move(Move),
    Nag(u8),
    Comment(Span),
    VariationStart,
    VariationEnd,
}

/// Where a piece of text starts. It runs to [`END`], which keeps every element at eight bytes.
type Span = u32;
/// No UTF-8 has this byte.
const END: u8 = 0xff;

/// One game of PGN: tags, moves, annotations and variations, all legal. It displays as PGN.
///
/// ```
/// use bitply_core::Position;
/// use bitply_pgn::{Element, Record};
///
/// let mut record = Record::new(Position::startpos());
/// record.set_tag("Event", "The \"Blitz\" Cup")?;
/// record.push(Element::Move(record.end().parse_move("e4")?))?;
/// record.push(Element::Comment("best by test"))?;
/// assert!(record.to_string().ends_with("1. e4 {best by test} *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record {
    /// Each span of it is UTF-8. Bytes are quicker to add, and most text is never looked at.
    text: Vec<u8>,
    tags: Vec<[Span; 2]>,
    elements: Vec<Stored>,
    start: Position,
    pub(crate) cursor: Cursor,
    pub(crate) result: GameResult,
    pub(crate) warnings: Vec<Warning>,
}

impl Record {
    /// A game with no moves. It has the seven usual tags, and those that its start calls for.
    pub fn new(start: Position) -> Record {
        let mut record = Record::untagged(start.clone());
        tags::ROSTER.into_iter().for_each(|(name, value)| record.add_tag(name, value));
        tags::describing(&start).for_each(|(name, value)| record.add_tag(name, &value));
        record
    }

    /// Each tag's name and value, in their order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|&[name, value]| (self.text(name), self.text(value)))
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tag_index(name).map(|index| self.text(self.tags[index][1]))
    }

    /// Changes or adds a tag. PGN cannot hold control characters there, so they become spaces.
    ///
    /// A name that PGN does not allow is refused, and so are `FEN`, `SetUp` and `Variant`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        if name.is_empty() || !name.bytes().all(tags::is_name_byte) {
            return Err(Fault::TagName(excerpt(name)).unplaced());
        }
        if tags::describes_start(name) {
            return Err(Fault::FixedTag(name.into()).unplaced());
        }
        self.check_room(value).map_err(Fault::unplaced)?;
        self.put_tag(name, value);
        Ok(())
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move of the main line.
    pub fn end(&self) -> &Position {
        self.cursor.main_line_end()
    }

    /// The moves that were played, without variations.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        let mut depth = 0;
        self.elements.iter().filter_map(move |stored| {
            match stored {
                Stored::Move(mv) if depth == 0 => return Some(*mv),
                Stored::VariationStart => depth += 1,
                Stored::VariationEnd => depth -= 1,
                _ => {}
            }
            None
        })
    }

    /// The whole movetext, up to the result.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.elements.iter().map(|stored| match stored {
            Stored::Move(mv) => Element::Move(*mv),
            Stored::Nag(nag) => Element::Nag(*nag),
            Stored::Comment(span) => Element::Comment(self.text(*span)),
            Stored::VariationStart => Element::VariationStart,
            Stored::VariationEnd => Element::VariationEnd,
        })
    }

    /// Adds to the movetext. An illegal move or a misplaced variation is refused, and changes
    /// nothing. Variations that are left open are closed on writing.
    pub fn push(&mut self, element: Element<'_>) -> Result<(), PgnError> {
        if let Element::Move(mv) = element
            && let Err(refusal) = self.cursor.position().clone().play(mv)
        {
            let name = format!("{} {}", self.cursor.number(), self.start.uci(mv));
            return Err(Fault::Move(name, refusal).unplaced());
        }
        if let Element::Comment(text) = element {
            self.check_room(text).map_err(Fault::unplaced)?;
        }
        self.push_legal(element).map_err(Fault::unplaced)
    }

    /// What a [`Reader`](crate::Reader) found wrong with the game, up to 100 things.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The result after the moves, or that of the `Result` tag if the text had none there.
    /// An arbiter's result such as `0-0` or `1/2-0` is unknown, and stays in that tag.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Sets the result, and the `Result` tag with it.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.put_tag("Result", &result.to_string());
    }

    pub(crate) fn untagged(start: Position) -> Record {
        Record {
            text: Vec::new(),
            tags: Vec::new(),
            elements: Vec::new(),
            cursor: Cursor::new(start.clone()),
            start,
            result: GameResult::Unknown,
            warnings: Vec::new(),
        }
    }

    /// Makes room for a usual game.
    pub(crate) fn reserve(&mut self) {
        self.text.reserve(2048);
        self.tags.reserve(24);
        self.elements.reserve(256);
    }

    /// Only before the first move.
    pub(crate) fn set_start(&mut self, start: Position) {
        (self.cursor, self.start) = (Cursor::new(start.clone()), start);
    }

    #[inline]
    pub(crate) fn add_utf8_comment(&mut self, text: &[u8]) {
        let span = self.keep(text);
        self.elements.push(Stored::Comment(span));
    }

    #[inline]
    pub(crate) fn add_utf8_tag(&mut self, name: &[u8], value: &[u8]) {
        let spans = [self.keep(name), self.keep(value)];
        self.tags.push(spans);
    }

    pub(crate) fn add_tag(&mut self, name: &str, value: &str) {
        self.add_utf8_tag(name.as_bytes(), value.as_bytes());
    }

    /// Removes the last element that is no comment, which must be a move or a glyph.
    pub(crate) fn take_back(&mut self) {
        let last = self.elements.iter().rposition(|stored| !matches!(stored, Stored::Comment(_)));
        if let Some(Stored::Move(_)) = last.map(|index| self.elements.remove(index)) {
            self.cursor.take_back();
        }
    }

    /// Closes the open variation, and removes it if it has no move.
    pub(crate) fn cut_variation(&mut self) -> Result<(), Fault> {
        self.cursor.close_variation()?;
        let is_remark = |stored: &Stored| matches!(stored, Stored::Comment(_) | Stored::Nag(_));
        match self.elements.iter().rposition(|stored| !is_remark(stored)) {
            Some(start) if matches!(self.elements[start], Stored::VariationStart) => {
                self.elements.truncate(start)
            }
            _ => self.elements.push(Stored::VariationEnd),
        }
        Ok(())
    }

    pub(crate) fn put_tag(&mut self, name: &str, value: &str) {
        let value = value.replace(char::is_control, " ");
        match self.tag_index(name) {
            Some(index) => self.tags[index][1] = self.keep(value.as_bytes()),
            None => self.add_tag(name, &value),
        }
    }

    #[inline(always)]
    pub(crate) fn push_legal(&mut self, element: Element<'_>) -> Result<(), Fault> {
        let stored = match element {
            Element::Move(mv) => {
                self.cursor.make(mv);
                Stored::Move(mv)
            }
            Element::Nag(nag) => Stored::Nag(nag),
            Element::Comment(text) => Stored::Comment(self.keep(text.as_bytes())),
            Element::VariationStart => {
                self.cursor.open_variation().map(|()| Stored::VariationStart)?
            }
            Element::VariationEnd => {
                self.cursor.close_variation().map(|()| Stored::VariationEnd)?
            }
        };
        self.elements.push(stored);
        Ok(())
    }

    /// Each element, with the number of variations that are open after it.
    pub(crate) fn elements_with_depth(&self) -> impl Iterator<Item = (usize, Element<'_>)> {
        self.elements().scan(0, |depth, element| {
            *depth += usize::from(element == Element::VariationStart);
            *depth -= usize::from(element == Element::VariationEnd);
            Some((*depth, element))
        })
    }

    fn tag_index(&self, wanted: &str) -> Option<usize> {
        self.tags.iter().position(|&[name, _]| {
            let text = &self.text[name as usize..];
            text.get(wanted.len()) == Some(&END)
                && text[..wanted.len()].eq_ignore_ascii_case(wanted.as_bytes())
        })
    }

    fn text(&self, span: Span) -> &str {
        let text = &self.text[span as usize..];
        let length = memchr::memchr(END, text).unwrap_or(text.len());
        str::from_utf8(&text[..length]).expect("only decoded text is kept")
    }

    #[inline]
    fn keep(&mut self, utf8: &[u8]) -> Span {
        let span = self.text.len() as Span;
        self.text.extend(utf8);
        self.text.push(END);
        span
    }

    /// Half of what a span can address is left for the text that is added unchecked.
    fn check_room(&self, text: &str) -> Result<(), Fault> {
        if self.text.len() + text.len() > Span::MAX as usize / 2 {
            Err(Fault::TooLarge)
        } else {
            Ok(())
        }
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (&self.start, self.result) == (&other.start, other.result)
            && self.tags().eq(other.tags())
            && self.elements().eq(other.elements())
    }
}

impl Eq for Record {}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Record").field(&self.to_string()).finish()
    }
}
