//! A game as serde stores it. Loading replays it, so a loaded game is as valid as a played one.

use bitply_core::{Color, PieceSet, Position, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Game, GameError, Status, game::Decision, helpmate::cannot_mate};

const VERSION: u32 = 1;
/// The same, with a `variant` in the start. A release that knows no variants then refuses the game,
/// and does not take it for standard chess.
const VARIANT_VERSION: u32 = 2;
const RESIGNATIONS: [&str; 2] = ["white_resigns", "black_resigns"];
const TIMEOUTS: [&str; 2] = ["white_times_out", "black_times_out"];
/// For a game from PGN, whose recorded result is not the one that [`Game::time_out`] would give.
const LOSSES_ON_TIME: [&str; 2] = ["white_loses_on_time", "black_loses_on_time"];
const DRAWS_ON_TIME: [&str; 2] = ["white_draws_on_time", "black_draws_on_time"];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", bound = "S: PieceSet")]
struct Saved<S> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    white: String,
    black: String,
    automatic_draws: bool,
    null_moves: bool,
    start: Position<S>,
    /// Moves as UCI text, and perhaps a decision after them.
    events: Vec<String>,
    /// How many of the last events are undone, and can be redone.
    undone: usize,
}

fn known_version<'de, R: Deserializer<'de>>(deserializer: R) -> Result<u32, R::Error> {
    match u32::deserialize(deserializer)? {
        known @ (VERSION | VARIANT_VERSION) => Ok(known),
        other => Err(Error::custom(format!(
            "the game has format version {other}, but this release knows only versions 1 and 2"
        ))),
    }
}

impl<S: PieceSet> Serialize for Game<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut whole = self.clone();
        let undone = std::iter::from_fn(|| whole.redo().ok()).count();
        let decision = whole.decision.map(|decision| match (decision.status, decision.player) {
            (Status::Resigned, Some(player)) => RESIGNATIONS[player.index()],
            (_, Some(player)) => match (decision.winner, cannot_mate(whole.position(), !player)) {
                (Some(_), true) => LOSSES_ON_TIME[player.index()],
                (None, false) => DRAWS_ON_TIME[player.index()],
                _ => TIMEOUTS[player.index()],
            },
            (draw, None) => draw.code(),
        });
        let moves = whole.history().iter().map(|&mv| self.start().uci(mv).to_string());
        let saved = Saved {
            version: if self.start().variant() == Variant::Chess {
                VERSION
            } else {
                VARIANT_VERSION
            },
            white: self.player(Color::White).into(),
            black: self.player(Color::Black).into(),
            automatic_draws: self.automatic_draws,
            null_moves: self.null_moves,
            start: self.start().clone(),
            events: moves.chain(decision.map(String::from)).collect(),
            undone,
        };
        saved.serialize(serializer)
    }
}

impl<'de, S: PieceSet> Deserialize<'de> for Game<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let mut game = Game::from_position(saved.start);
        // The settings may have been looser when the moves were played.
        game.set_automatic_draws(false).set_null_moves(true);
        for (number, event) in (1..).zip(&saved.events) {
            replay(&mut game, event)
                .map_err(|error| Error::custom(format!("event {number}: {error}")))?;
        }
        for _ in 0..saved.undone {
            game.undo().map_err(Error::custom)?;
        }
        game.set_player(Color::White, saved.white).set_player(Color::Black, saved.black);
        game.set_automatic_draws(saved.automatic_draws).set_null_moves(saved.null_moves);
        Ok(game)
    }
}

fn replay<S: PieceSet>(game: &mut Game<S>, event: &str) -> Result<(), GameError> {
    for player in Color::ALL {
        let is_among = |names: [&str; 2]| names[player.index()] == event;
        if is_among(RESIGNATIONS) {
            return game.resign(player);
        }
        if is_among(LOSSES_ON_TIME) || is_among(DRAWS_ON_TIME) {
            return game.rule_timeout(player, is_among(LOSSES_ON_TIME));
        }
        if is_among(TIMEOUTS) {
            return game.time_out(player);
        }
    }
    match event {
        _ if event == Status::DrawAgreed.code() => game.agree_draw(),
        // A game that 0.2.0 saved may claim a repetition across a null move.
        _ if event == Status::DrawClaimed.code()
            && game.history().iter().any(|mv| mv.is_null()) =>
        {
            game.decide(Decision { status: Status::DrawClaimed, winner: None, player: None })
        }
        _ if event == Status::DrawClaimed.code() => game.claim_draw().map(drop),
        _ => game.play_text(event).map(drop),
    }
}
