//! The ends of a game that the board does not show.

use bitply_core::{Color, Move, PieceSet};

use crate::{DrawClaim, Game, GameError, Status, game::Decision};

impl<S: PieceSet> Game<S> {
    /// The grounds for a draw that the position on the board meets, unless the game is over.
    pub fn claimable_draws(&self) -> Vec<DrawClaim> {
        let claims = [
            (self.occurrences() >= 3).then_some(DrawClaim::ThreefoldRepetition),
            (self.position().halfmove_clock() >= 100).then_some(DrawClaim::FiftyMoves),
        ];
        claims.into_iter().flatten().filter(|_| !self.status().is_over()).collect()
    }

    /// Ends the game with that player's resignation, on either side's turn.
    ///
    /// # Errors
    /// The game is over.
    pub fn resign(&mut self, player: Color) -> Result<(), GameError> {
        self.decide(Decision {
            status: Status::Resigned,
            winner: Some(!player),
            player: Some(player),
        })
    }

    /// Ends the game in a draw that both players want.
    ///
    /// # Errors
    /// The game is over.
    pub fn agree_draw(&mut self) -> Result<(), GameError> {
        self.decide(Decision { status: Status::DrawAgreed, winner: None, player: None })
    }

    /// Ends the game on the first of the [`Game::claimable_draws`], and returns that ground.
    ///
    /// # Errors
    /// The game is over, or there is no ground.
    pub fn claim_draw(&mut self) -> Result<DrawClaim, GameError> {
        self.refuse_if_over()?;
        let claim = *self.claimable_draws().first().ok_or(GameError::NoDrawToClaim)?;
        self.decide(Decision { status: Status::DrawClaimed, winner: None, player: None })
            .map(|()| claim)
    }

    /// Plays a move and claims the draw that it brings about. [`Game::undo`] takes back the claim,
    /// and then the move.
    ///
    /// # Errors
    /// The move is refused, or no draw can be claimed after it. It is then not played.
    pub fn claim_draw_with(&mut self, mv: Move) -> Result<DrawClaim, GameError> {
        let mut after = self.clone();
        after.play(mv)?;
        let claim = after.claim_draw().map_err(|_| GameError::NoDrawToClaim)?;
        *self = after;
        Ok(claim)
    }

    /// Ends the game as that player has run out of time. It is a draw if the other side
    /// [has too little to mate](bitply_core::Position::has_insufficient_material).
    ///
    /// # Errors
    /// The game is over.
    pub fn time_out(&mut self, player: Color) -> Result<(), GameError> {
        let winner =
            Some(!player).filter(|&other| !self.position().has_insufficient_material(other));
        self.decide(Decision { status: Status::Timeout, winner, player: Some(player) })
    }
}
