//! What each binding offers as its position. This API is internal.

use std::ops::Deref;

use bitply_core::{Move, Position, Undo};

use crate::GameError;

/// A position, with the moves made on it. Unlike a [`Game`](crate::Game), it stops no move.
#[derive(Clone)]
pub struct MoveStack {
    position: Position,
    undos: Vec<Undo>,
}

impl From<Position> for MoveStack {
    fn from(position: Position) -> MoveStack {
        MoveStack { position, undos: Vec::new() }
    }
}

impl Deref for MoveStack {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl MoveStack {
    /// The move must be legal.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.undos.push(self.position.make(mv));
    }

    /// Takes back the last move, if there is one.
    #[inline]
    pub fn pop(&mut self) -> Result<(), GameError> {
        self.position.unmake(self.undos.pop().ok_or(GameError::NothingToUndo)?);
        Ok(())
    }

    /// From the first on.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.undos.iter().map(Undo::played)
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        let mut start = self.position.clone();
        self.undos.iter().rev().for_each(|&undo| start.unmake(undo));
        start
    }
}
