//! The kernel, as a module of its own. A page that does not import `perft` then does not load it.

use bitply_core::Variant;
use bitply_perft::{Counter, Options, Progress};
use wasm_bindgen::prelude::*;

/// The count of a position that the main module has read and written again.
///
/// # Errors
/// The code and the message of a refusal, with a space between them.
#[wasm_bindgen]
pub fn count(depth: u32, fen: &str, variant: &str, chess960: bool) -> Result<u128, String> {
    let root = variant.parse().ok().and_then(|rules: Variant| rules.read_fen(fen, chess960).ok());
    let root = root.ok_or("bad_fen the position cannot be counted")?;
    Counter::new(Options::new().threads(1))
        .and_then(|counter| counter.count(&root, depth, &Progress::new()))
        .map_err(|refusal| format!("{} {refusal}", refusal.code()))
}
