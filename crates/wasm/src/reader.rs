//! What `js/reader.ts` builds `readPgn` on. The text stays in JavaScript, and is copied in piece by
//! piece. It is lent for each call, so that an abandoned reader does not keep it alive.

use std::{
    cell::RefCell,
    io::{self, Cursor, Read},
    rc::Rc,
};

use bitply_pgn::Reader;
use js_sys::JsString;
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Outcome, bad_argument, refused_by_pgn},
    record::RecordHandle,
};

/// In UTF-16 code units, as JavaScript counts.
const PIECE_LENGTH: u32 = 8 << 10;

// It is several times faster on long text than the generated conversion of a string.
#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Vec<u8>;
}

type LentText = Rc<RefCell<Option<JsString>>>;

struct Source {
    text: LentText,
    offset: u32,
    piece: Cursor<Vec<u8>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_used_up = self.piece.position() == self.piece.get_ref().len() as u64;
        if let Some(text) = self.text.borrow().as_ref().filter(|_| is_used_up) {
            let mut end = text.length().min(self.offset + PIECE_LENGTH);
            let splits_pair = (0xdc00..0xe000).contains(&(text.char_code_at(end) as u32))
                && (0xd800..0xdc00).contains(&(text.char_code_at(end - 1) as u32));
            end += u32::from(splits_pair);
            self.piece = Cursor::new(TextEncoder::new().encode(&text.slice(self.offset, end)));
            self.offset = end;
        }
        self.piece.read(buffer)
    }
}

#[wasm_bindgen]
pub struct RecordReader {
    reader: Reader<Box<dyn Read>>,
    text: LentText,
}

#[wasm_bindgen]
impl RecordReader {
    #[wasm_bindgen(constructor)]
    pub fn new(source: JsValue, options: JsValue) -> Outcome<RecordReader> {
        if !source.is_string() {
            return Err(bad_argument("PGN", "a string"));
        }
        let text = LentText::default();
        let source = Source { text: text.clone(), offset: 0, piece: Cursor::default() };
        let mut reader = Reader::new(Box::new(source) as Box<dyn Read>)
            .variant(convert::variant(&options)?.unwrap_or_default())
            .strict(convert::option(&options, "strict")?.is_truthy())
            .lenient(convert::option(&options, "lenient")?.is_truthy());
        if let Some(letters) = convert::given(&convert::option(&options, "pieces")?) {
            reader = reader.pieces(&convert::text(letters, "pieces")?).map_err(refused_by_pgn)?;
        }
        Ok(RecordReader { reader, text })
    }

    /// The next game, or the error of a bad one.
    #[wasm_bindgen(unchecked_return_type = "RecordHandle | BitplyError | undefined")]
    pub fn read(&mut self, text: JsString) -> JsValue {
        self.text.replace(Some(text));
        let game = self.reader.next();
        self.text.take();
        game.map(|game| game.map_or_else(refused_by_pgn, |game| RecordHandle::from(game).into()))
            .into()
    }

    /// Passes over some games, good or bad.
    pub fn skip(&mut self, text: JsString, count: usize) {
        self.text.replace(Some(text));
        self.reader.by_ref().take(count).for_each(drop);
        self.text.take();
    }

    /// About what its buffers take.
    pub fn size(&self) -> usize {
        96 << 10
    }

    /// Nothing is kept, since a new reader can find the place again.
    pub fn pack(&self) {}
}
