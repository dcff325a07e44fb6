//! The state object: all that a frontend needs to draw a game, knowing no rules.

use bitply_core::{Color, Move, Position};
use bitply_game::{DrawClaim, Game};
use serde_json::{Map, Value, json};

/// `legal` is the position's moves, which a caller may list even though a draw by rule is reported.
pub fn state(game: &Game, legal: &[Move]) -> Value {
    let position = game.position();
    let pieces = Color::ALL.into_iter().flat_map(|color| position.pieces(color));
    let board =
        pieces.map(|(piece, square)| (square.to_string(), piece.letter().to_string().into()));
    json!({
        "fen": position.fen().to_string(),
        "turn": game.turn().name(),
        "status": game.status().code(),
        "winner": game.winner().map(Color::name),
        "claimable": game.claimable_draws().into_iter().map(DrawClaim::code).collect::<Value>(),
        "checkers": position.checkers().into_iter().map(|square| square.to_string()).collect::<Value>(),
        "chess960": position.is_chess960(),
        "board": board.collect::<Map<_, _>>(),
        "white": game.player(Color::White),
        "black": game.player(Color::Black),
        "can_redo": game.can_redo(),
        "legal": legal.iter().map(|&mv| describe(position, mv)).collect::<Value>(),
        "history": replay(game).map(|(before, mv)| describe(&before, mv)).collect::<Value>(),
    })
}

/// Each move of the game, with the position before it.
pub fn replay(game: &Game) -> impl Iterator<Item = (Position, Move)> {
    game.history().iter().scan(game.start().clone(), |position, &mv| {
        let after = position.after(mv);
        Some((std::mem::replace(position, after), mv))
    })
}

fn describe(position: &Position, mv: Move) -> Value {
    let rook = mv.castling_rook();
    let fields = [
        ("uci", Some(position.uci(mv).to_string())),
        ("san", Some(position.san(mv).to_string())),
        ("from", Some(mv.from().to_string())),
        ("to", Some(mv.to().to_string())),
        ("captured", mv.captured().map(|piece| piece.kind().to_string())),
        ("captured_on", mv.captured_on().map(|square| square.to_string())),
        ("promotion", mv.promotion().map(|kind| kind.to_string())),
        ("rook_from", rook.map(|(from, _)| from.to_string())),
        ("rook_to", rook.map(|(_, to)| to.to_string())),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
