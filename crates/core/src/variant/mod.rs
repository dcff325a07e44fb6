//! The seven variants that Lichess has.
//!
//! Each variant has one file here, which implements [`Rules`] by saying how it differs from standard
//! chess. The public calls in `play` ask [`hooks`] wherever a variant may differ.

mod antichess;
mod atomic;
mod crazyhouse;
mod freeform;
mod generate;
mod hooks;
mod horde;
mod horde_material;
mod king_of_the_hill;
mod racing_kings;
mod rules;
mod sets;
mod three_check;

pub(crate) use atomic::exploded;
pub(crate) use crazyhouse::{drop_squares, pocketed_as};
use rules::Rules;

use crate::Variant;

/// Evaluates an expression in which a name stands for the [`Rules`] of a variant.
macro_rules! with_rules {
    ($variant:expr, $R:ident => $body:expr) => {
        with_rules!($variant, $R => $body,
            rules::Chess crazyhouse::Crazyhouse atomic::Atomic antichess::Antichess horde::Horde
            three_check::ThreeCheck king_of_the_hill::KingOfTheHill racing_kings::RacingKings
            freeform::Freeform)
    };
    ($variant:expr, $R:ident => $body:expr, $($file:ident::$Name:ident)*) => {
        match $variant {
            $($crate::Variant::$Name => {
                type $R = $crate::variant::$file::$Name;
                $body
            })*
        }
    };
}
use with_rules;

impl Variant {
    /// Whether 50 moves with no capture or pawn move allow a draw, and 75 force one. They do in
    /// all but Crazyhouse.
    pub fn has_fifty_move_rule(self) -> bool {
        with_rules!(self, R => R::HAS_FIFTY_MOVE_RULE)
    }

    pub(crate) fn start_fen(self) -> &'static str {
        with_rules!(self, R => R::START)
    }
}
