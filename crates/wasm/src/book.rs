use bitply_core::{BookError, Variant};
use bitply_glue::sorted_book;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome},
    objects,
};

/// The size of an entry, which begins with its position's key.
const ENTRY_BYTES: u32 = 16;

// The bytes stay in JavaScript's memory, so that even a large book is packed and unpacked at once.
/// A Polyglot opening book.
#[wasm_bindgen]
pub struct Book(Uint8Array);

impl Book {
    /// The offset of the first entry whose key does not come before the wanted place.
    fn partition_point(&self, is_before: impl Fn(u64) -> bool) -> u32 {
        let (mut low, mut high) = (0, self.0.length() / ENTRY_BYTES);
        while low < high {
            let middle = low.midpoint(high);
            let bytes = (0..8).map(|index| self.0.get_index(middle * ENTRY_BYTES + index));
            match is_before(bytes.fold(0, |key, byte| key << 8 | u64::from(byte))) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low * ENTRY_BYTES
    }
}

fn refused(fault: BookError) -> JsValue {
    convert::error("bad_book", fault)
}

#[wasm_bindgen]
impl Book {
    /// From the bytes of its file. A damaged book throws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> Outcome<Book> {
        let bytes = sorted_book(convert::bytes(&bytes, "a book")?).map_err(refused)?;
        Ok(Book(Uint8Array::from(&bytes[..])))
    }

    /// The legal moves that the book has for a position or a FEN, each with its weight.
    #[wasm_bindgen(unchecked_return_type = "BookMove[]")]
    pub fn moves(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Position | string")] position: JsValue,
    ) -> Outcome<Vec<JsValue>> {
        let position = convert::position_or_fen(&position, &JsValue::UNDEFINED)?;
        if position.variant() != Variant::Chess {
            let message = format_args!(
                "a Polyglot book holds only standard chess, not {}",
                position.variant().title()
            );
            return Err(convert::error("unsupported_variant", message));
        }
        let describe = |(mv, weight)| {
            let object = objects::move_object(&position, mv);
            convert::set(&object, "weight", weight);
            object
        };
        let wanted = position.polyglot_key();
        let start = self.partition_point(|key| key < wanted);
        let entries = self.0.subarray(start, self.partition_point(|key| key <= wanted)).to_vec();
        let book = bitply_core::Book::new(entries).map_err(refused)?;
        Ok(book.moves(&position).map(describe).collect())
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn size(&self) -> usize {
        512 + self.0.length() as usize
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn pack(&self) -> Uint8Array {
        self.0.clone()
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn unpack(packed: Uint8Array) -> Book {
        Book(packed)
    }
}
