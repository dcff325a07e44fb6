//! A game in words.

use bitply_core::{Color, Move, Position};
use bitply_game::{Game, Status};

pub fn status(game: &Game) -> String {
    let mut words = match (game.status(), game.winner()) {
        (Status::Ongoing, _) => format!("{} to move", game.turn()),
        (Status::Check, _) => format!("{} to move, in check", game.turn()),
        (status, Some(winner)) => format!("{winner} wins by {}", ending(status, game.position())),
        (status @ Status::VariantEnd, None) => {
            format!("draw by {}", ending(status, game.position()))
        }
        (status, None) => status.to_string(),
    };
    for claim in game.claimable_draws() {
        words += &format!("; a draw can be claimed by {claim}");
    }
    words
}

/// How a game ended in this position, in the variant's own words where it has any.
pub fn ending(status: Status, position: &Position) -> String {
    position.variant_end().map_or(status.to_string(), |end| end.to_string())
}

/// The moves from the one with index `first`, in SAN with their numbers.
pub fn history(game: &Game, first: usize) -> Vec<String> {
    let mut position = game.start().clone();
    let mut words = Vec::new();
    for (index, &mv) in game.history().iter().enumerate() {
        if index >= first {
            let number = position.fullmove_number();
            let san = position.san(mv);
            words.push(match position.turn() {
                Color::White => format!("{number}. {san}"),
                Color::Black if index == first => format!("{number}... {san}"),
                Color::Black => san.to_string(),
            });
        }
        position.make(mv);
    }
    words
}

pub fn sorted_san(position: &Position, moves: &[Move]) -> Vec<String> {
    let mut names: Vec<_> = moves.iter().map(|&mv| position.san(mv).to_string()).collect();
    names.sort();
    names
}
