//! The ends of a game that the board does not show.

use bitply_core::{Color, Move, PieceSet};

use crate::{DrawClaim, Game, GameError, Status, game::Decision, helpmate::cannot_mate};

impl<S: PieceSet> Game<S> {
    /// The grounds for a draw that the position on the board meets, unless the game is over.
    pub fn claimable_draws(&self) -> Vec<DrawClaim> {
        self.line().grounds_for_draw().filter(|_| !self.status().is_over()).collect()
    }

    /// Ends the game with that player's resignation, on either side's turn. As in online play, a
    /// resignation always loses, even if the other side could not have mated.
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

    /// Ends the game as that player has run out of time. It is a draw if no series of legal moves
    /// lets the other side give mate, as FIDE's article 6.9 says.
    ///
    /// A search looks for that proof. It gives up after 50,000 positions, and then the win stands.
    /// The search takes no account of the 75-move rule or of repetition.
    ///
    /// ```
    /// use bitply_core::{Color, Position};
    /// use bitply_game::Game;
    ///
    /// // Black's only move captures White's queen.
    /// let mut game = Game::from_position(Position::from_fen("7k/6Q1/8/8/8/8/8/K7 b")?);
    /// game.time_out(Color::Black)?;
    /// assert_eq!(game.winner(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The game is over.
    pub fn time_out(&mut self, player: Color) -> Result<(), GameError> {
        self.refuse_if_over()?;
        self.rule_timeout(player, !cannot_mate(self.position(), !player))
    }

    /// Ends the game on time with a result that is already known, as that of a recorded game is.
    ///
    /// # Errors
    /// The game is over.
    #[doc(hidden)]
    pub fn rule_timeout(&mut self, player: Color, is_lost: bool) -> Result<(), GameError> {
        let winner = is_lost.then_some(!player);
        self.decide(Decision { status: Status::Timeout, winner, player: Some(player) })
    }
}
