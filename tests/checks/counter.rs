use std::{collections::HashMap, thread};

use bitply_core::{Position, Square, attacks};
use bitply_perft::{Backend, Counter, Method, Options, PerftError, Progress, perft};

use crate::common::*;

const BARE_KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w";

/// Counts the walks of two kings ply by ply, with nothing of the generator.
pub fn king_walks(depth: u32) -> Option<u128> {
    let mut walks = HashMap::from([((Square::E1, Square::E8), 1_u128)]);
    for _ in 0..depth {
        for ((mover, other), count) in std::mem::take(&mut walks) {
            for to in attacks::king(mover) - attacks::king(other) {
                let total = walks.entry((other, to)).or_default();
                *total = total.checked_add(count)?;
            }
        }
    }
    walks.into_values().try_fold(0, u128::checked_add)
}

#[test]
fn counts_are_exact_up_to_128_bits_and_an_error_beyond() {
    let counter = Counter::new(Options::new().hash_mib(64)).unwrap();
    let count = |depth| counter.count(&position(BARE_KINGS), depth, &Progress::new());
    let last = (30..).take_while(|&depth| king_walks(depth).is_some()).last().unwrap();
    assert!(king_walks(30).unwrap() > u64::MAX.into());
    assert_eq!(count(30).ok(), king_walks(30));
    assert_eq!(count(last).ok(), king_walks(last));
    for depth in [last + 1, 64] {
        assert!(matches!(count(depth), Err(PerftError::Overflow)));
        let divided = counter.divide(&position(BARE_KINGS), depth, &Progress::new());
        assert!(matches!(divided, Err(PerftError::Overflow)));
    }
}

#[test]
fn depth_0_is_one_node_and_a_finished_game_has_no_more() {
    let mated = position("R5k1/5ppp/8/8/8/8/8/4K3 b");
    for &method in Method::ALL {
        let counter = Counter::new(Options::new().method(method)).unwrap();
        for (depth, nodes) in [(0, 1), (1, 0), (2, 0), (64, 0)] {
            assert_eq!(counter.count(&mated, depth, &Progress::new()).unwrap(), nodes);
            assert_eq!(counter.divide(&mated, depth, &Progress::new()).unwrap(), []);
        }
    }
}

#[test]
fn divide_gives_each_child_its_own_count() {
    let counter = Counter::new(Options::new()).unwrap();
    let root = position("r3k3/1P6/8/8/8/8/8/4K2R w Kq -");
    for depth in [1, 3, 6] {
        let counts = counter.divide(&root, depth, &Progress::new()).unwrap();
        assert_eq!(counts.len(), root.legal_move_count());
        for (mv, nodes) in counts {
            assert_eq!(nodes, perft(&root.after(mv), depth - 1).unwrap());
        }
    }
}

#[test]
fn progress_ends_at_one_and_a_cancelled_counter_stays_good() {
    for options in [Options::new().hash_mib(8), Options::new().threads(1).method(Method::Full)] {
        let counter = Counter::new(options).unwrap();
        let progress = Progress::new();
        let outcome = thread::scope(|scope| {
            let count = scope.spawn(|| counter.count(&Position::startpos(), 12, &progress));
            while progress.fraction() == 0.0 {
                thread::yield_now();
            }
            progress.cancel();
            count.join().unwrap()
        });
        assert!(matches!(outcome, Err(PerftError::Cancelled)) && progress.fraction() < 0.5);

        let progress = Progress::new();
        assert_eq!(counter.count(&Position::startpos(), 5, &progress).unwrap(), 4_865_609);
        assert_eq!(progress.fraction(), 1.0);
    }
}

#[test]
fn limits_are_refused() {
    let code = |options| Counter::new(options).unwrap_err().code();
    let missing = Backend::ALL.iter().find(|&&one| Backend::available().all(|other| other != one));
    assert_eq!(code(Options::new().backend(*missing.unwrap())), "backend_unavailable");
    assert_eq!(code(Options::new().threads(0)), "bad_threads");
    assert_eq!(code(Options::new().threads(1025)), "bad_threads");
    assert_eq!(code(Options::new().hash_mib(u64::MAX)), "cache_too_large");
    assert_eq!(code(Options::new().hash_mib(1 << 28)), "cache_too_large");
    assert_eq!(perft(&Position::startpos(), 65).unwrap_err().code(), "too_deep");
    assert_eq!(perft(&Position::startpos(), u32::MAX).unwrap_err().code(), "too_deep");
}
