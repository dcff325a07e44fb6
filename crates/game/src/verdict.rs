//! How the laws end a game. A [`Game`](crate::Game), a PGN record and a batch of games each count
//! repetitions in their own way, and all ask here what the count means.

use bitply_core::{Color, PieceSet, Position};

use crate::{DrawClaim, Status};

/// Fivefold repetition takes eight reversible half-moves, even if all of them are passes.
const SHORTEST_FIVEFOLD: u32 = 8;

/// A position, and whether its side to move has a legal move.
pub struct Verdict<'a, S> {
    position: &'a Position<S>,
    has_move: bool,
}

impl<'a, S: PieceSet> Verdict<'a, S> {
    /// Counts the legal moves.
    pub fn of(position: &'a Position<S>) -> Self {
        Verdict::with_move_count(position, position.legal_move_count())
    }

    /// For a caller that has the legal moves already.
    pub fn with_move_count(position: &'a Position<S>, count: usize) -> Self {
        Verdict { position, has_move: count > 0 }
    }

    /// The status without automatic draws: a variant's end, checkmate, stalemate, check or ongoing.
    pub fn on_board(&self) -> Status {
        match (self.has_move, self.position.is_check()) {
            (false, _) if self.position.variant_end().is_some() => Status::VariantEnd,
            (false, true) => Status::Checkmate,
            (false, false) => Status::Stalemate,
            (true, true) => Status::Check,
            (true, false) => Status::Ongoing,
        }
    }

    /// The status with automatic draws. `occurrences` says how often the position has stood,
    /// counting now, and is called only if the answer matters.
    pub fn status(&self, occurrences: impl FnOnce() -> u32) -> Status {
        match self.on_board() {
            status if status.is_over() => status,
            _ if self.position.is_insufficient_material() => Status::InsufficientMaterial,
            _ if self.has_quiet_moves(75) => Status::SeventyFiveMoves,
            _ if self.position.reversible_plies() >= SHORTEST_FIVEFOLD && occurrences() >= 5 => {
                Status::FivefoldRepetition
            }
            status => status,
        }
    }

    /// The side that has won on the board.
    pub fn winner(&self) -> Option<Color> {
        if self.has_move { None } else { self.position.winner() }
    }

    /// The draws that a player may claim, if the game is not over.
    pub fn claims(&self, occurrences: u32) -> impl Iterator<Item = DrawClaim> + use<S> {
        let claims = [
            (occurrences >= 3).then_some(DrawClaim::ThreefoldRepetition),
            self.has_quiet_moves(50).then_some(DrawClaim::FiftyMoves),
        ];
        claims.into_iter().flatten()
    }

    /// Whether each side has made so many moves with no capture or pawn move, and the variant counts them.
    fn has_quiet_moves(&self, moves: u32) -> bool {
        self.position.halfmove_clock() >= 2 * moves && self.position.variant().has_fifty_move_rule()
    }
}
