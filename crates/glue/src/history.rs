//! What a frontend is told of a game's moves, kept from one state to the next.

use bitply_core::{Move, Position, Undo};
use bitply_game::Game;

/// Some items for each move that was played, such as the bytes of its JSON.
#[derive(Default)]
pub struct History<T> {
    start: Position,
    end: Position,
    moves: Vec<Move>,
    /// For each move: how to take it back, and the number of items before its own.
    steps: Vec<(Undo, usize)>,
    items: Vec<T>,
}

impl<T> History<T> {
    /// The items of all the game's moves. `describe` is called only for the moves that are new.
    pub fn follow(&mut self, game: &Game, describe: fn(&mut Vec<T>, &Position, Move)) -> &[T] {
        if self.start != *game.start() {
            (self.start, self.end) = (game.start().clone(), game.start().clone());
            self.moves.clear();
            self.steps.clear();
            self.items.clear();
        }
        let pairs = self.moves.iter().zip(game.history());
        let kept = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        self.moves.truncate(kept);
        for (undo, items) in self.steps.drain(kept..).rev() {
            self.end.unmake(undo);
            self.items.truncate(items);
        }
        for &mv in &game.history()[kept..] {
            let items = self.items.len();
            describe(&mut self.items, &self.end, mv);
            self.steps.push((self.end.make(mv), items));
            self.moves.push(mv);
        }
        &self.items
    }
}
