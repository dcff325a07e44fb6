//! `bitply._native`: conversions between Python and the Rust crates, with no rules of its own.

#![cfg(feature = "python")]

mod batch;
mod book;
mod convert;
mod engine;
mod errors;
mod game;
mod interrupt;
mod journal;
mod moves;
mod names;
mod perft;
mod pgn;
mod position;
mod setup;
mod shared_move;
mod tables;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MOVE_SLOTS: usize = crate::batch::MOVE_SLOTS;

    #[pymodule_export]
    use crate::{
        batch::{
            Env, Memory, RowReader, legal_move_counts, legal_move_masks, move_at, move_index,
            planes,
        },
        book::Book,
        engine::Client,
        game::Game,
        journal::Journal,
        moves::Move,
        perft::{Counter, card_count, check_count},
        pgn::{Node, PgnReader, Record, read_pgn},
        position::{Position, between},
        setup::Setup,
        tables::Table,
    };
}
