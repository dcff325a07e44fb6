//! Running out of memory without losing an object. `js/memory.ts` does the rest.

use std::{cell::Cell, hint::black_box};

use wasm_bindgen::prelude::*;

use crate::convert::{Outcome, error};

/// The most that a change to a small object allocates. The search after a timeout needs more, and
/// asks for it.
const SMALL_CHANGE_BYTES: usize = 64 << 10;
const RESERVE_BYTES: usize = 1 << 20;

thread_local! {
    /// Memory that is held back, so that objects can still be packed after a trap.
    static RESERVE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

#[wasm_bindgen]
pub fn hold_reserve() {
    RESERVE.set(Vec::with_capacity(RESERVE_BYTES));
}

#[wasm_bindgen]
pub fn release_reserve() {
    RESERVE.take();
}

/// Refuses a change to an object of this size unless the object has room to double. A failed
/// allocation would trap, and an object that is halfway through a change cannot be saved.
pub fn require(size: usize) -> Outcome<()> {
    let mut probe = Vec::<u8>::new();
    let room = probe.try_reserve_exact(size.saturating_mul(2).saturating_add(SMALL_CHANGE_BYTES));
    black_box(probe);
    room.map_err(|_| {
        error("out_of_memory", "WebAssembly ran out of memory, so nothing was changed")
    })
}
