//! Compiles the fast generators once for each family of CPUs, and picks one for each call.

#![allow(unsafe_code)]

use super::{Anew, ThreatSource, legal, legal::ALL, scores};
use crate::{MoveList, PieceSet, Position};

#[cfg(target_arch = "x86_64")]
pub(crate) mod x86 {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) enum Level {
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
    pub(crate) fn level() -> Level {
        #[cfg(feature = "std")]
        if COMPILED != Level::Avx512 {
            use std::{arch::is_x86_feature_detected, sync::LazyLock};
            static DETECTED: LazyLock<Level> = LazyLock::new(|| level_by!(is_x86_feature_detected));
            return *DETECTED;
        }
        COMPILED
    }
}

/// The piece set must have no extra pieces.
#[inline]
pub(crate) fn fill_as_chess<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: impl ThreatSource,
    list: &mut MoveList,
) {
    #[cfg(target_arch = "x86_64")]
    match x86::level() {
        x86::Level::Avx512 => {
            // SAFETY: this level has every feature that the function enables.
            return unsafe { super::avx512::fill::<S, MODE>(position, threats, list) };
        }
        x86::Level::Avx2 => {
            // SAFETY: this level has every feature that the function enables.
            return unsafe { super::avx2::fill::<S, MODE>(position, threats, list) };
        }
        x86::Level::Baseline => {}
    }
    fill_baseline::<S, MODE>(position, threats, list);
}

#[inline]
pub(crate) fn count_as_chess<S: PieceSet>(position: &Position<S>) -> usize {
    #[cfg(target_arch = "x86_64")]
    if x86::level() >= x86::Level::Avx2 {
        // SAFETY: these levels have every feature that the function enables.
        return unsafe { super::avx2::count(position) };
    }
    count_baseline(position)
}

#[inline(always)]
pub(crate) fn first_highest(scores: &[scores::Block]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if x86::level() >= x86::Level::Avx2 {
        // SAFETY: these levels have every feature that the function enables.
        return unsafe { super::avx2::first_highest(scores) };
    }
    scores::first_highest(scores)
}

#[inline(never)]
fn fill_baseline<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: impl ThreatSource,
    list: &mut MoveList,
) {
    legal::generate::<S, MODE>(position, position.turn(), threats, &mut list.writer());
}

#[inline(never)]
fn count_baseline<S: PieceSet>(position: &Position<S>) -> usize {
    let mut count = 0;
    legal::generate::<S, ALL>(position, position.turn(), Anew, &mut count);
    count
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
        fill_baseline::<_, MODE>(position, Anew, &mut lists[0]);
        if x86::level() >= Level::Avx2 {
            // SAFETY: the level was just checked.
            unsafe { crate::movegen::avx2::fill::<_, MODE>(position, Anew, &mut lists[1]) };
            assert_eq!(lists[1], lists[0], "{position:?}");
        }
        fill_as_chess::<_, MODE>(position, Anew, &mut lists[2]);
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
                assert_eq!(count_as_chess(position), count_baseline(position));
                let scores: [scores::Block; 3] = [0, 16, 32].map(|first| {
                    core::array::from_fn(|lane| (position.key() >> (first + lane)) as i8 as i32 / 8)
                });
                assert_eq!(first_highest(&scores), scores::first_highest(&scores));
            }
        }
        writeln!(std::io::stderr(), "move lists checked up to level {:?}", x86::level()).unwrap();
    }
}
