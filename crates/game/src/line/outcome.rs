//! How the laws end a game.

use bitply_core::{Color, PieceSet, Position};

use super::Line;
use crate::{DrawClaim, Status};

impl Status {
    /// How a position stands that has stood so many times, counting now. Automatic draws are
    /// included. [`Line::status`] does the counting for you.
    pub fn of<S: PieceSet>(position: &Position<S>, occurrences: u32) -> Status {
        match Status::without_automatic_draws(position) {
            status if status.is_over() => status,
            status => automatic_draw(position, occurrences).unwrap_or(status),
        }
    }

    /// The result as PGN writes it, given the side that has won.
    pub fn result(self, winner: Option<Color>) -> &'static str {
        match winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None if self.is_over() => "1/2-1/2",
            None => "*",
        }
    }

    pub(crate) fn without_automatic_draws<S: PieceSet>(position: &Position<S>) -> Status {
        match (position.legal_move_count() > 0, position.is_check()) {
            (false, _) if position.variant_end().is_some() => Status::VariantEnd,
            (false, true) => Status::Checkmate,
            (false, false) => Status::Stalemate,
            (true, true) => Status::Check,
            (true, false) => Status::Ongoing,
        }
    }
}

impl<S: PieceSet> Line<S> {
    /// How the board stands, automatic draws included. A draw that the line has gone past does not
    /// count. [`Position::winner`] says who has won.
    pub fn status(&self) -> Status {
        Status::of(&self.position, self.occurrences())
    }

    /// The automatic draw that the position meets. It is the [status](Line::status) if there is a
    /// legal move, so a caller that has the moves need not count them again.
    #[inline]
    pub fn automatic_draw(&self) -> Option<Status> {
        automatic_draw(&self.position, self.occurrences())
    }

    /// The grounds for a draw that the position meets, unless the game is over.
    #[inline]
    pub fn claimable_draws(&self) -> Vec<DrawClaim> {
        self.grounds_for_draw().filter(|_| !self.status().is_over()).collect()
    }

    /// Whether the side to move can claim a draw, either now or with a move that brings one about.
    pub fn can_claim_draw(&self) -> bool {
        let has_ground = |line: &Line<S>| !line.claimable_draws().is_empty();
        // A threefold repetition takes at least eight plies.
        let is_near = self.position.reversible_plies() >= 7 || self.position.halfmove_clock() >= 99;
        let by_move = || self.position.legal_moves().iter().any(|&mv| has_ground(&self.after(mv)));
        has_ground(self) || is_near && !self.status().is_over() && by_move()
    }

    /// The grounds for a draw that the position meets, even if the game is over.
    pub fn grounds_for_draw(&self) -> impl Iterator<Item = DrawClaim> {
        let repetition = (self.occurrences() >= 3).then_some(DrawClaim::ThreefoldRepetition);
        repetition
            .into_iter()
            .chain(has_quiet_moves(&self.position, 50).then_some(DrawClaim::FiftyMoves))
    }
}

#[inline]
fn automatic_draw<S: PieceSet>(position: &Position<S>, occurrences: u32) -> Option<Status> {
    if position.is_insufficient_material() {
        Some(Status::InsufficientMaterial)
    } else if has_quiet_moves(position, 75) {
        Some(Status::SeventyFiveMoves)
    } else {
        (occurrences >= 5).then_some(Status::FivefoldRepetition)
    }
}

/// Whether each side has made so many moves with no capture or pawn move, and the variant counts them.
fn has_quiet_moves<S: PieceSet>(position: &Position<S>, moves: u32) -> bool {
    position.halfmove_clock() >= 2 * moves && position.variant().has_fifty_move_rule()
}
