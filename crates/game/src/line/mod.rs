//! A start with its moves. This is the one home of a position's history, and of repetition.

mod outcome;
mod repetition;
mod steps;

use std::{fmt, mem};

use bitply_core::{FenError, Move, PieceSet, Position, Ruleset, Standard, Undo};
use repetition::Repetition;
use steps::Steps;

/// Few games are longer.
const USUAL_PLIES: usize = 256;

/// A position, with the moves that led to it. Unlike a [`Game`](crate::Game), it stops no move.
///
/// A copy shares its moves with the original, so `clone` takes the same time at any length.
///
/// ```
/// use bitply_core::Ruleset;
/// use bitply_game::{DrawClaim, Line};
///
/// let mut line = Line::read("startpos moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Ruleset::default())?;
/// assert_eq!(line.claimable_draws(), [DrawClaim::ThreefoldRepetition]);
/// line.unmake();
/// assert_eq!((line.plies(), line.occurrences()), (7, 2));
/// # Ok::<(), bitply_core::FenError>(())
/// ```
pub struct Line<S = Standard> {
    position: Position<S>,
    repetition: Repetition<S>,
    steps: Steps<Step<S>>,
}

/// A move, and the repetition of the position that it was made in.
struct Step<S> {
    undo: Undo,
    before: Repetition<S>,
}

impl Line {
    /// Reads a position as [`read_position`](bitply_core::read_position) does, and keeps any moves
    /// that come with it.
    ///
    /// # Errors
    /// The text is no position, or one of its moves cannot be played.
    #[inline]
    pub fn read(text: &str, ruleset: Ruleset) -> Result<Line, FenError> {
        // Most texts are a bare FEN, which needs no reader of moves.
        if text.ends_with(|last: char| last.is_ascii_digit())
            && let Ok(start) = ruleset.variant().read_fen(text, ruleset.is_chess960())
        {
            return Ok(Line::new(start));
        }
        let (start, mut moves) = ruleset.read_line(text)?;
        let mut line = Line::new(start);
        moves.try_for_each(|mv| mv.map(|mv| line.make(mv)))?;
        Ok(line)
    }
}

impl<S: PieceSet> Line<S> {
    /// A line with no moves yet.
    #[inline]
    pub fn new(start: Position<S>) -> Line<S> {
        Line { repetition: Repetition::first(start.key()), position: start, steps: Steps::new() }
    }

    /// The line of some legal moves.
    pub fn replay(start: Position<S>, moves: impl IntoIterator<Item = Move>) -> Line<S> {
        let moves = moves.into_iter();
        let (least, most) = moves.size_hint();
        let mut line = Line {
            steps: Steps::with_capacity(most.unwrap_or(least).min(USUAL_PLIES)),
            ..Line::new(start)
        };
        moves.for_each(|mv| line.make(mv));
        line
    }

    /// The position after the last move.
    #[inline]
    pub fn position(&self) -> &Position<S> {
        &self.position
    }

    /// The position before the first move. It is found by taking back every move.
    pub fn start(&self) -> Position<S> {
        let mut start = self.position.clone();
        self.steps.backwards().for_each(|step| start.unmake(step.undo));
        start
    }

    /// The number of moves.
    #[inline]
    pub fn plies(&self) -> usize {
        self.steps.len()
    }

    /// The moves, from the first on.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.plies());
        self.steps.backwards().for_each(|step| moves.push(step.undo.played()));
        moves.reverse();
        moves
    }

    /// The move that led to the position.
    pub fn last_move(&self) -> Option<Move> {
        self.steps.backwards().next().map(|step| step.undo.played())
    }

    /// Adds a legal move or a null move. Like [`Position::make`], it does not check the move.
    #[inline]
    pub fn make(&mut self, mv: Move) {
        self.steps.push(
            #[inline(always)]
            || {
                let undo = self.position.make(mv);
                let now = Repetition::first(self.position.key());
                Step { undo, before: mem::replace(&mut self.repetition, now) }
            },
        );
        self.count_repetition();
    }

    /// A copy with one more move [made](Line::make).
    #[must_use]
    pub fn after(&self, mv: Move) -> Line<S> {
        let mut after = self.clone();
        after.make(mv);
        after
    }

    /// Takes back the last move, if there is one, and returns it.
    #[inline]
    pub fn unmake(&mut self) -> Option<Move> {
        let step = self.steps.pop()?;
        self.position.unmake(step.undo);
        self.repetition = step.before.clone();
        Some(step.undo.played())
    }
}

// Written out because a derive would ask the same of `S`.
impl<S> Clone for Line<S> {
    #[inline]
    fn clone(&self) -> Line<S> {
        Line {
            position: self.position.clone(),
            repetition: self.repetition.clone(),
            steps: self.steps.clone(),
        }
    }
}

impl<S: PieceSet> fmt::Debug for Line<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Line").field(&self.start()).field(&self.moves()).finish()
    }
}
