use bitply_core::Color;
use bitply_glue::{History, RecordedGame};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, refused_by_game},
    memory, objects,
    pack::{Packer, Unpacker},
    position::Position,
    record::{RecordHandle, movetext_size, tags_size},
};

/// About what the search for a mate after a timeout holds at its largest.
const MATE_SEARCH_BYTES: usize = 2 << 20;

/// A refereed game. Each change returns the new state. A refusal throws, and changes nothing.
#[wasm_bindgen]
pub struct Game {
    pub(crate) inner: RecordedGame,
    /// An estimate of the bytes of the record that the game was loaded from.
    source_size: usize,
    history: History<u32>,
}

impl From<RecordedGame> for Game {
    fn from(inner: RecordedGame) -> Game {
        let source_size =
            inner.source().map_or(0, |record| movetext_size(record) + tags_size(record));
        Game { inner, source_size, history: History::default() }
    }
}

#[wasm_bindgen]
impl RecordHandle {
    pub fn to_game(&self, options: JsValue) -> Outcome<Game> {
        let game = RecordedGame::load(self.record.clone(), convert::automatic_draws(&options)?);
        game.map(Game::from).map_err(refused_by_game)
    }
}

impl Game {
    /// The game, once there is surely memory for a change.
    fn changing(&mut self) -> Outcome<&mut bitply_game::Game> {
        memory::require(self.size())?;
        Ok(&mut self.inner)
    }

    fn written_state(&mut self) -> JsValue {
        objects::state(&self.inner, &mut self.history)
    }
}

#[wasm_bindgen]
impl Game {
    /// From a `Position`, a FEN, or a name such as `"kiwipete"`. The default is the start position.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Position | string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Outcome<Game> {
        let mut game = bitply_game::Game::from_line(convert::line_or_position(&fen, &options)?);
        for color in Color::ALL {
            if let Some(name) = convert::given(&convert::option(&options, color.name())?) {
                game.set_player(color, convert::text(name, "a name")?);
            }
        }
        game.set_automatic_draws(convert::automatic_draws(&options)?);
        Ok(RecordedGame::from(game).into())
    }

    /// All that a page needs to draw the game.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&mut self) -> Outcome<JsValue> {
        memory::require(self.size())?;
        Ok(self.written_state())
    }

    /// The rules.
    #[wasm_bindgen(getter, unchecked_return_type = "Variant")]
    pub fn variant(&self) -> String {
        self.inner.start().variant().name().into()
    }

    /// A copy of the position on the board, with the moves that led to it.
    pub fn position(&self) -> Position {
        self.inner.line().clone().into()
    }

    /// Plays a move in any notation. With `player`, it is refused on the other side's turn.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Side")] player: JsValue,
    ) -> Outcome<JsValue> {
        let player = convert::given(&player).map_or(Ok(self.inner.turn()), convert::color)?;
        let text = convert::text(&text, "a move")?;
        self.changing()?
            .as_player(player)
            .and_then(|game| game.play_text(&text))
            .map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// Plays a move as a board widget gives it, or in any notation, and returns that move.
    #[wasm_bindgen(js_name = move, unchecked_return_type = "Move")]
    pub fn play_squares(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] given: JsValue,
    ) -> Outcome<JsValue> {
        let turn = self.inner.turn();
        let game = self.changing()?.as_player(turn).map_err(refused_by_game)?;
        let before = game.position().clone();
        let mv = game.play(convert::find_move(&before, &given)?).map_err(refused_by_game)?;
        Ok(objects::move_object(&before, mv))
    }

    /// Takes back the last move, or else an end that the board does not show.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn undo(&mut self) -> Outcome<JsValue> {
        self.changing()?.undo().map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// Does again what `undo` last took back.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn redo(&mut self) -> Outcome<JsValue> {
        self.changing()?.redo().map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// Ends the game with that side's resignation.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn resign(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Side")] player: JsValue,
    ) -> Outcome<JsValue> {
        self.changing()?.resign(convert::color(&player)?).map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// Ends the game in a draw that both players want.
    #[wasm_bindgen(js_name = agreeDraw, unchecked_return_type = "State")]
    pub fn agree_draw(&mut self) -> Outcome<JsValue> {
        self.changing()?.agree_draw().map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// Ends the game as that side has run out of time. It is a draw if the other side cannot mate.
    #[wasm_bindgen(js_name = timeOut, unchecked_return_type = "State")]
    pub fn time_out(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Side")] player: JsValue,
    ) -> Outcome<JsValue> {
        memory::require(self.size() + MATE_SEARCH_BYTES)?;
        self.inner.time_out(convert::color(&player)?).map_err(refused_by_game)?;
        Ok(self.written_state())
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
        let game = self.changing()?;
        let claim = match is_move {
            true => game.claim_draw_with(convert::find_move(game.position(), &given)?),
            false => game.claim_draw(),
        };
        claim.map_err(refused_by_game)?;
        Ok(self.written_state())
    }

    /// The game as PGN. One from `record.toGame()` keeps that record's tags and annotations.
    pub fn pgn(&self) -> String {
        self.inner.record().to_string()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn size(&self) -> usize {
        let names: usize = Color::ALL.iter().map(|&color| self.inner.player(color).len()).sum();
        4096 + 256 * self.inner.history().len() + self.source_size + names
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn pack(&self) -> String {
        let mut out = Packer::default();
        out.game(&self.inner);
        self.inner.source().into_iter().for_each(|source| out.record(source));
        out.finish()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn unpack(packed: &str) -> Game {
        let mut input = Unpacker::new(packed);
        let game = input.game();
        RecordedGame::new(game, (!input.is_empty()).then(|| input.record())).into()
    }
}
