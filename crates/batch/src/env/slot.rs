//! One place in an environment, where game follows game.

use std::{borrow::Cow, mem, sync::Arc};

use bitply_core::{Move, Position};
use bitply_game::stack::MoveStack;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::EnvOptions;
use crate::History;

const CHESS960_STARTS: u16 = 960;

/// One game of an environment.
#[derive(Clone)]
pub struct Episode {
    /// The position that the game began from, with that position's own past.
    pub start: Arc<MoveStack>,
    /// The moves that were made since.
    pub moves: Vec<Move>,
    pub(super) history: History,
}

impl Episode {
    /// A game with no moves yet.
    pub fn new(start: MoveStack) -> Episode {
        let history = History::replay(start.start(), start.moves());
        Episode { start: Arc::new(start), moves: Vec::new(), history }
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        &self.history.position
    }

    /// Makes a legal move.
    pub fn push(&mut self, mv: Move) {
        self.history.push(mv);
        self.moves.push(mv);
    }
}

/// All that an environment keeps for one of its games.
#[derive(Clone)]
pub struct Slot {
    /// The game in progress.
    pub game: Episode,
    /// Chooses the next start. Each slot has its own, so that the starts do not depend on the threads.
    pub seed: u64,
    /// The game that ended in the last step, if one did, with the name of its ending.
    pub ended: Option<Box<(Episode, Cow<'static, str>)>>,
}

impl Slot {
    pub(super) fn random_start(&mut self, options: &EnvOptions) -> Episode {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        self.seed = random.random();
        options.starts.choose(&mut random).cloned().unwrap_or_else(|| {
            let start = Position::chess960(random.random_range(..CHESS960_STARTS));
            Episode::new(start.expect("the number is in range").into())
        })
    }

    /// Makes the move if there is one, starts again if that ends the game, and writes the mask.
    pub(super) fn advance(&mut self, mv: Option<Move>, options: &EnvOptions, mask: &mut [u8]) {
        if let Some(mv) = mv {
            self.game.push(mv);
            self.ended = None;
        }
        let mut moves = self.game.position().legal_moves();
        if let Some(ending) = mv.and_then(|_| options.ending(&self.game, &moves)) {
            let next = self.random_start(options);
            self.ended = Some(Box::new((mem::replace(&mut self.game, next), ending.into())));
            moves = self.game.position().legal_moves();
        }
        options.layout.write_mask(self.game.position(), &moves, mask);
    }
}
