//! A game's moves and annotations, flat and in the order of their text.

use bitply_core::{Move, Position};

use crate::{
    cursor::Cursor,
    error::Fault,
    texts::{Span, Texts},
};

/// The elements of a usual game.
const USUAL_LENGTH: usize = 256;

/// One piece of a game's movetext. A [`Record`](crate::Record) lists them flat, in the order of the text.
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

#[derive(Clone)]
pub(crate) struct Movetext {
    comments: Texts,
    elements: Vec<Stored>,
    /// Where the next element goes.
    pub(crate) cursor: Cursor,
}

impl Movetext {
    pub(crate) fn new(start: Position) -> Movetext {
        Movetext { comments: Texts::default(), elements: Vec::new(), cursor: Cursor::new(start) }
    }

    pub(crate) fn with_usual_room(start: Position) -> Movetext {
        Movetext { elements: Vec::with_capacity(USUAL_LENGTH), ..Movetext::new(start) }
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = Move> {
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

    pub(crate) fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.elements.iter().map(|stored| match stored {
            Stored::Move(mv) => Element::Move(*mv),
            Stored::Nag(nag) => Element::Nag(*nag),
            Stored::Comment(span) => Element::Comment(self.comments.get(*span)),
            Stored::VariationStart => Element::VariationStart,
            Stored::VariationEnd => Element::VariationEnd,
        })
    }

    /// As [`Movetext::push_legal`], for any element.
    pub(super) fn push(&mut self, element: Element<'_>) -> Result<(), Fault> {
        match element {
            Element::Move(mv) => {
                let position = self.cursor.position();
                position.clone().play(mv).map_err(|refusal| {
                    Fault::Move(format!("{} {}", self.cursor.number(), position.uci(mv)), refusal)
                })?;
            }
            Element::Comment(text) => self.comments.check_room(text)?,
            _ => {}
        }
        self.push_legal(element)
    }

    #[inline(always)]
    pub(crate) fn add_legal_move(&mut self, mv: Move) {
        self.cursor.make(mv);
        self.elements.push(Stored::Move(mv));
    }

    pub(crate) fn add_nag(&mut self, nag: u8) {
        self.elements.push(Stored::Nag(nag));
    }

    #[inline]
    pub(crate) fn add_utf8_comment(&mut self, text: &[u8]) {
        let span = self.comments.keep(text);
        self.elements.push(Stored::Comment(span));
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

    #[inline(always)]
    pub(crate) fn push_legal(&mut self, element: Element<'_>) -> Result<(), Fault> {
        let stored = match element {
            Element::Move(mv) => {
                self.add_legal_move(mv);
                return Ok(());
            }
            Element::Nag(nag) => Stored::Nag(nag),
            Element::Comment(text) => Stored::Comment(self.comments.keep(text.as_bytes())),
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
}
