use bitply_core::Color;
use bitply_game::json::StateWriter;
use bitply_pgn::Record;
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, refused_by_game},
    position::Position,
};

/// A refereed game. Each change returns the new state. A refusal throws, and changes nothing.
#[wasm_bindgen]
pub struct Game {
    inner: bitply_game::Game,
    states: StateWriter,
}

impl From<bitply_game::Game> for Game {
    fn from(inner: bitply_game::Game) -> Game {
        Game { inner, states: StateWriter::default() }
    }
}

#[wasm_bindgen]
impl Game {
    /// From a FEN, or a name such as `"kiwipete"`. The default is the start position.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Outcome<Game> {
        let mut inner = bitply_game::Game::from_position(convert::position(&fen, &options)?);
        for color in Color::ALL {
            if let Some(name) = convert::given(&convert::option(&options, color.name())?) {
                inner.set_player(color, convert::text(name, "a name")?);
            }
        }
        inner.set_automatic_draws(convert::option(&options, "automaticDraws")? != JsValue::FALSE);
        Ok(inner.into())
    }

    /// All that a page needs to draw the game.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&mut self) -> Outcome<JsValue> {
        let mut json = Vec::new();
        self.states.write(&mut json, &self.inner, &mut self.inner.legal_moves());
        js_sys::JSON::parse(&String::from_utf8_lossy(&json))
    }

    /// A copy of the position on the board.
    pub fn position(&self) -> Position {
        self.inner.position().clone().into()
    }

    /// Plays a move in any notation. With `player`, it is refused on the other side's turn.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Color")] player: JsValue,
    ) -> Outcome<JsValue> {
        let player = convert::given(&player).map_or(Ok(self.inner.turn()), convert::color)?;
        let text = convert::text(&text, "a move")?;
        self.inner
            .as_player(player)
            .and_then(|game| game.play_text(&text))
            .map_err(refused_by_game)?;
        self.state()
    }

    /// Plays a move as a board widget gives it, or in any notation, and returns that move.
    #[wasm_bindgen(js_name = move, unchecked_return_type = "Move")]
    pub fn play_squares(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] given: JsValue,
    ) -> Outcome<JsValue> {
        let game = self.inner.as_player(self.inner.turn()).map_err(refused_by_game)?;
        let before = game.position().clone();
        let mv = game.play(convert::find_move(&before, &given)?).map_err(refused_by_game)?;
        convert::move_object(&before, mv)
    }

    /// Each square that has a move, with its targets, as chessground takes them.
    #[wasm_bindgen(unchecked_return_type = "Map<Square, Square[]>")]
    pub fn dests(&self) -> JsValue {
        convert::dests(self.inner.position(), &self.inner.legal_moves())
    }

    /// Takes back the last move, or else an end that the board does not show.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn undo(&mut self) -> Outcome<JsValue> {
        self.inner.undo().map_err(refused_by_game)?;
        self.state()
    }

    /// Does again what `undo` last took back.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn redo(&mut self) -> Outcome<JsValue> {
        self.inner.redo().map_err(refused_by_game)?;
        self.state()
    }

    /// Ends the game with that side's resignation.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn resign(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Color")] player: JsValue,
    ) -> Outcome<JsValue> {
        self.inner.resign(convert::color(&player)?).map_err(refused_by_game)?;
        self.state()
    }

    /// Ends the game in a draw that both players want.
    #[wasm_bindgen(js_name = agreeDraw, unchecked_return_type = "State")]
    pub fn agree_draw(&mut self) -> Outcome<JsValue> {
        self.inner.agree_draw().map_err(refused_by_game)?;
        self.state()
    }

    /// Ends the game as that side has run out of time. It is a draw if the other side cannot mate.
    #[wasm_bindgen(js_name = timeOut, unchecked_return_type = "State")]
    pub fn time_out(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Color")] player: JsValue,
    ) -> Outcome<JsValue> {
        self.inner.time_out(convert::color(&player)?).map_err(refused_by_game)?;
        self.state()
    }

    /// Ends the game on one of the state's `claimable` grounds. Given a move, it plays that and
    /// claims the draw that it brings about, or else does neither.
    #[wasm_bindgen(js_name = claimDraw, unchecked_return_type = "State")]
    pub fn claim_draw(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "MoveInput")] given: JsValue,
    ) -> Outcome<JsValue> {
        // As an event's handler, this is given an event.
        let is_move =
            given.is_string() || convert::option(&given, "from").is_ok_and(|from| from.is_string());
        let claim = match is_move {
            true => self.inner.claim_draw_with(convert::find_move(self.inner.position(), &given)?),
            false => self.inner.claim_draw(),
        };
        claim.map_err(refused_by_game)?;
        self.state()
    }

    /// The game as PGN.
    pub fn pgn(&self) -> String {
        Record::from_game(&self.inner).to_string()
    }
}
