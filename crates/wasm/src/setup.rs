use bitply_core::{Piece, SetupError};
use bitply_game::Line;
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, bad_argument},
    pack::{Packer, Unpacker},
    position::Position,
};

/// A board that can be edited freely, and need not be playable.
#[wasm_bindgen]
pub struct Setup(bitply_core::Setup);

#[wasm_bindgen]
impl Setup {
    /// An empty board, or a position, a name or any FEN that can be read.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Position | string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "PositionOptions")] options: JsValue,
    ) -> Outcome<Setup> {
        let variant = convert::variant(&options)?.unwrap_or_default();
        let mut setup = match (convert::position_or_fen(&fen, &options), fen.as_string()) {
            _ if convert::given(&fen).is_none() => {
                bitply_core::Setup::empty().set_variant(variant).clone()
            }
            (Ok(position), _) => position.to_setup(),
            (Err(refusal), text) => {
                text.and_then(|text| variant.read_setup(&text).ok()).ok_or(refusal)?
            }
        };
        setup.set_chess960(
            setup.is_chess960() || convert::option(&options, "chess960")?.is_truthy(),
        );
        Ok(Setup(setup))
    }

    /// Puts the piece of a letter on a square, in upper case for White.
    pub fn put(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
        #[wasm_bindgen(unchecked_param_type = "string")] piece: JsValue,
    ) -> Outcome<()> {
        let piece = convert::text(&piece, "a piece")?.parse().ok().and_then(Piece::from_letter);
        let piece = piece.ok_or_else(|| bad_argument("a piece", "a letter such as K or p"))?;
        self.0.put(convert::square(&square)?, piece);
        Ok(())
    }

    /// Empties a square.
    pub fn remove(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
    ) -> Outcome<()> {
        self.0.remove(convert::square(&square)?);
        Ok(())
    }

    /// The letter of the piece on a square.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
    ) -> Outcome<Option<char>> {
        Ok(self.0.piece_at(convert::square(&square)?).map(Piece::letter))
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Color")]
    pub fn turn(&self) -> String {
        self.0.turn().name().into()
    }

    #[wasm_bindgen(setter)]
    pub fn set_turn(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Color")] side: JsValue,
    ) -> Outcome<()> {
        self.0.set_turn(convert::color(&side)?);
        Ok(())
    }

    /// The squares of the rooks that may still castle. Assign to change them.
    #[wasm_bindgen(getter = castlingRooks, unchecked_return_type = "readonly Square[]")]
    pub fn castling_rooks(&self) -> Vec<String> {
        convert::squares(self.0.castling_rooks())
    }

    #[wasm_bindgen(setter = castlingRooks)]
    pub fn set_castling_rooks(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly string[]")] squares: JsValue,
    ) -> Outcome<()> {
        let squares: Array =
            squares.dyn_into().map_err(|_| bad_argument("the rooks", "an array of squares"))?;
        self.0.set_castling_rooks(
            squares.iter().map(|name| convert::square(&name)).collect::<Outcome<_>>()?,
        );
        Ok(())
    }

    /// The square that a pawn has just skipped with a double push.
    #[wasm_bindgen(getter = enPassant, unchecked_return_type = "Square | undefined")]
    pub fn en_passant(&self) -> Option<String> {
        self.0.skipped_square().map(|square| square.to_string())
    }

    #[wasm_bindgen(setter = enPassant)]
    pub fn set_en_passant(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | undefined")] square: JsValue,
    ) -> Outcome<()> {
        self.0.set_skipped_square(convert::given(&square).map(convert::square).transpose()?);
        Ok(())
    }

    /// The half-moves since the last capture or pawn move.
    #[wasm_bindgen(getter = halfmoveClock)]
    pub fn halfmove_clock(&self) -> u32 {
        self.0.halfmove_clock()
    }

    #[wasm_bindgen(setter = halfmoveClock)]
    pub fn set_halfmove_clock(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] clock: JsValue,
    ) -> Outcome<()> {
        self.0.set_halfmove_clock(convert::whole(&clock, "the clock")?);
        Ok(())
    }

    /// The number of the move to be played, from 1.
    #[wasm_bindgen(getter = fullmoveNumber)]
    pub fn fullmove_number(&self) -> u32 {
        self.0.fullmove_number()
    }

    #[wasm_bindgen(setter = fullmoveNumber)]
    pub fn set_fullmove_number(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] number: JsValue,
    ) -> Outcome<()> {
        self.0.set_fullmove_number(convert::whole(&number, "the number")?);
        Ok(())
    }

    /// Whether king and rooks may castle from any file.
    #[wasm_bindgen(getter)]
    pub fn chess960(&self) -> bool {
        self.0.is_chess960()
    }

    #[wasm_bindgen(setter)]
    pub fn set_chess960(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "boolean")] chess960: JsValue,
    ) {
        self.0.set_chess960(chess960.is_truthy());
    }

    /// X-FEN, whether or not it can be played.
    pub fn fen(&self) -> String {
        self.0.fen().to_string()
    }

    /// All the reasons why this cannot be played.
    #[wasm_bindgen(unchecked_return_type = "Fault[]")]
    pub fn faults(&self) -> Vec<JsValue> {
        self.0.faults().map(describe).collect()
    }

    /// The position. It throws the first fault, if there is one.
    #[wasm_bindgen(js_name = toPosition)]
    pub fn to_position(&self) -> Outcome<Position> {
        self.0
            .to_position()
            .map(|start| Line::new(start).into())
            .map_err(|fault| convert::error(fault.code(), fault))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn size(&self) -> usize {
        512
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn pack(&self) -> String {
        let mut out = Packer::default();
        out.setup(&self.0);
        out.finish()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn unpack(packed: &str) -> Setup {
        Setup(Unpacker::new(packed).setup())
    }
}

fn describe(fault: SetupError) -> JsValue {
    let object = Object::new().into();
    convert::set(&object, "code", fault.code());
    convert::set(&object, "message", fault.to_string());
    if let Some(square) = fault.square() {
        convert::set(&object, "square", square.to_string());
    }
    object
}
