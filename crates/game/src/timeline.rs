//! The moves of a game, and how often each position has stood.

use std::collections::{HashMap, hash_map::Entry};

use bitply_core::{IgnoringClocks, Move, PieceSet, Position};

use crate::trail::Trail;

pub(crate) struct Timeline<S> {
    pub(crate) start: Position<S>,
    pub(crate) position: Position<S>,
    pub(crate) moves: Vec<Move>,
    pub(crate) trail: Trail,
    /// Whole positions are compared, so keys cannot collide.
    occurrences: HashMap<IgnoringClocks<S>, u32>,
}

impl<S: PieceSet> Timeline<S> {
    pub(crate) fn new(start: Position<S>) -> Timeline<S> {
        let occurrences = HashMap::from([(start.ignoring_clocks(), 1)]);
        Timeline {
            position: start.clone(),
            start,
            moves: Vec::new(),
            trail: Trail::default(),
            occurrences,
        }
    }

    pub(crate) fn push(&mut self, mv: Move) {
        self.trail = self.trail.then(self.position.make(mv));
        self.moves.push(mv);
        *self.occurrences.entry(self.current()).or_default() += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<Move> {
        let undo = self.trail.pop()?;
        if let Entry::Occupied(mut count) = self.occurrences.entry(self.current()) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.position.unmake(undo);
        self.moves.pop()
    }

    pub(crate) fn occurrences(&self) -> u32 {
        self.occurrences.get(&self.current()).copied().unwrap_or(0)
    }

    fn current(&self) -> IgnoringClocks<S> {
        self.position.ignoring_clocks()
    }
}

// Written out because a derive would ask the same of `S`.
impl<S: PieceSet> Clone for Timeline<S> {
    fn clone(&self) -> Timeline<S> {
        let mut copy = Timeline::new(self.start.clone());
        self.moves.iter().for_each(|&mv| copy.push(mv));
        copy
    }
}
