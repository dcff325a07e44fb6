//! Whether a side could still give mate, with all the help that its opponent can give.
//!
//! FIDE's article 6.9 asks this when a flag falls. The answer may err only one way: a side is
//! called unable to mate only once that is proved. In a variant, any win on the board counts as mate.

mod atomic;
mod blockade;

use std::collections::HashSet;

use bitply_core::{Color, PieceSet, Position, Undo, Variant};

/// The search gives up after this many distinct positions.
const MOST_POSITIONS: usize = 50_000;

/// Whether it is proved that no series of legal moves lets `side` give mate.
///
/// The search visits every position that can be reached. It goes depth first, because a long
/// aimless line soon runs into a mate, and that ends the search in an ordinary position.
pub(crate) fn cannot_mate<S: PieceSet>(start: &Position<S>, side: Color) -> bool {
    if is_plainly_unable(start, side) {
        return true;
    }
    let mut position = start.clone();
    let mut visited = HashSet::from([fingerprint(&position)]);
    // The moves that led here, each with the number of its siblings that have been tried.
    let mut line: Vec<(Undo, usize)> = Vec::new();
    let mut tried = 0;
    'search: while visited.len() <= MOST_POSITIONS {
        let moves = position.legal_moves();
        let is_check = position.is_check();
        if moves.is_empty() && position.winner() == Some(side) {
            return false;
        }
        let is_unsettled = is_check || position.en_passant().is_some();
        for &mv in &moves[tried..] {
            tried += 1;
            let undo = position.make(mv);
            // Any other move leaves the material and the pawn wall as they were.
            let has_changed = is_unsettled || position.halfmove_clock() == 0;
            let is_dead_end = has_changed && is_plainly_unable(&position, side);
            if !is_dead_end && visited.insert(fingerprint(&position)) {
                line.push((undo, std::mem::take(&mut tried)));
                continue 'search;
            }
            position.unmake(undo);
        }
        let Some((undo, siblings)) = line.pop() else { return true };
        position.unmake(undo);
        tried = siblings;
    }
    false
}

/// Whole positions would make the search over twice as slow. The chance that any two of 50,000
/// positions share a key is under 1 in 10^10, and they would have to fill the same squares too.
fn fingerprint<S: PieceSet>(position: &Position<S>) -> u128 {
    u128::from(position.key()) << 64 | u128::from(position.occupied().bits())
}

fn is_plainly_unable<S: PieceSet>(position: &Position<S>, side: Color) -> bool {
    position.has_insufficient_material(side)
        || match position.variant() {
            Variant::Chess => blockade::prevents_check(position, side),
            Variant::Atomic => atomic::is_closed(position, side),
            _ => false,
        }
}
