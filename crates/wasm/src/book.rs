use wasm_bindgen::prelude::*;

use crate::convert::{self, Outcome};

/// A Polyglot opening book.
#[wasm_bindgen]
pub struct Book(bitply_core::Book<Vec<u8>>);

#[wasm_bindgen]
impl Book {
    /// From the bytes of its file. A damaged book throws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> Outcome<Book> {
        let book = bitply_core::Book::new(convert::bytes(&bytes, "a book")?);
        book.map(Book).map_err(|fault| convert::error("bad_book", fault))
    }

    /// The legal moves that the book has for a position or a FEN, each with its weight.
    #[wasm_bindgen(unchecked_return_type = "BookMove[]")]
    pub fn moves(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Position | string")] position: JsValue,
    ) -> Outcome<Vec<JsValue>> {
        let position = convert::position_or_fen(&position, &JsValue::UNDEFINED)?;
        let describe = |(mv, weight)| {
            convert::move_object(&position, mv)
                .inspect(|object| convert::set(object, "weight", weight))
        };
        self.0.moves(&position).map(describe).collect()
    }
}
