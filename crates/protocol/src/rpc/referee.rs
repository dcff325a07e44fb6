//! The methods that read and change the game.

use bitply_core::{Color, Position, Ruleset, Variant};
use bitply_game::{Game, GameError, Line};
use bitply_glue::{RecordedGame, States};
use bitply_pgn::{Reader, Record};
use bitply_text::excerpt;
use serde::Deserialize;

use super::message::{Answer, Error, Request};

const METHODS: &str =
    "new, state, move, undo, redo, resign, time_out, agree_draw, claim_draw, pgn, perft and cancel";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "no parameters")]
pub(super) struct Nothing {}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct New {
    fen: Option<String>,
    pgn: Option<String>,
    chess960: Option<bool>,
    white: Option<String>,
    black: Option<String>,
    variant: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move")]
struct Play {
    #[serde(rename = "move")]
    text: String,
    #[serde(default)]
    player: Option<Player>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a player")]
struct Loser {
    player: Player,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a move, or no parameters")]
struct Claim {
    #[serde(rename = "move")]
    text: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Player {
    White,
    Black,
}

impl Player {
    fn color(self) -> Color {
        Color::ALL[self as usize]
    }
}

impl From<GameError> for Error {
    fn from(refusal: GameError) -> Error {
        Error::refusal(refusal.code(), refusal)
    }
}

#[derive(Default)]
pub(super) struct Referee {
    game: RecordedGame,
    states: States,
}

impl Referee {
    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn call(&mut self, request: &Request) -> Result<Answer<'_>, Error> {
        let game: &mut Game = &mut self.game;
        let no_params = || request.params::<Nothing>().map(drop);
        match request.method.as_str() {
            "move" => {
                let Play { text, player } = request.params()?;
                if let Some(player) = player {
                    game.as_player(player.color())?;
                }
                game.play_text(&text)?;
            }
            "new" => self.start(request.params()?)?,
            "state" => no_params()?,
            "undo" => no_params().and_then(|()| Ok(game.undo().map(drop)?))?,
            "redo" => no_params().and_then(|()| Ok(game.redo().map(drop)?))?,
            "resign" => game.resign(request.params::<Loser>()?.player.color())?,
            "time_out" => game.time_out(request.params::<Loser>()?.player.color())?,
            "agree_draw" => no_params().and_then(|()| Ok(game.agree_draw()?))?,
            "claim_draw" => {
                match request.params::<Claim>()?.text {
                    Some(text) => game.claim_draw_with(
                        game.position().parse_move(&text).map_err(GameError::from)?,
                    )?,
                    None => game.claim_draw()?,
                };
            }
            "pgn" => {
                no_params()?;
                return Ok(Answer::Pgn(self.game.record().to_string()));
            }
            other => {
                let other = excerpt(other);
                return Err(Error::unknown_method(format_args!(
                    "there is no method {other}; there are {METHODS}"
                )));
            }
        }
        Ok(match request.id {
            Some(_) => Answer::State(self.states.of(&self.game, &self.game.legal_moves())),
            None => Answer::Unwanted,
        })
    }

    fn start(
        &mut self,
        New { fen, pgn, chess960, white, black, variant }: New,
    ) -> Result<(), Error> {
        let variant = variant.as_deref().map(read_variant).transpose()?;
        let chess960 = chess960.unwrap_or(false);
        let mut game = match (fen, pgn) {
            (Some(_), Some(_)) => return Err(Error::invalid_params("give fen or pgn, not both")),
            (fen, None) => {
                let ruleset = Ruleset::new(variant.unwrap_or_default(), chess960);
                let line = Line::read(fen.as_deref().unwrap_or("startpos"), ruleset);
                let refusal = |error| Error::refusal("bad_fen", format_args!("bad FEN: {error}"));
                Game::from_line(line.map_err(refusal)?).into()
            }
            (None, Some(text)) => {
                let record = read_pgn(&text, variant.unwrap_or_default())?;
                if chess960 && !record.start().is_chess960() {
                    return Err(Error::invalid_params(
                        r#"PGN is Chess960 only with the tag [Variant "Chess960"]"#,
                    ));
                }
                if let Some(variant) = variant.filter(|&variant| variant != record.variant()) {
                    return Err(Error::invalid_params(format_args!(
                        "the PGN's Variant tag says {}, not {variant}",
                        record.variant().title()
                    )));
                }
                RecordedGame::load(record, true)?
            }
        };
        for (color, name) in Color::ALL.into_iter().zip([white, black]) {
            if let Some(name) = name {
                game.set_player(color, name);
            }
        }
        self.game = game;
        Ok(())
    }
}

fn read_variant(name: &str) -> Result<Variant, Error> {
    name.parse().map_err(|cause| {
        Error::invalid_params(format_args!("unknown variant {}: {cause}", excerpt(name)))
    })
}

fn read_pgn(text: &str, variant: Variant) -> Result<Record, Error> {
    let mut games = Reader::new(text.as_bytes()).variant(variant);
    let record = games.next().ok_or_else(|| Error::invalid_params("pgn holds no game"))?;
    let record = record.map_err(|error| {
        let hint = if error.needs_variant() { " (pass the parameter variant)" } else { "" };
        Error::refusal(error.code(), format_args!("bad PGN: {error}{hint}"))
    })?;
    match games.next() {
        None => Ok(record),
        Some(_) => Err(Error::invalid_params("pgn holds more than one game")),
    }
}
