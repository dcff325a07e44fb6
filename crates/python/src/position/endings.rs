//! Checks, and how the game stands.

use bitply_core::Color;
use bitply_game::{DrawClaim, Status};
use pyo3::prelude::*;

use super::Position;
use crate::convert;

#[pymethods]
impl Position {
    /// Whether a rule of the variant has ended the game.
    fn is_variant_end(&self) -> bool {
        self.current().variant_end().is_some()
    }

    /// The side that has won on the board, by checkmate or by a rule of the variant.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.current().winner().map(Color::name)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.current().is_check()
    }

    /// Whether the side to move is in check and has no legal move.
    fn is_checkmate(&self) -> bool {
        self.current().is_checkmate()
    }

    /// Whether the side to move is not in check, yet has no legal move.
    fn is_stalemate(&self) -> bool {
        self.current().is_stalemate()
    }

    /// Whether neither side has the material to mate.
    fn is_insufficient_material(&self) -> bool {
        self.current().is_insufficient_material()
    }

    /// Whether the position has stood at least `count` times in its `history`, counting now.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: i64) -> PyResult<bool> {
        Ok(u64::from(self.line.occurrences()) >= convert::whole("count", count)?)
    }

    /// How the board stands, such as `"ongoing"`, `"check"` or `"fivefold_repetition"`.
    #[getter]
    fn status(&self) -> &'static str {
        self.line.status().code()
    }

    /// Which of `"threefold_repetition"` and `"fifty_moves"` the position meets, unless the game is over.
    fn claimable_draws(&self) -> Vec<&'static str> {
        self.line.claimable_draws().into_iter().map(DrawClaim::code).collect()
    }

    /// Whether the rules have ended the game. With `claim_draw`, it is also over if the side to
    /// move can claim a draw, now or with its next move.
    #[pyo3(signature = (claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.standing(claim_draw).is_over()
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"` if the game `is_game_over`, and otherwise `"*"`.
    #[pyo3(signature = (claim_draw=false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        self.standing(claim_draw).result(self.current().winner())
    }
}

impl Position {
    fn standing(&self, claim_draw: bool) -> Status {
        if claim_draw && self.line.can_claim_draw() {
            Status::DrawClaimed
        } else {
            self.line.status()
        }
    }
}
