use bitply_core::{Move, PieceKind};
use bitply_game::{GameError, Line};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome},
    memory,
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
    line: Line,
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

    fn current(&self) -> &bitply_core::Position {
        self.line.position()
    }

    fn texts(&self, moves: &[Move]) -> Vec<JsValue> {
        moves.iter().map(|&mv| JsValue::from_str(&self.current().uci(mv))).collect()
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

    /// X-FEN, with an en passant square only where the capture is legal.
    pub fn fen(&self) -> String {
        self.current().fen().to_string()
    }

    /// The start and the moves, as the constructor reads them.
    #[wasm_bindgen(js_name = fenWithMoves, skip_typescript)]
    pub fn fen_with_moves(&self) -> String {
        let mut text = format!("{} moves", self.line.start().fen().with_skipped_square());
        self.line.moves().into_iter().for_each(|mv| text.extend([" ", &self.current().uci(mv)]));
        text
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Color")]
    pub fn turn(&self) -> String {
        self.current().turn().name().into()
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
        let (color, pocket) = (convert::color(&side)?, js_sys::Object::new().into());
        for kind in PieceKind::STANDARD.into_iter().filter(|&kind| kind != PieceKind::KING) {
            convert::set(&pocket, &kind.to_string(), self.current().in_pocket(kind.of(color)));
        }
        Ok(pocket)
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

    /// The letter of the piece on a square, in upper case for White.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
    ) -> Outcome<Option<char>> {
        Ok(self.current().piece_at(convert::square(&square)?).map(|piece| piece.letter()))
    }

    /// All legal moves, in no promised order.
    #[wasm_bindgen(js_name = legalMoves, unchecked_return_type = "string[]")]
    pub fn legal_moves(&self) -> Vec<JsValue> {
        self.texts(&self.current().legal_moves())
    }

    /// The legal moves of the piece on one square.
    #[wasm_bindgen(js_name = legalMovesFrom, unchecked_return_type = "string[]")]
    pub fn legal_moves_from(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
    ) -> Outcome<Vec<JsValue>> {
        Ok(self.texts(&self.current().legal_moves_from(convert::square(&square)?)))
    }

    /// Each square that has a move, with its targets, as chessground takes them.
    #[wasm_bindgen(unchecked_return_type = "Map<Square, Square[]>")]
    pub fn dests(&self) -> JsValue {
        convert::dests(self.current(), &self.current().legal_moves())
    }

    /// The number of legal moves, found without listing them.
    #[wasm_bindgen(js_name = legalMoveCount)]
    pub fn legal_move_count(&self) -> usize {
        self.current().legal_move_count()
    }

    /// A legal move as UCI text.
    pub fn uci(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Outcome<String> {
        Ok(self.current().uci(self.find(&text)?).to_string())
    }

    /// A legal move in standard algebraic notation.
    pub fn san(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Outcome<String> {
        Ok(self.current().san(self.find(&text)?).to_string())
    }

    /// Makes a legal move, or passes with `"0000"`. A refusal throws, and changes nothing.
    pub fn make(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Outcome<()> {
        let mv = self.find(&text)?;
        // The list of moves is reallocated only as it doubles.
        if self.line.plies() >= 1024 && self.line.plies().is_power_of_two() {
            memory::require(self.size())?;
        }
        self.line.make(mv);
        Ok(())
    }

    /// Takes back the last move that was made.
    pub fn unmake(&mut self) -> Outcome<()> {
        self.line
            .unmake()
            .map(drop)
            .ok_or_else(|| convert::refused_by_game(GameError::NothingToUndo))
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
        out.position(&self.line.start());
        self.line.moves().into_iter().for_each(|mv| out.played(mv));
        out.finish()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn unpack(packed: &str) -> Position {
        let mut input = Unpacker::new(packed);
        let mut line = Line::new(input.position());
        while !input.is_empty() {
            line.make(input.played(line.position()));
        }
        Position { line }
    }
}
