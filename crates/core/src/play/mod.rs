//! The calls on a [`Position`] that a variant can change. Each takes the way of standard chess, or
//! else asks the variant.

mod changes;
mod check;
mod ending;
mod identity;
mod judge;
mod legal;
mod make;
mod plain;
mod validate;

pub use changes::Change;

use crate::{PieceSet, Position, Variant};

impl<S: PieceSet> Position<S> {
    /// The position, unless it is one of standard chess.
    #[inline(always)]
    pub(crate) fn as_variant(&self) -> Option<&Position> {
        S::as_standard(self).filter(|position| position.variant != Variant::Chess)
    }

    #[inline(always)]
    fn as_variant_mut(&mut self) -> Option<&mut Position> {
        S::as_standard_mut(self).filter(|position| position.variant != Variant::Chess)
    }
}
