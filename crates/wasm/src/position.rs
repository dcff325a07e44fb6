use bitply_core::Move;
use bitply_game::Line;
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome},
    memory, objects,
    pack::{Packer, Unpacker},
};

/// About what a line keeps for each move.
const MOVE_BYTES: usize = 72;

/// A playable position, and the moves made on it. Moves are text: UCI out, and any notation in.
///
/// Draws by rule stop no move: see `Game`.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Position {
    pub(crate) line: Line,
}

impl From<Line> for Position {
    fn from(line: Line) -> Position {
        Position { line }
    }
}

impl Position {
    fn find(&self, text: &JsValue) -> Outcome<Move> {
        self.current().parse_move(&convert::text(text, "a move")?).map_err(convert::refused)
    }

    #[inline]
    pub(crate) fn add(&mut self, mv: Move) -> Outcome<()> {
        // The list of moves is reallocated only as it doubles.
        if self.line.plies() >= 1024 && self.line.plies().is_power_of_two() {
            memory::require(self.size())?;
        }
        self.line.make(mv);
        Ok(())
    }

    fn written(&self, mv: Move, as_san: bool) -> JsValue {
        objects::text(&if as_san { self.current().san(mv) } else { self.current().uci(mv) })
    }

    pub(crate) fn current(&self) -> &bitply_core::Position {
        self.line.position()
    }
}

#[wasm_bindgen]
impl Position {
    /// From a FEN, or a name such as `"kiwipete"`. The default is the start position.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "PositionOptions")] options: JsValue,
    ) -> Outcome<Position> {
        convert::line(&fen, &options).map(Position::from)
    }

    /// The Chess960 start with this number from 0 to 959.
    pub fn chess960(
        #[wasm_bindgen(unchecked_param_type = "number")] number: JsValue,
    ) -> Outcome<Position> {
        let start = convert::whole(&number, "the number")?
            .try_into()
            .ok()
            .and_then(bitply_core::Position::chess960);
        start
            .map(|start| Line::new(start).into())
            .ok_or_else(|| convert::bad_argument("the number", "below 960"))
    }

    /// The start and the moves, as the constructor reads them.
    #[wasm_bindgen(js_name = fenWithMoves, skip_typescript)]
    pub fn fen_with_moves(&self) -> String {
        let mut text = format!("{} moves", self.line.start().fen().with_skipped_square());
        self.line.moves().into_iter().for_each(|mv| text.extend([" ", &self.current().uci(mv)]));
        text
    }

    /// Whether castling is written as king-takes-rook.
    #[wasm_bindgen(js_name = isChess960)]
    pub fn is_chess960(&self) -> bool {
        self.current().is_chess960()
    }

    /// The rules.
    #[wasm_bindgen(getter, unchecked_return_type = "Variant")]
    pub fn variant(&self) -> String {
        self.current().variant().name().into()
    }

    /// How many pieces of each kind a side can drop, in Crazyhouse.
    #[wasm_bindgen(unchecked_return_type = "Pocket")]
    pub fn pocket(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Side")] side: JsValue,
    ) -> Outcome<JsValue> {
        Ok(convert::pocket(self.current(), convert::color(&side)?))
    }

    /// The number of checks that a side must still give to win, if the variant is Three-check.
    #[wasm_bindgen(js_name = checksLeft)]
    pub fn checks_left(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Side")] side: JsValue,
    ) -> Outcome<Option<u8>> {
        Ok(self.current().checks_left(convert::color(&side)?))
    }

    /// Whether a rule of the variant has ended the game.
    #[wasm_bindgen(js_name = isVariantEnd)]
    pub fn is_variant_end(&self) -> bool {
        self.current().variant_end().is_some()
    }

    /// The side that has won on the board, by checkmate or by a rule of the variant.
    #[wasm_bindgen(getter, unchecked_return_type = "Color | null")]
    pub fn winner(&self) -> JsValue {
        self.current().winner().map_or(JsValue::NULL, |color| color.name().into())
    }

    /// The number of legal moves, found without listing them.
    #[wasm_bindgen(js_name = legalMoveCount)]
    pub fn legal_move_count(&self) -> usize {
        self.current().legal_move_count()
    }

    #[wasm_bindgen(js_name = __make, skip_typescript)]
    pub fn make(&mut self, text: JsValue) -> Outcome<()> {
        self.add(self.find(&text)?)
    }

    /// The same for a short text in two words. If it is false, `__make` says why.
    #[wasm_bindgen(js_name = __makeShort, skip_typescript)]
    pub fn make_short(&mut self, low: u32, high: u32) -> bool {
        objects::parse_words(self.current(), low, high).is_some_and(|mv| self.add(mv).is_ok())
    }

    /// A legal move as SAN or as UCI text.
    #[wasm_bindgen(js_name = __write, skip_typescript)]
    pub fn write(&self, text: JsValue, as_san: bool) -> Outcome<JsValue> {
        Ok(self.written(self.find(&text)?, as_san))
    }

    /// The same for a short text in two words. If it is undefined, `__write` says why.
    #[wasm_bindgen(js_name = __writeShort, skip_typescript)]
    pub fn write_short(&self, low: u32, high: u32, as_san: bool) -> JsValue {
        let found = objects::parse_words(self.current(), low, high);
        found.map_or(JsValue::UNDEFINED, |mv| self.written(mv, as_san))
    }

    /// Whether there was a move to take back.
    #[wasm_bindgen(js_name = __unmake, skip_typescript)]
    pub fn unmake(&mut self) -> bool {
        self.line.unmake().is_some()
    }

    /// Whether the side to move is in check.
    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.current().is_check()
    }

    /// Whether the side to move is in check and has no legal move.
    #[wasm_bindgen(js_name = isCheckmate)]
    pub fn is_checkmate(&self) -> bool {
        self.current().is_checkmate()
    }

    /// Whether the side to move is not in check, yet has no legal move.
    #[wasm_bindgen(js_name = isStalemate)]
    pub fn is_stalemate(&self) -> bool {
        self.current().is_stalemate()
    }

    /// The squares of one side's pieces that attack a square, pinned or not.
    #[wasm_bindgen(unchecked_return_type = "Square[]")]
    pub fn attackers(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Side")] by: JsValue,
    ) -> Outcome<Vec<String>> {
        Ok(convert::squares(
            self.current().attackers(convert::square(&square)?, convert::color(&by)?),
        ))
    }

    /// The board as an SVG picture.
    pub fn svg(&self) -> String {
        self.current().svg(self.line.last_move()).to_string()
    }

    /// An independent copy, with the same moves to take back.
    pub fn copy(&self) -> Position {
        self.clone()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn size(&self) -> usize {
        512 + self.line.plies() * MOVE_BYTES
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn pack(&self) -> String {
        let mut out = Packer::default();
        out.line(&self.line);
        out.finish()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn unpack(packed: &str) -> Position {
        Unpacker::new(packed).line().into()
    }
}
