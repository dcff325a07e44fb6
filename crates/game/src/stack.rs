//! What each binding offers as its position. This API is internal.

use std::{fmt::Write, ops::Deref};

use bitply_core::{Color, Move, Position, Undo};

pub use crate::trail::Trail;
use crate::{Game, GameError};

/// A position, with the moves that led to it. Unlike a [`Game`], it stops no move.
#[derive(Clone)]
pub struct MoveStack {
    position: Position,
    /// The first moves, which came from a game or a tree and are shared with it.
    shared: Trail,
    /// The moves made since. They are in a vector, so that `push` seldom allocates.
    undos: Vec<Undo>,
}

impl From<Position> for MoveStack {
    fn from(position: Position) -> MoveStack {
        MoveStack::new(position, Trail::default())
    }
}

impl From<&Game> for MoveStack {
    fn from(game: &Game) -> MoveStack {
        MoveStack::new(game.position().clone(), game.timeline.trail.clone())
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
    /// The trail must end in the position.
    pub fn new(position: Position, trail: Trail) -> MoveStack {
        MoveStack { position, shared: trail, undos: Vec::new() }
    }

    /// The position after some legal moves.
    pub fn replay(start: Position, moves: impl IntoIterator<Item = Move>) -> MoveStack {
        let mut stack = MoveStack::from(start);
        moves.into_iter().for_each(|mv| stack.push(mv));
        stack
    }

    /// The move must be legal.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.undos.push(self.position.make(mv));
    }

    /// Takes back the last move, if there is one.
    #[inline]
    pub fn pop(&mut self) -> Result<(), GameError> {
        let undo = self.undos.pop().or_else(|| self.shared.pop());
        self.position.unmake(undo.ok_or(GameError::NothingToUndo)?);
        Ok(())
    }

    /// The number of moves that were pushed and not yet popped.
    pub fn pushed(&self) -> usize {
        self.undos.len()
    }

    /// The move that led here.
    pub fn last_move(&self) -> Option<Move> {
        self.backwards().next().map(|undo| undo.played())
    }

    /// From the first on.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = self.backwards().map(|undo| undo.played()).collect();
        moves.reverse();
        moves
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        let mut start = self.position.clone();
        self.backwards().for_each(|undo| start.unmake(undo));
        start
    }

    /// Whether the position has stood at least `count` times, counting now.
    pub fn is_repetition(&self, count: usize) -> bool {
        let mut earlier = self.position.clone();
        let repeats = self.backwards().take(self.reversible_plies() as usize).filter(|&undo| {
            earlier.unmake(undo);
            earlier.turn() == self.turn() && earlier.repeats(self)
        });
        let wanted = count.saturating_sub(1);
        repeats.take(wanted).count() == wanted
    }

    fn backwards(&self) -> impl Iterator<Item = Undo> {
        self.undos.iter().rev().copied().chain(self.shared.backwards())
    }
}

/// Adds a legal move to a line such as `1. d4 Nf6 2. c4`, with its number if it needs one.
pub fn append_san(line: &mut String, position: &Position, mv: Move) {
    let number = position.fullmove_number();
    // Writing to a string cannot fail.
    let _ = match (position.turn(), line.is_empty()) {
        (Color::White, true) => write!(line, "{number}."),
        (Color::White, false) => write!(line, " {number}."),
        (Color::Black, true) => write!(line, "{number}..."),
        (Color::Black, false) => Ok(()),
    };
    line.extend([" ", &position.san(mv)]);
}
