//! `bitply._native`: conversions between Python and the Rust crates, with no rules of its own.

#![cfg(feature = "python")]

mod batch;
mod convert;
mod errors;
mod game;
mod moves;
mod perft;
mod pgn;
mod position;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MOVE_SLOTS: usize = crate::batch::MOVE_SLOTS;

    #[pymodule_export]
    use crate::{
        batch::{legal_move_counts, legal_move_masks, move_at, move_index, planes},
        game::Game,
        moves::Move,
        perft::{Counter, Journal, card_count, divide, perft},
        pgn::{PgnReader, Record, read_pgn},
        position::Position,
    };
}
