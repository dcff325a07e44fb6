//! One place in an environment, where game follows game.

use std::{borrow::Cow, mem, sync::Arc};

use bitply_core::{Move, Position};
use bitply_game::Line;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::EnvOptions;

const CHESS960_STARTS: u16 = 960;

/// One game of an environment.
#[derive(Clone)]
pub struct Episode {
    /// What the game began from. Games with the same start share it, and a pickle stores it once.
    pub start: Arc<Line>,
    /// That, and the moves that were made since.
    pub line: Line,
}

impl Episode {
    /// A game with no moves yet.
    pub fn new(start: Line) -> Episode {
        Episode { line: start.clone(), start: Arc::new(start) }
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
            Episode::new(Line::new(start.expect("the number is in range")))
        })
    }

    /// Makes the move if there is one, starts again if that ends the game, and writes the mask.
    pub(super) fn advance(&mut self, mv: Option<Move>, options: &EnvOptions, mask: &mut [u8]) {
        if let Some(mv) = mv {
            self.game.line.make(mv);
            self.ended = None;
        }
        let mut moves = self.game.line.position().legal_moves();
        if let Some(ending) = mv.and_then(|_| options.ending(&self.game, &moves)) {
            let next = self.random_start(options);
            self.ended = Some(Box::new((mem::replace(&mut self.game, next), ending.into())));
            moves = self.game.line.position().legal_moves();
        }
        options.layout.write_mask(self.game.line.position(), &moves, mask);
    }
}
