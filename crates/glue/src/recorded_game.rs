//! A game that remembers the PGN that it came from.

use std::ops::{Deref, DerefMut};

use bitply_game::{Game, GameError};
use bitply_pgn::Record;

/// A [`Game`], with the tags, comments and variations of the record that it was loaded from.
#[derive(Clone, Debug, Default)]
pub struct RecordedGame {
    game: Game,
    source: Option<Record>,
}

impl RecordedGame {
    /// A game that was stored apart from its source, as in a pickle.
    pub fn new(game: Game, source: Option<Record>) -> RecordedGame {
        RecordedGame { game, source }
    }

    /// The record's main line as a game.
    ///
    /// # Errors
    /// As [`Record::to_game`].
    pub fn load(record: Record, automatic_draws: bool) -> Result<RecordedGame, GameError> {
        let game = if automatic_draws {
            record.to_game()
        } else {
            record.to_game_without_automatic_draws()
        };
        Ok(RecordedGame::new(game?, Some(record)))
    }

    /// The record as it was loaded.
    pub fn source(&self) -> Option<&Record> {
        self.source.as_ref()
    }

    /// The game as it stands, with all of its source that still applies.
    pub fn record(&self) -> Record {
        match &self.source {
            Some(source) => source.updated(&self.game),
            None => Record::from_game(&self.game),
        }
    }
}

impl From<Game> for RecordedGame {
    fn from(game: Game) -> RecordedGame {
        RecordedGame::new(game, None)
    }
}

impl Deref for RecordedGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for RecordedGame {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
