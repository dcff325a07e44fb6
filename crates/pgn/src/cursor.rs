//! The position at one place in a tree of variations.

use bitply_core::{Color, Move, Position, Undo};

use crate::error::Fault;

const DEEPEST: usize = 256;

#[derive(Clone)]
pub(crate) struct Cursor {
    position: Position,
    /// The move that a variation would replace.
    last: Option<Undo>,
    /// The lines that open variations have interrupted, the main one first.
    parents: Vec<(Position, Undo)>,
}

impl Cursor {
    pub(crate) fn new(position: Position) -> Cursor {
        Cursor { position, last: None, parents: Vec::new() }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn main_line_end(&self) -> &Position {
        self.parents.first().map_or(&self.position, |(position, _)| position)
    }

    pub(crate) fn depth(&self) -> usize {
        self.parents.len()
    }

    /// The next move's number, as `12.` or `12...`.
    pub(crate) fn number(&self) -> String {
        let dots = if self.position.turn() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.position.fullmove_number())
    }

    #[inline]
    pub(crate) fn make(&mut self, mv: Move) {
        self.last = Some(self.position.make(mv));
    }

    /// Only once, after a move.
    pub(crate) fn take_back(&mut self) {
        if let Some(last) = self.last.take() {
            self.position.unmake(last);
        }
    }

    /// Whether one more variation stays within the limit, which bounds a reader's memory.
    pub(crate) fn check_nesting(&self) -> Result<(), Fault> {
        if self.depth() >= DEEPEST { Err(Fault::TooDeep) } else { Ok(()) }
    }

    pub(crate) fn open_variation(&mut self) -> Result<(), Fault> {
        let last = self.last.take().ok_or(Fault::VariationWithoutMove)?;
        self.parents.push((self.position.clone(), last));
        self.position.unmake(last);
        Ok(())
    }

    pub(crate) fn close_variation(&mut self) -> Result<(), Fault> {
        let (position, last) = self.parents.pop().ok_or(Fault::NoVariationToClose)?;
        self.position = position;
        self.last = Some(last);
        Ok(())
    }
}
