//! One game: its tags, and its movetext as a list or as a tree.

mod movetext;
mod texts;
mod tree;

use std::{fmt, sync::OnceLock};

use bitply_core::{Move, Position};
use bitply_text::excerpt;
pub use movetext::Element;
use movetext::Movetext;
use texts::check_size;
use texts::{Span, Texts};
use tree::Tree;
pub use tree::{Evaluation, Node, NodeId, NodeMut};

use crate::{GameResult, PgnError, Warning, cursor::Cursor, error::Fault, result::Score, tags};

/// One game of PGN: tags, moves, annotations and variations, all legal. It displays as PGN.
/// [`Record::root`] shows it as a tree.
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
    tag_texts: Texts,
    tags: Vec<[Span; 2]>,
    start: Position,
    /// Outdated once the tree is edited, so read [`Record::movetext`] unless the record is new.
    pub(crate) flat: Movetext,
    /// Built when it is first asked for.
    tree: OnceLock<Box<Tree>>,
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
        self.tags.iter().map(|&[name, value]| (self.tag_texts.get(name), self.tag_texts.get(value)))
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tag_index(name).map(|index| self.tag_texts.get(self.tags[index][1]))
    }

    /// Changes or adds a tag. PGN cannot hold control characters there, so they become spaces. The
    /// [result](Record::result) follows the `Result` tag.
    ///
    /// # Errors
    /// A name that PGN does not allow is refused, and so are `FEN`, `SetUp` and `Variant`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        if name.is_empty() || !name.bytes().all(tags::is_name_byte) {
            return Err(Fault::TagName(excerpt(name)).unplaced());
        }
        if tags::describes_start(name) {
            return Err(Fault::FixedTag(name.into()).unplaced());
        }
        self.tag_texts.check_room(value).map_err(Fault::unplaced)?;
        self.put_tag(name, value);
        if name.eq_ignore_ascii_case("Result") {
            self.result = Score::read(value).map(Score::result).unwrap_or_default();
        }
        Ok(())
    }

    /// Removes every tag of this name, in any letter case.
    ///
    /// # Errors
    /// `FEN`, `SetUp` and `Variant` are refused.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), PgnError> {
        if tags::describes_start(name) {
            return Err(Fault::FixedTag(name.into()).unplaced());
        }
        self.tags.retain(|&[own, _]| !self.tag_texts.is_in_any_case(own, name));
        Ok(())
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move of the main line.
    pub fn end(&self) -> &Position {
        self.movetext().cursor.main_line_end()
    }

    /// The moves that were played, without variations.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.movetext().main_line()
    }

    /// The whole movetext, up to the result.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.movetext().elements()
    }

    /// Adds to the movetext. Variations that are left open are closed on writing. Any
    /// [`NodeId`](crate::NodeId) from before means nothing afterwards.
    ///
    /// # Errors
    /// An illegal move or a misplaced variation is refused, and changes nothing.
    pub fn push(&mut self, element: Element<'_>) -> Result<(), PgnError> {
        let cursor = &self.movetext().cursor;
        let check = match element {
            Element::Move(mv) => cursor.position().clone().play(mv).map(drop).map_err(|refusal| {
                Fault::Move(format!("{} {}", cursor.number(), self.start.uci(mv)), refusal)
            }),
            Element::Comment(text) => self.movetext().check_room(text),
            Element::VariationStart => cursor.check_nesting(),
            _ => Ok(()),
        };
        check.map_err(Fault::unplaced)?;
        if let Some(edited) = self.tree.get().and_then(|tree| tree.edited_movetext()) {
            self.flat = edited.clone();
        }
        self.flat.push_legal(element).map_err(Fault::unplaced)?;
        self.tree.take();
        Ok(())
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
        const USUAL_TAGS: usize = 24;
        Record {
            tag_texts: Texts::default(),
            tags: Vec::with_capacity(USUAL_TAGS),
            flat: Movetext::new(start.clone()),
            tree: OnceLock::new(),
            start,
            result: GameResult::Unknown,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn movetext(&self) -> &Movetext {
        self.tree.get().and_then(|tree| tree.edited_movetext()).unwrap_or(&self.flat)
    }

    /// Only before the first move.
    pub(crate) fn set_start(&mut self, start: Position) {
        self.flat.cursor = Cursor::new(start.clone());
        self.start = start;
    }

    #[inline]
    pub(crate) fn add_utf8_tag(&mut self, name: &[u8], value: &[u8]) {
        self.tags.push([self.tag_texts.keep(name), self.tag_texts.keep(value)]);
    }

    pub(crate) fn add_tag(&mut self, name: &str, value: &str) {
        self.add_utf8_tag(name.as_bytes(), value.as_bytes());
    }

    pub(crate) fn put_tag(&mut self, name: &str, value: &str) {
        let value = value.replace(char::is_control, " ");
        match self.tag_index(name) {
            Some(index) => self.tags[index][1] = self.tag_texts.keep(value.as_bytes()),
            None => self.add_tag(name, &value),
        }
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
        self.tags.iter().position(|&[name, _]| self.tag_texts.is_in_any_case(name, wanted))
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
