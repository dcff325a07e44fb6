//! The methods that use nothing but the core crate's public API.

use std::hint::black_box;

use bitply_core::Position;

use crate::tree::Tree;

/// Holds one of this module's counting functions, which need a depth of at least 1.
pub(crate) struct Library(pub(crate) fn(&mut Position, u32) -> u64);

impl Tree for Library {
    type Node = Position;

    const SERIAL_DEPTH: u32 = 3;

    fn node(&self, position: &Position) -> Position {
        position.clone()
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        let mut moves = position.pseudo_legal_moves(position.turn());
        position.retain_legal(&mut moves);
        moves.iter().map(|&mv| position.after(mv)).collect()
    }

    fn count_serially(&self, position: &Position, depth: u32) -> u64 {
        self.0(&mut position.clone(), depth)
    }
}

pub(crate) fn list(position: &mut Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return black_box(&moves).len() as u64;
    }
    let mut nodes = 0;
    for mv in &moves {
        let undo = position.make(mv);
        nodes += list(position, depth - 1);
        position.unmake(undo);
    }
    nodes
}

pub(crate) fn full(position: &mut Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in &position.legal_moves() {
        let undo = position.make(mv);
        if depth == 1 {
            // Keeps the compiler from cancelling the move against its unmake.
            black_box(&mut *position);
            nodes += 1;
        } else {
            nodes += full(position, depth - 1);
        }
        position.unmake(undo);
    }
    nodes
}

pub(crate) fn reference(position: &mut Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in &position.pseudo_legal_moves(position.turn()) {
        if let Some(undo) = position.try_make(mv) {
            nodes += if depth == 1 { 1 } else { reference(position, depth - 1) };
            position.unmake(undo);
        }
    }
    nodes
}
