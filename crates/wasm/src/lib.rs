//! Conversions between JavaScript and the Rust crates, with no rules of their own.

mod book;
mod convert;
mod game;
mod memory;
mod numbers;
mod pack;
mod position;
mod queries;
mod reader;
mod record;
mod setup;

use bitply_perft::{Counter, Options, Progress};
use convert::{Outcome, error};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// The number of sequences of `depth` legal moves from a FEN, or a name such as `"kiwipete"`.
///
/// It counts on the calling thread, so in a page run it in a worker.
#[wasm_bindgen]
#[allow(clippy::missing_errors_doc, reason = "this text is for JavaScript, where it throws")]
pub fn perft(
    #[wasm_bindgen(unchecked_param_type = "number")] depth: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string")] fen: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "PositionOptions")] options: JsValue,
) -> Outcome<u128> {
    let root = convert::line(&fen, &options)?;
    let depth = convert::whole(&depth, "the depth")?;
    let nodes = Counter::new(Options::new().threads(1))
        .and_then(|counter| counter.count(root.position(), depth, &Progress::new()));
    nodes.map_err(|refusal| error(refusal.code(), refusal))
}
