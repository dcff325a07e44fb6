//! What has happened in a game: its moves, its end, and how much of that has been taken back.

use std::borrow::Cow;

use bitply_core::Color;
use bitply_game::{Game, GameError, Status};

use super::{Packer, Unpacker};

impl Packer {
    pub fn course(&mut self, game: &Game) {
        let mut whole = Cow::Borrowed(game);
        let mut undone = 0;
        while whole.can_redo() && whole.to_mut().redo().is_ok() {
            undone += 1;
        }
        self.count(whole.history().len());
        whole.history().iter().for_each(|&mv| self.played(mv));
        self.text(whole.status().code());
        self.count(whole.winner().map_or(Color::ALL.len(), Color::index));
        self.count(undone);
    }
}

impl Unpacker<'_> {
    /// The game must be as it was made: new, or just loaded from its record.
    pub fn course(&mut self, game: &mut Game) -> Result<(), GameError> {
        let mut position = game.start().clone();
        let moves: Vec<_> = (0..self.count())
            .map(|_| {
                let mv = self.played(&position);
                position.make(mv);
                mv
            })
            .collect();
        let status = self.text();
        let winner = Color::ALL.get(self.count()).copied();
        if (game.history(), game.status().code(), game.winner()) != (&moves, status, winner) {
            while game.undo().is_ok() {}
            moves.into_iter().try_for_each(|mv| game.play(mv).map(drop))?;
            end(game, status, winner)?;
        }
        (0..self.count()).try_for_each(|_| game.undo().map(drop))
    }
}

/// Repeats an end that the board does not show.
fn end(game: &mut Game, status: &str, winner: Option<Color>) -> Result<(), GameError> {
    let is = |wanted: Status| status == wanted.code();
    match winner {
        Some(winner) if is(Status::Resigned) => game.resign(!winner),
        Some(winner) if is(Status::Timeout) => game.time_out(!winner),
        None if is(Status::Timeout) => {
            // The side that ran out of time is one whose opponent cannot mate.
            game.time_out(Color::White)?;
            if game.winner().is_none() {
                return Ok(());
            }
            game.undo()?;
            game.time_out(Color::Black)
        }
        _ if is(Status::DrawAgreed) => game.agree_draw(),
        _ if is(Status::DrawClaimed) => game.claim_draw().map(drop),
        _ => Ok(()),
    }
}
