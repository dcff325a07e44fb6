//! Compiles the fast generators once for each family of CPUs, and picks one for each call.

#![allow(unsafe_code)]

use super::{is_wanted, legal::ALL, scores};
use crate::{MoveList, PieceSet, Position, variant::rules::with_rules};

#[cfg(target_arch = "x86_64")]
mod x86 {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) enum Level {
        Baseline,
        Avx2,
        Avx512,
    }

    macro_rules! level_by {
        ($has:ident) => {
            if !($has!("popcnt") && $has!("bmi1") && $has!("bmi2") && $has!("avx2")) {
                Level::Baseline
            } else if cfg!(bitply_no_avx512) {
                // The benchmarks set this, to measure AVX2 on a CPU that has both.
                Level::Avx2
            } else if $has!("avx512f")
                && $has!("avx512bw")
                && $has!("avx512vbmi")
                && $has!("avx512vbmi2")
            {
                Level::Avx512
            } else {
                Level::Avx2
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
}

#[inline]
pub(super) fn fill<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
    match position.as_variant() {
        Some(position) => fill_variant(position, list, MODE),
        None => fill_as_chess::<S, MODE>(position, list),
    }
}

#[inline]
pub(super) fn count<S: PieceSet>(position: &Position<S>) -> usize {
    position.as_variant().map_or_else(|| count_as_chess(position), count_variant)
}

#[inline]
pub(super) fn fill_as_chess<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    list: &mut MoveList,
) {
    #[cfg(target_arch = "x86_64")]
    match x86::level() {
        x86::Level::Avx512 if S::EXTRA.is_empty() => {
            // SAFETY: this level has every feature that the function enables.
            return unsafe { super::avx512::fill::<S, MODE>(position, list) };
        }
        x86::Level::Avx2 if S::EXTRA.is_empty() => {
            // SAFETY: this level has every feature that the function enables.
            return unsafe { super::avx2::fill::<S, MODE>(position, list) };
        }
        _ => {}
    }
    fill_baseline::<S, MODE>(position, list);
}

#[inline]
pub(super) fn count_as_chess<S: PieceSet>(position: &Position<S>) -> usize {
    #[cfg(target_arch = "x86_64")]
    if S::EXTRA.is_empty() && x86::level() >= x86::Level::Avx2 {
        // SAFETY: these levels have every feature that the function enables.
        return unsafe { super::avx2::count(position) };
    }
    count_baseline(position)
}

#[inline(always)]
pub(super) fn first_highest(scores: &[scores::Block]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if x86::level() >= x86::Level::Avx2 {
        // SAFETY: these levels have every feature that the function enables.
        return unsafe { super::avx2::first_highest(scores) };
    }
    scores::first_highest(scores)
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

/// Compiles the functions of `variant/count.rs` into a module, for some CPU features.
macro_rules! variant_functions {
    ($name:ident $(, $features:literal)?) => {
        mod $name {
            use crate::{MoveList, Position, variant::{count, rules::Rules}};

            #[inline(never)]
            $(#[target_feature(enable = $features)])?
            pub(super) fn fill<R: Rules>(position: &Position, list: &mut MoveList) {
                count::fill::<R>(position, list);
            }

            #[inline(never)]
            $(#[target_feature(enable = $features)])?
            pub(super) fn count<R: Rules>(position: &Position) -> usize {
                count::count::<R>(position)
            }

            $(#[target_feature(enable = $features)])?
            #[allow(clippy::redundant_closure, reason = "only a closure inherits the features")]
            pub(super) fn leaves<R: Rules>(position: &mut Position, depth: u32) -> u64 {
                count::leaves::<R>(
                    position,
                    depth,
                    |position, list| fill::<R>(position, list),
                    |position| count::<R>(position),
                    |position, depth| leaves::<R>(position, depth),
                )
            }
        }
    };
}

variant_functions!(baseline);
#[cfg(target_arch = "x86_64")]
variant_functions!(with_bit_instructions, "popcnt,bmi1,bmi2,avx2");

/// Calls the best of those functions for a position's variant.
macro_rules! call_for_variant {
    ($function:ident($position:ident $(, $argument:expr)*)) => {{
        #[cfg(target_arch = "x86_64")]
        if x86::level() >= x86::Level::Avx2 {
            return with_rules!($position.variant(), R => {
                // SAFETY: these levels have every feature that the function enables.
                unsafe { with_bit_instructions::$function::<R>($position $(, $argument)*) }
            });
        }
        with_rules!($position.variant(), R => baseline::$function::<R>($position $(, $argument)*))
    }};
}

#[cold]
fn fill_variant(position: &Position, list: &mut MoveList, mode: u8) {
    let mut fill = || call_for_variant!(fill(position, list));
    fill();
    if mode != ALL {
        list.retain(|mv| is_wanted(mode, mv));
    }
}

#[cold]
fn count_variant(position: &Position) -> usize {
    call_for_variant!(count(position))
}

pub(super) fn count_leaves(position: &mut Position, depth: u32) -> u64 {
    call_for_variant!(leaves(position, depth))
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    extern crate std;

    use std::{io::Write, vec::Vec};

    use super::{x86::Level, *};
    use crate::movegen::legal::{NOISY, QUIET};

    /// Pins, checks, castling, en passant, promotion, and more pawn moves than one vector holds.
    const ROOTS: [&str; 5] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
        "1k6/8/2PPPPPP/8/1PPPPPPP/8/PPPPPPPP/6K1 w",
        "1r4kr/6pp/8/8/8/8/5qPP/RK4R1 w GAhb -",
    ];

    fn assert_levels_agree<const MODE: u8>(position: &Position) {
        let mut lists = [(); 3].map(|()| MoveList::new());
        fill_baseline::<_, MODE>(position, &mut lists[0]);
        if x86::level() >= Level::Avx2 {
            // SAFETY: the level was just checked.
            unsafe { crate::movegen::avx2::fill::<_, MODE>(position, &mut lists[1]) };
            assert_eq!(lists[1], lists[0], "{position:?}");
        }
        fill::<_, MODE>(position, &mut lists[2]);
        assert_eq!(lists[2], lists[0], "{position:?}");
    }

    /// The largest sets of one piece, and the longest lists.
    #[test]
    fn the_fullest_positions_fit_each_store() {
        for (fen, moves) in [
            ("k7/8/8/8/3Q4/8/8/7K w", 30),
            ("k7/8/8/8/3R4/8/8/7K w", 17),
            ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w", 218),
            ("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", 265),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mut plain = position.pseudo_legal_moves(position.turn());
            position.retain_legal(&mut plain);
            assert_eq!((position.legal_moves().len(), plain.len()), (moves, moves), "{fen}");
            assert_levels_agree::<ALL>(&position);
        }
    }

    /// The other tests check the best level against the plain generator.
    #[test]
    fn each_level_of_this_cpu_gives_the_same_moves() {
        let mut positions = Vec::from(ROOTS.map(|fen| Position::from_fen(fen).unwrap()));
        for _ in 0..3 {
            let children = |parent: &Position| {
                parent.legal_moves().iter().map(|&mv| parent.after(mv)).collect::<Vec<_>>()
            };
            positions = positions.iter().flat_map(children).collect();
            for position in &positions {
                assert_levels_agree::<ALL>(position);
                assert_levels_agree::<NOISY>(position);
                assert_levels_agree::<QUIET>(position);
                assert_eq!(count(position), count_baseline(position));
                let scores: [scores::Block; 3] = [0, 16, 32].map(|first| {
                    core::array::from_fn(|lane| (position.key() >> (first + lane)) as i8 as i32 / 8)
                });
                assert_eq!(first_highest(&scores), scores::first_highest(&scores));
            }
        }
        writeln!(std::io::stderr(), "move lists checked up to level {:?}", x86::level()).unwrap();
    }
}
