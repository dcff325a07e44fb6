//! The position at one place in a tree of variations.

use bitply_core::{Color, Move, Position, Undo};

use crate::error::Fault;

#[derive(Clone)]
pub(crate) struct Cursor {
    position: Position,
    /// The move that a variation would replace.
    last: Option<Undo>,
    /// For each open variation, the move that it replaces, and the length of `earlier` at its start.
    /// A variation is closed by unmaking its moves, so each level of nesting takes only a few bytes.
    variations: Vec<(Move, usize)>,
    /// The moves of the open variations, but for the last of each.
    earlier: Vec<Undo>,
    /// Where the main line stands, while a variation is open.
    main_line_end: Option<Position>,
}

impl Cursor {
    pub(crate) fn new(position: Position) -> Cursor {
        let variations = Vec::new();
        Cursor { position, last: None, variations, earlier: Vec::new(), main_line_end: None }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn main_line_end(&self) -> &Position {
        self.main_line_end.as_ref().unwrap_or(&self.position)
    }

    pub(crate) fn depth(&self) -> usize {
        self.variations.len()
    }

    /// The next move's number, as `12.` or `12...`.
    pub(crate) fn number(&self) -> String {
        let dots = if self.position.turn() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.position.fullmove_number())
    }

    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        if self.depth() > 0 {
            self.earlier.extend(self.last);
        }
        self.last = Some(self.position.make(mv));
    }

    /// Only once, after a move.
    pub(crate) fn take_back(&mut self) {
        if let Some(last) = self.last.take() {
            self.position.unmake(last);
        }
    }

    pub(crate) fn open_variation(&mut self) -> Result<(), Fault> {
        let last = self.last.take().ok_or(Fault::VariationWithoutMove)?;
        self.main_line_end.get_or_insert_with(|| self.position.clone());
        self.variations.push((last.played(), self.earlier.len()));
        self.position.unmake(last);
        Ok(())
    }

    pub(crate) fn close_variation(&mut self) -> Result<(), Fault> {
        let (replaced, start) = self.variations.pop().ok_or(Fault::NoVariationToClose)?;
        for undo in self.earlier.drain(start..).chain(self.last).rev() {
            self.position.unmake(undo);
        }
        self.last = Some(self.position.make(replaced));
        if self.variations.is_empty() {
            self.main_line_end = None;
        }
        Ok(())
    }
}
