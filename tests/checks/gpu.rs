//! The GPU back end against the plain generator and the known counts.

use std::{sync::OnceLock, thread};

use bitply_core::Position;
use bitply_perft::{Backend, Counter, Journal, Kind, Method, Options, PerftError, Progress};

use crate::{common::*, counter::king_walks, kernel::thick_positions, known_counts};

fn on_gpu() -> Options {
    Options::new().backend(Backend::Gpu)
}

/// One that merges nothing, and one that merges. They are shared, as opening one takes a while.
fn counters() -> &'static [Counter; 2] {
    static COUNTERS: OnceLock<[Counter; 2]> = OnceLock::new();
    COUNTERS.get_or_init(|| [0, 64].map(|mib| Counter::new(on_gpu().hash_mib(mib)).unwrap()))
}

fn assert_agrees(positions: &[Position], depth: u32) {
    let plain = Counter::new(Options::new().method(Method::Reference)).unwrap();
    let expected = plain.count_each(positions, depth, &Progress::new()).unwrap();
    for counter in counters() {
        let actual = counter.count_each(positions, depth, &Progress::new()).unwrap();
        assert_eq!(actual.len(), positions.len());
        for (index, position) in positions.iter().enumerate() {
            assert_eq!(actual[index], expected[index], "{counter:?}, depth {depth}, {position:?}");
        }
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn random_positions() {
    for (depth, count) in [(0, 10), (1, 20_000), (2, 20_000), (3, 8000), (4, 100)] {
        assert_agrees(&thick_positions(depth.into(), count), depth);
    }
    assert_agrees(&varied_positions(5, 4000), 3);
    assert_agrees(&[], 3);
}

/// Their children are rook endings too, so whole tiles take that version of the kernel.
#[test]
#[ignore = "needs a GPU adapter"]
fn random_rook_endings() {
    let is_rook_ending = |position: &Position| {
        let fen = position.fen().to_string().to_lowercase();
        !fen.split(' ').next().unwrap().contains(['n', 'b', 'q'])
    };
    let can_promote =
        |position: &Position| position.legal_moves().iter().any(|mv| mv.promotion().is_some());
    let mut positions = thick_positions(6, 40_000);
    positions.retain(|position| is_rook_ending(position) && !can_promote(position));
    assert!(positions.len() > scaled(4000));
    assert_agrees(&positions, 3);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn boards_full_of_queens() {
    let positions = [
        "kn1Q1Q1Q/pp6/7Q/q4Q2/2q4Q/q7/6PP/1q1q1qNK w - -",
        "QQQQQQnk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
        "kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - -",
    ]
    .map(position);
    assert!(positions[1].legal_move_count() > 250);
    assert_agrees(&positions, 4);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn known_counts() {
    for counter in counters() {
        known_counts::check_on(counter, 2_000_000);
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn counts_are_exact_up_to_128_bits_and_an_error_beyond() {
    let [_, counter] = counters();
    let kings = position("4k3/8/8/8/8/8/8/4K3 w");
    let last = (30..).take_while(|&depth| king_walks(depth).is_some()).last().unwrap();
    let outcome = counter.count(&kings, last + 1, &Progress::new());
    assert!(matches!(outcome, Err(PerftError::Overflow)));
    for depth in [30, last] {
        assert_eq!(counter.count(&kings, depth, &Progress::new()).ok(), king_walks(depth));
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_cancelled_journal_resumes_on_the_other_kind_of_back_end() {
    let [_, gpu] = counters();
    let cpu = &Counter::new(Options::new().threads(1).backend(Backend::Scalar)).unwrap();
    let root = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -");
    let expected = cpu.tally(&root, 7, Kind::Nodes, &Progress::new()).unwrap();
    for (first, second) in [(gpu, cpu), (cpu, gpu)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut journal = Journal::open(file.path(), &root, 7, Kind::Nodes).unwrap();
        let progress = Progress::new();
        let outcome = thread::scope(|scope| {
            let count = scope.spawn(|| first.complete(&mut journal, &progress));
            while progress.fraction() < 0.1 && !count.is_finished() {
                thread::yield_now();
            }
            progress.cancel();
            count.join().unwrap()
        });
        // A fast card may have finished by then.
        assert!(matches!(outcome, Ok(_) | Err(PerftError::Cancelled)));
        assert!(journal.finished_units() > 0);
        assert_eq!(second.complete(&mut journal, &Progress::new()).unwrap(), expected);
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_count_that_is_out_of_reach_can_be_cancelled() {
    for counter in counters() {
        let progress = Progress::new();
        let outcome = thread::scope(|scope| {
            let count = scope.spawn(|| counter.count(&Position::startpos(), 12, &progress));
            while progress.fraction() == 0.0 && !count.is_finished() {
                thread::sleep(std::time::Duration::from_millis(1));
            }
            progress.cancel();
            count.join().unwrap()
        });
        assert!(matches!(outcome, Err(PerftError::Cancelled)) && progress.fraction() < 0.5);
        assert_eq!(counter.count(&Position::startpos(), 5, &Progress::new()).unwrap(), 4_865_609);
    }
}

#[test]
fn what_it_cannot_do_is_refused() {
    let code = |options| Counter::new(options).unwrap_err().code();
    assert_eq!(code(on_gpu().method(Method::List)), "unsupported_on_gpu");
    assert_eq!(code(Options::new().adapter("0")), "bad_adapter");
    assert!(Backend::available().all(|backend| backend != Backend::Gpu));
}

#[test]
#[ignore = "needs a GPU adapter"]
fn statistics_and_an_unknown_card_are_refused() {
    let code = |options| Counter::new(options).unwrap_err().code();
    for counter in counters() {
        let stats = counter.tally(&Position::startpos(), 3, Kind::Stats, &Progress::new());
        assert_eq!(stats.unwrap_err().code(), "unsupported_on_gpu");
        assert_eq!(code(on_gpu().adapter("no such card")), "bad_adapter");
    }
}
