//! Move lists, and the fast generator of standard chess, which emits legal moves directly from check
//! and pin masks. Its oracle is the plain generator in `play/plain.rs`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod dispatch;
pub(crate) mod legal;
mod list;
mod picker;
pub(crate) mod scores;
mod set;
mod steps;
mod threats;

pub(crate) use list::LIST_CAPACITY;
pub use list::{MAX_MOVES, MoveList, MoveListIter};
pub use picker::MovePicker;
pub use set::{MoveSet, MoveSetIter};

use crate::Move;
pub(crate) use threats::{Anew, ThreatSource, Threats};

/// Where the targets of a set can lie, which lets a sink write them without a loop.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    King,
    Knight,
    Bishop,
    Rook,
    Pushes,
    DoublePushes,
    Captures,
}

/// Where a generator puts its moves.
pub(crate) trait Sink {
    fn add_set(&mut self, set: MoveSet<'_>);

    #[inline(always)]
    fn add_shaped(&mut self, _: Shape, set: MoveSet<'_>) {
        self.add_set(set);
    }

    #[inline(always)]
    fn add_move(&mut self, mv: Move) {
        self.add_set(MoveSet::single(mv));
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        self.writer().add_set(set);
    }
}

/// Hands each set to a closure. A set may be empty.
pub(crate) struct Visitor<F>(pub(crate) F);

impl<F: FnMut(MoveSet<'_>)> Sink for Visitor<F> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        self.0(set);
    }
}

impl Sink for usize {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        *self += set.len();
    }
}
