//! Compiles each variant's generator once for each family of CPUs, and picks one for each call.

#![allow(unsafe_code)]

use super::with_rules;
use crate::{Move, MoveList, Position};

macro_rules! generators {
    ($name:ident $(, $features:literal)?) => {
        mod $name {
            use crate::{Move, MoveList, Position, variant::Rules};

            #[inline(never)]
            $(#[target_feature(enable = $features)])?
            pub(super) fn fill<R: Rules>(position: &Position, list: &mut MoveList) {
                if R::end(position).is_none() {
                    R::generate(position, list);
                }
            }

            #[inline(never)]
            $(#[target_feature(enable = $features)])?
            pub(super) fn count<R: Rules>(position: &Position) -> usize {
                if R::end(position).is_none() { R::count(position) } else { 0 }
            }

            #[inline(never)]
            $(#[target_feature(enable = $features)])?
            pub(super) fn count_replies<R: Rules>(position: &mut Position, moves: &[Move]) -> usize {
                let mut replies = 0;
                for &mv in moves {
                    let undo = position.begin_move(mv);
                    position.move_any_pieces(mv);
                    let saved = position.finish_move::<R>(mv);
                    replies += count::<R>(position);
                    R::unmake(position, mv, saved);
                    position.move_any_pieces_back(mv);
                    position.restore_state(undo);
                }
                replies
            }
        }
    };
}

generators!(baseline);
#[cfg(target_arch = "x86_64")]
generators!(with_bit_instructions, "popcnt,bmi1,bmi2,avx2");

/// Calls the best of those functions for a position's variant.
macro_rules! call_best {
    ($function:ident($position:ident $(, $argument:expr)*)) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use crate::movegen::dispatch::x86::{Level, level};
            if level() >= Level::Avx2 {
                return with_rules!($position.variant(), R => {
                    // SAFETY: these levels have every feature that the function enables.
                    unsafe { with_bit_instructions::$function::<R>($position $(, $argument)*) }
                });
            }
        }
        with_rules!($position.variant(), R => baseline::$function::<R>($position $(, $argument)*))
    }};
}

impl Position {
    #[cold]
    pub(crate) fn add_variant_moves(&self, list: &mut MoveList) {
        call_best!(fill(self, list));
    }

    #[cold]
    pub(crate) fn count_variant_moves(&self) -> usize {
        call_best!(count(self))
    }

    /// The number of legal replies to some legal moves, all together. The variant is looked up only once.
    #[doc(hidden)]
    pub fn count_replies(&mut self, moves: &[Move]) -> usize {
        call_best!(count_replies(self, moves))
    }
}
