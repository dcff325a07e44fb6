//! The fast generator with AVX2.

mod highest;
mod threats;
mod writer;

use super::legal;
use crate::{MoveList, PieceSet, Position};
pub(super) use highest::first_highest;
use threats::threats;
use writer::PackingWriter;

#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
pub(super) fn fill<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
    legal::generate::<S, MODE>(position, threats(position), &mut PackingWriter::new(list));
}

#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
pub(super) fn count<S: PieceSet>(position: &Position<S>) -> usize {
    let mut count = 0;
    legal::generate::<S, { legal::ALL }>(position, threats(position), &mut count);
    count
}
