//! A move's annotations, and their places in the text.

use std::{borrow::Cow, mem, ops::Range};

use super::NodeId;
use crate::write::as_written_comments;

/// One piece of a node's text. `1. c4 $1 {A} (1. b3) {C}` has the move, a glyph, a comment, a
/// variation and another comment.
#[derive(Clone, PartialEq)]
pub(super) enum Part {
    /// A range of [`Notes::starting_comment`].
    StartingComment(Range<usize>),
    Move,
    /// An index into [`Notes::nags`].
    Nag(usize),
    /// A range of [`Notes::comment`].
    Comment(Range<usize>),
    /// The line of a sibling. Each child but the first is named by exactly one of these.
    Variation(NodeId),
}

/// The texts are joined, as a node shows them. `parts` says how they are written, so that an edit
/// elsewhere in the game leaves this move's text as it was.
#[derive(Clone)]
pub(super) struct Notes {
    pub(super) starting_comment: String,
    pub(super) comment: String,
    pub(super) nags: Vec<u8>,
    pub(super) parts: Cow<'static, [Part]>,
}

impl Notes {
    /// A move with no annotation. It allocates nothing.
    pub(super) fn plain() -> Notes {
        Notes::with_parts(&[Part::Move])
    }

    /// The start of a variation, whose move is still to come.
    pub(super) fn before_move() -> Notes {
        Notes::with_parts(&[])
    }

    fn with_parts(parts: &'static [Part]) -> Notes {
        let [starting_comment, comment] = Default::default();
        Notes { starting_comment, comment, nags: Vec::new(), parts: parts.into() }
    }

    pub(super) fn push(&mut self, part: Part) {
        self.parts.to_mut().push(part);
    }

    pub(super) fn push_nag(&mut self, nag: u8) {
        self.push(Part::Nag(self.nags.len()));
        self.nags.push(nag);
    }

    pub(super) fn push_comment(&mut self, text: &str) {
        let range = append(&mut self.comment, text);
        self.push(Part::Comment(range));
    }

    pub(super) fn push_starting_comment(&mut self, text: &str) {
        let range = append(&mut self.starting_comment, text);
        self.push(Part::StartingComment(range));
    }

    /// Adds another's glyphs, and then its comments, all after the move.
    pub(super) fn push_all(&mut self, other: &Notes) {
        other.nags.iter().for_each(|&nag| self.push_nag(nag));
        other
            .parts
            .iter()
            .filter_map(|part| other.text(part))
            .for_each(|text| self.push_comment(text));
    }

    /// The text of a part that is a comment.
    pub(super) fn text(&self, part: &Part) -> Option<&str> {
        match part {
            Part::StartingComment(range) => Some(&self.starting_comment[range.clone()]),
            Part::Comment(range) => Some(&self.comment[range.clone()]),
            _ => None,
        }
    }

    /// For a move that becomes the first child. PGN has no place before such a move, since a
    /// comment there belongs to the move before.
    pub(super) fn put_all_after_move(&mut self) {
        if self.parts.first() != Some(&Part::Move) {
            let old = mem::replace(self, Notes::plain());
            self.push_all(&old);
        }
    }

    /// The new comment stands before the variations.
    pub(super) fn set_comment(&mut self, text: &str) {
        self.remove_parts(|part| matches!(part, Part::Comment(_)));
        self.comment = String::new();
        let pieces = as_written_comments(text.trim());
        let comments = pieces.iter().map(|piece| Part::Comment(append(&mut self.comment, piece)));
        let parts = self.parts.to_mut();
        let variation = parts.iter().position(|part| matches!(part, Part::Variation(_)));
        let place = variation.unwrap_or(parts.len());
        parts.splice(place..place, comments);
    }

    /// The new comment stands first.
    pub(super) fn set_starting_comment(&mut self, text: &str) {
        self.remove_parts(|part| matches!(part, Part::StartingComment(_)));
        self.starting_comment = String::new();
        let pieces = as_written_comments(text.trim());
        let ranges = pieces.iter().map(|piece| append(&mut self.starting_comment, piece));
        self.parts.to_mut().splice(..0, ranges.map(Part::StartingComment));
    }

    /// The new glyphs stand right after the move.
    pub(super) fn set_nags(&mut self, nags: &[u8]) {
        self.remove_parts(|part| matches!(part, Part::Nag(_)));
        self.nags = nags.into();
        let place = 1 + self.parts.iter().take_while(|&part| *part != Part::Move).count();
        self.parts.to_mut().splice(place..place, (0..nags.len()).map(Part::Nag));
    }

    pub(super) fn remove_parts(&mut self, is_removed: impl Fn(&Part) -> bool) {
        if self.parts.iter().any(&is_removed) {
            self.parts.to_mut().retain(|part| !is_removed(part));
        }
    }
}

/// Joins a comment to those before it, with a space if they have none, and returns its range.
fn append(joined: &mut String, text: &str) -> Range<usize> {
    let is_apart = |edge: Option<char>| edge.is_none_or(|edge| edge == '}' || edge.is_whitespace());
    if !is_apart(joined.chars().next_back()) && !is_apart(text.chars().next()) {
        joined.push(' ');
    }
    joined.push_str(text);
    joined.len() - text.len()..joined.len()
}
