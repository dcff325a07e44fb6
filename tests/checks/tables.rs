//! The jobs beside a plain count: rows by depth and by move, distinct positions and estimates.

use std::collections::HashSet;

use bitply_core::Position;
use bitply_perft::{Counter, Kind, Method, Options, Progress, perft};

use crate::common::*;

fn counter(options: Options) -> Counter {
    Counter::new(options).unwrap()
}

#[test]
fn each_depth_and_each_move_has_the_statistics_of_its_own_count() {
    let fast = counter(Options::new().hash_mib(1).seed(9));
    let plain = counter(Options::new().method(Method::Reference));
    let progress = &Progress::new();
    for position in varied_positions(40, 200) {
        let rows = fast.tally_each_depth(&position, 3, Kind::Stats, progress).unwrap();
        assert_eq!(rows.len(), 3);
        for (depth, row) in (1..).zip(rows) {
            let mut sums = [0; 9];
            for &(mv, stats) in row.stats_by_move().unwrap() {
                sums.iter_mut().zip(stats.fields()).for_each(|(sum, (_, figure))| *sum += figure);
                let child = plain.tally(&position.after(mv), depth - 1, Kind::Stats, progress);
                assert!(
                    depth == 1 || child.unwrap().stats() == Some(stats),
                    "{mv:?} in {position:?}"
                );
            }
            assert!(row.stats().unwrap().fields().map(|(_, figure)| figure).eq(sums));
        }
    }
}

#[test]
fn distinct_positions_are_the_published_ones_in_any_memory() {
    let published = [20, 400, 5362, 72_078, 822_518, 9_417_681];
    for (hash_mib, depth) in [(1, 5), (8, 5), (0, 6)] {
        let counter = counter(Options::new().hash_mib(hash_mib));
        let plies = counter.unique_positions(&Position::startpos(), depth, &Progress::new());
        assert_eq!(plies.unwrap(), published[..depth as usize], "{hash_mib} MiB");
    }
}

#[test]
fn distinct_positions_equal_a_plain_set() {
    let counter = counter(Options::new().hash_mib(1));
    let pinned_en_passant = (position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w"), 5);
    let kings = (position("k7/8/8/8/8/8/8/K7 w"), 20);
    let varied = varied_positions(41, 60).into_iter().map(|root| (root, 3));
    for (root, depth) in varied.chain([pinned_en_passant, kings]) {
        let mut ply = HashSet::from([root.ignoring_clocks()]);
        for found in counter.unique_positions(&root, depth, &Progress::new()).unwrap() {
            let mut next = HashSet::new();
            for parent in ply.iter().map(|parent| parent.position()) {
                next.extend(
                    parent.legal_moves().iter().map(|&mv| parent.after(mv).ignoring_clocks()),
                );
            }
            ply = next;
            assert_eq!(found, ply.len() as u64, "{root:?}");
        }
    }
}

/// Measured in standard errors, the misses must be spread like a normal distribution.
#[test]
fn an_estimate_is_unbiased_and_its_error_is_honest() {
    const SEEDS: u64 = 300;
    for (name, depth) in [("startpos", 6), ("kiwipete", 5), ("position3", 7)] {
        let root = bitply_core::read_position(name, false).unwrap();
        let exact = perft(&root, depth).unwrap() as f64;
        let miss = |seed| {
            let counter = counter(Options::new().threads(1).seed(seed));
            let estimate = counter.estimate(&root, depth, 1500, &Progress::new()).unwrap();
            (estimate.mean() - exact) / estimate.standard_error()
        };
        let misses: Vec<_> = (0..SEEDS).map(miss).collect();
        let bias = misses.iter().sum::<f64>() / SEEDS as f64;
        let variance = misses.iter().map(|miss| miss * miss).sum::<f64>() / SEEDS as f64;
        let beyond_two = misses.iter().filter(|miss| miss.abs() > 2.0).count();
        assert!(bias.abs() < 0.2, "{name}: {bias}");
        assert!((0.75..1.3).contains(&variance), "{name}: {variance}");
        assert!((3..=27).contains(&beyond_two), "{name}: {beyond_two}");
    }
}

#[test]
fn an_estimate_follows_its_seed_and_not_the_threads() {
    let estimate = |threads, seed, samples| {
        let counter = counter(Options::new().threads(threads).seed(seed));
        counter.estimate(&Position::startpos(), 9, samples, &Progress::new())
    };
    assert_eq!(estimate(1, 5, 3000).unwrap(), estimate(3, 5, 3000).unwrap());
    assert_ne!(estimate(1, 5, 3000).unwrap(), estimate(1, 6, 3000).unwrap());
    assert_eq!(estimate(1, 5, 1).unwrap_err().code(), "too_few_samples");
}

/// A cache that is too small for an ending makes the count run for ever, so these would hang.
#[test]
fn the_default_cache_grows_to_hold_a_deep_ending() {
    let kings = "k7/8/8/8/8/8/8/K7 w";
    let pawn_about_to_promote = "7k/8/8/8/8/8/P7/K7 w";
    for (fen, depth, kind, most_mib) in [
        (kings, 46, Kind::Nodes, 32),
        (kings, 24, Kind::Stats, 32),
        (pawn_about_to_promote, 20, Kind::Stats, 128),
    ] {
        let root = position(fen);
        let [suited, roomy] = [Options::suited_to(&root, depth), Options::new().hash_mib(256)];
        let [suited, roomy] = [suited, roomy].map(counter);
        let first_mib = suited.hash_mib();
        let tally = |counter: &Counter| counter.tally(&root, depth, kind, &Progress::new());
        assert_eq!(tally(&suited).unwrap(), tally(&roomy).unwrap());
        assert!((2 * first_mib..=most_mib).contains(&suited.hash_mib()), "{fen}: {suited:?}");
        assert_eq!(roomy.hash_mib(), 256);
    }
}

#[test]
fn the_default_cache_follows_the_work() {
    let mib = |fen, depth| counter(Options::suited_to(&position(fen), depth)).hash_mib();
    assert!(mib("8/8/8/3k4/8/8/3KP3/8 w", 12) <= 8);
    assert!(mib("k7/8/8/8/8/8/8/K7 w", 60) <= 8);
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    assert_eq!(mib(start, 5), 0);
    assert!((64..=256).contains(&mib(start, 8)));
}
