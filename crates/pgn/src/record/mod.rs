//! One game: its tags, and its movetext as a list or as a tree.

pub(crate) mod ending;
mod moves;
mod movetext;
mod tree;

use std::{fmt, iter};

use bitply_core::{Move, Position, Variant};
use bitply_game::Line;
use bitply_text::excerpt;
use ending::Ending;
use moves::Moves;
pub use movetext::Element;
pub(crate) use movetext::Movetext;
pub use tree::{Evaluation, Node, NodeId, NodeMut};

use crate::{
    GameResult, PgnError, Warning, error::Fault, result::Score, start, tag_list::TagList, tags,
};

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
    pub(crate) tags: TagList,
    start: Position,
    moves: Moves,
    pub(crate) result: GameResult,
    pub(crate) warnings: Vec<Warning>,
    /// How the game ended, while an edit of the main line has overruled that.
    recorded_ending: Option<Box<Ending>>,
}

impl Record {
    /// A game with no moves. It has the seven usual tags, and those that its start calls for.
    pub fn new(start: Position) -> Record {
        let mut record = Record::untagged(start.clone());
        tags::ROSTER.into_iter().for_each(|(name, value)| record.tags.add(name, value));
        tags::describing(&start).for_each(|(name, value)| record.tags.add(name, &value));
        record
    }

    /// As [`Record::new`], with a line's moves as the main line. A mate or a stalemate sets the result.
    pub fn from_line(line: &Line) -> Record {
        let mut record = Record::new(line.start());
        record.set_moves(record.start.clone(), record.movetext_along(&record.start, &line.moves()));
        if line.plies() > 0 {
            record.follow_main_line(&record.start.clone());
        }
        record
    }

    /// Each tag's name and value, in their order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The tags as a map would hold them: of several that have exactly one name, only the first.
    #[doc(hidden)]
    pub fn distinct_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.distinct()
    }

    /// The tags with this name, in any letter case.
    #[doc(hidden)]
    pub fn tags_named(&self, name: &str) -> impl Iterator<Item = (&str, &str)> {
        self.tags.named(name)
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Changes or adds a tag. PGN cannot hold control characters there, so they become spaces. The
    /// [result](Record::result) follows the `Result` tag.
    ///
    /// # Errors
    /// PGN does not allow the name, or `FEN`, `SetUp` or `Variant` would describe another start.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        if self.tag(name) == Some(value) {
            return Ok(());
        }
        if name.is_empty() || !name.bytes().all(tags::is_name_byte) {
            return Err(Fault::TagName(excerpt(name)).unplaced());
        }
        self.tags.check_room(value).map_err(Fault::unplaced)?;
        self.change_tag(name, |tags| tags.put(name, value))
    }

    /// Removes every tag of this name, in any letter case. Without its `Result` tag, a game's
    /// [result](Record::result) is unknown.
    ///
    /// # Errors
    /// The tag is a `FEN`, `SetUp` or `Variant` that the start position needs.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), PgnError> {
        if self.tag(name).is_none() {
            return Ok(());
        }
        self.change_tag(name, |tags| tags.remove(name))
    }

    fn change_tag(&mut self, name: &str, change: impl Fn(&mut TagList)) -> Result<(), PgnError> {
        if tags::describes_start(name) {
            let mut changed = self.tags.clone();
            change(&mut changed);
            if !start::is_described(&self.start, &changed, name) {
                return Err(Fault::FixedTag(name.into()).unplaced());
            }
        }
        change(&mut self.tags);
        if name.eq_ignore_ascii_case("Result") {
            self.take_result_of_tag();
        }
        if ["Result", "Termination"].iter().any(|ending| ending.eq_ignore_ascii_case(name)) {
            self.recorded_ending = None;
        }
        Ok(())
    }

    pub(crate) fn take_result_of_tag(&mut self) {
        let score = self.tag("Result").and_then(Score::read);
        self.result = score.map(Score::result).unwrap_or_default();
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The rules that the game is played by, which its `Variant` tag names.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The position after the last move of the main line.
    pub fn end(&self) -> &Position {
        self.moves.end()
    }

    /// [`Record::end`], with the main line that led to it.
    pub fn line(&self) -> Line {
        self.moves.line(&self.start)
    }

    /// The moves that were played, without variations.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.moves.main_line()
    }

    /// The whole movetext, up to the result.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.moves.elements()
    }

    /// Adds to the movetext. Variations that are left open are closed on writing. Any
    /// [`NodeId`] from before means nothing afterwards. The result follows the main
    /// line, as it does with a [`NodeMut`].
    ///
    /// # Errors
    /// An illegal move or a misplaced variation is refused, and changes nothing.
    pub fn push(&mut self, element: Element<'_>) -> Result<(), PgnError> {
        let old_end = self.end().clone();
        self.moves.push(&self.start, element).map_err(Fault::unplaced)?;
        if matches!(element, Element::Move(_)) && self.moves.open_variations() == 0 {
            self.follow_main_line(&old_end);
        }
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
        self.recorded_ending = None;
        self.tags.put("Result", &result.to_string());
    }

    pub(crate) fn untagged(start: Position) -> Record {
        Record {
            tags: TagList::with_usual_room(),
            moves: Movetext::new(start.clone()).into(),
            start,
            result: GameResult::Unknown,
            warnings: Vec::new(),
            recorded_ending: None,
        }
    }

    /// Replaces the moves, and changes no tag.
    pub(crate) fn set_moves(&mut self, start: Position, movetext: Movetext) {
        self.start = start;
        self.moves = movetext.into();
    }

    /// The elements, and the ends of any variations that were left open.
    pub(crate) fn closed_elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.elements().chain(iter::repeat_n(Element::VariationEnd, self.moves.open_variations()))
    }

    /// Each element, with the number of variations that are open after it.
    pub(crate) fn elements_with_depth(&self) -> impl Iterator<Item = (usize, Element<'_>)> {
        self.closed_elements().scan(0, |depth, element| {
            *depth += usize::from(element == Element::VariationStart);
            *depth -= usize::from(element == Element::VariationEnd);
            Some((*depth, element))
        })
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
