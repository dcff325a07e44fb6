//! The standard's export format, for programs that accept nothing else.

mod date;
mod tags;

use std::{
    collections::{HashMap, VecDeque},
    fmt, iter,
};

use crate::{
    Element, Record,
    result::Score,
    write::{WIDTH, write_tags},
};

impl Record {
    /// The game in the strict export format of the standard, though in UTF-8.
    ///
    /// The Seven Tag Roster is complete and first, and the other tags follow once each, sorted.
    /// A tag's name is repaired if the standard forbids it: `time-control` becomes `Time_control`.
    /// A date becomes `YYYY.MM.DD`, with `?` for what is not certain. If that loses anything, the
    /// tag `OriginalDate` keeps the text.
    ///
    /// Movetext lines are under 80 characters, so a longer word in a comment is broken. Braces
    /// within comments become parentheses. An arbiter's result becomes `*` and a comment. The
    /// standard has no null move, which stays `--`.
    ///
    /// ```
    /// let record = bitply_pgn::Reader::new("1. e4 1-0".as_bytes()).next().unwrap()?;
    /// let text = record.export().to_string();
    /// assert!(text.starts_with("[Event \"?\"]\n") && text.contains("[Result \"1-0\"]"));
    /// # Ok::<(), bitply_pgn::PgnError>(())
    /// ```
    pub fn export(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let tags = tags::standard(self);
            write_tags(f, tags.iter().map(|(name, value)| (name.as_str(), value)))?;
            self.write_movetext(f, standard(self, self.closed_elements()), true)
        })
    }

    /// A message for each way in which the [export](Record::export) changes or drops some text.
    pub fn export_warnings(&self) -> Vec<&'static str> {
        let comments = || {
            self.elements().filter_map(|element| match element {
                Element::Comment(text) => Some(text),
                _ => None,
            })
        };
        let is_nag = |element: &Element| matches!(element, Element::Nag(_));
        let kept_nags = standard(self, self.closed_elements()).filter(is_nag).count();
        let is_long = |word: &str| word.chars().count() + "{}".len() > WIDTH;
        let mut values = HashMap::new();
        let has_rival =
            self.tags().any(|(name, value)| *values.entry(name).or_insert(value) != value);
        let changes = [
            (
                comments().any(|text| text.contains(['{', '}'])),
                "the export writes a brace in a comment as a parenthesis",
            ),
            (
                comments().flat_map(str::split_whitespace).any(is_long),
                "the export breaks a word in a comment that is longer than a line",
            ),
            (
                kept_nags < self.elements().filter(is_nag).count(),
                "the export drops a glyph that belongs to no move",
            ),
            (has_rival, "the export keeps only the first of several tags with one name"),
        ];
        changes.into_iter().filter_map(|(applies, message)| applies.then_some(message)).collect()
    }
}

/// The elements as the standard allows them. A glyph that comes before a line's first move goes
/// after it, and a variation without moves leaves only its comments.
fn standard<'a>(
    record: &'a Record,
    mut elements: impl Iterator<Item = Element<'a>>,
) -> impl Iterator<Item = Element<'a>> {
    let mut ready = VecDeque::new();
    let mut is_before_move = true;
    let mut early_nags = Vec::new();
    let ruling =
        record.tag("Result").filter(|tag| Score::read(tag).is_some_and(Score::is_irregular));
    let standard = iter::from_fn(move || {
        // What has come since a variation opened, which is not yet known to have a move.
        let mut opening = Vec::new();
        while ready.is_empty() {
            match elements.next()? {
                Element::Nag(nag) if is_before_move => early_nags.push(Element::Nag(nag)),
                Element::VariationStart => {
                    is_before_move = true;
                    opening.push(Element::VariationStart);
                }
                Element::VariationEnd if is_before_move => {
                    is_before_move = false;
                    early_nags.clear();
                    ready.extend(opening.drain(..).skip(1));
                }
                mv @ Element::Move(_) => {
                    is_before_move = false;
                    ready.extend(opening.drain(..).chain([mv]).chain(early_nags.drain(..)));
                }
                element if opening.is_empty() => ready.push_back(element),
                element => opening.push(element),
            }
        }
        ready.pop_front()
    });
    standard.chain(ruling.map(Element::Comment))
}
