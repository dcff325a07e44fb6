//! Compiles the fast generator once for each family of CPUs, and picks one for each call.

#![allow(unsafe_code)]

use super::legal::ALL;
use crate::{MoveList, PieceSet, Position};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{ALL, MoveList, PieceSet, Position};

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) enum Level {
        Baseline,
        Bmi,
        Avx512,
    }

    macro_rules! level_by {
        ($has:ident) => {
            if !($has!("popcnt") && $has!("bmi1") && $has!("bmi2")) {
                Level::Baseline
            } else if $has!("avx512f")
                && $has!("avx512bw")
                && $has!("avx512vbmi")
                && $has!("avx512vbmi2")
            {
                Level::Avx512
            } else {
                Level::Bmi
            }
        };
    }

    macro_rules! is_compiled_in {
        ($feature:tt) => {
            cfg!(target_feature = $feature)
        };
    }

    const COMPILED: Level = level_by!(is_compiled_in);

    #[inline]
    pub(super) fn level() -> Level {
        #[cfg(feature = "std")]
        if COMPILED != Level::Avx512 {
            use std::{arch::is_x86_feature_detected, sync::LazyLock};
            static DETECTED: LazyLock<Level> = LazyLock::new(|| level_by!(is_x86_feature_detected));
            return *DETECTED;
        }
        COMPILED
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    pub(super) fn fill<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
        position.generate_portably::<MODE>(&mut list.writer());
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    pub(super) fn count<S: PieceSet>(position: &Position<S>) -> usize {
        let mut count = 0;
        position.generate_portably::<ALL>(&mut count);
        count
    }
}

#[inline]
pub(super) fn fill<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
    #[cfg(target_arch = "x86_64")]
    match x86::level() {
        x86::Level::Avx512 if S::EXTRA.is_empty() => {
            // SAFETY: this level has every feature that the function enables.
            return unsafe { super::avx512::fill::<S, MODE>(position, list) };
        }
        x86::Level::Avx512 | x86::Level::Bmi => {
            // SAFETY: both levels have every feature that the function enables.
            return unsafe { x86::fill::<S, MODE>(position, list) };
        }
        x86::Level::Baseline => {}
    }
    fill_baseline::<S, MODE>(position, list);
}

#[inline]
pub(super) fn count<S: PieceSet>(position: &Position<S>) -> usize {
    #[cfg(target_arch = "x86_64")]
    if x86::level() >= x86::Level::Bmi {
        // SAFETY: these levels have every feature that the function enables.
        return unsafe { x86::count(position) };
    }
    count_baseline(position)
}

#[inline(never)]
fn fill_baseline<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
    position.generate_portably::<MODE>(&mut list.writer());
}

#[inline(never)]
fn count_baseline<S: PieceSet>(position: &Position<S>) -> usize {
    let mut count = 0;
    position.generate_portably::<ALL>(&mut count);
    count
}
