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
        Ok(Game { inner, states: StateWriter::default() })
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

    /// Takes back the last move, or else a resignation or an agreed or claimed draw.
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

    /// Ends the game on one of the state's `claimable` grounds.
    #[wasm_bindgen(js_name = claimDraw, unchecked_return_type = "State")]
    pub fn claim_draw(&mut self) -> Outcome<JsValue> {
        self.inner.claim_draw().map_err(refused_by_game)?;
        self.state()
    }

    /// The game as PGN.
    pub fn pgn(&self) -> String {
        Record::from_game(&self.inner).to_string()
    }
}
