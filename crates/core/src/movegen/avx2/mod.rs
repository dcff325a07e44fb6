//! The fast generator with AVX2.

mod highest;
mod threats;
mod writer;

use super::{
    ThreatSource,
    legal::{ALL, generate_by_color},
};
use crate::{MoveList, PieceSet, Position};
pub(super) use highest::first_highest;
use threats::threats;
use writer::PackingWriter;

/// For all moves the threats come from vectors, with no branch. One stage often needs only a part of them.
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
pub(super) fn fill<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    source: impl ThreatSource,
    list: &mut MoveList,
) {
    let writer = &mut PackingWriter::new(list);
    if MODE == ALL {
        generate_by_color::<S, MODE>(position, threats::<S, 0>(position), writer);
    } else {
        generate_by_color::<S, MODE>(position, source, writer);
    }
}

#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
pub(super) fn count<S: PieceSet>(position: &Position<S>) -> usize {
    let mut count = 0;
    generate_by_color::<S, ALL>(position, threats::<S, 1>(position), &mut count);
    count
}
