//! Each fast count of a variant against the plain one.

use bitply_core::{Move, PieceKind, Position, Variant};
use bitply_perft::{Backend, Counter, Journal, Kind, Method, Options, Progress, suite::Suite};
use bitply_tests::Sampler;

use super::{read, variants, varied_positions};
use crate::common::{project_file, scaled};

fn counter(options: Options) -> Counter {
    Counter::new(options).unwrap()
}

#[test]
fn the_known_counts_hold_on_each_method() {
    let fast = Backend::available().map(|backend| (Options::new().backend(backend), 5_000_000));
    let others = [
        (Options::new().hash_mib(1).threads(5), 20_000_000),
        (Options::new().method(Method::List), 1_000_000),
        (Options::new().method(Method::Full), 200_000),
        (Options::new().method(Method::Reference), 200_000),
    ];
    for (options, most_nodes) in fast.chain(others) {
        // One counter serves all variants, which must not take each other's counts from its cache.
        let counter = counter(options);
        for variant in variants() {
            let file = project_file(&format!("perft-data/variants/{variant}.epd"));
            for known in Suite::new(file.as_bytes()).variant(variant).map(Result::unwrap) {
                if known.is_first() || known.nodes() <= scaled(most_nodes) as u128 {
                    let actual = counter.count(known.position(), known.depth(), &Progress::new());
                    assert_eq!(actual.unwrap(), known.nodes(), "{known:?} on {counter:?}");
                }
            }
        }
    }
}

#[test]
fn fast_counts_are_those_of_the_move_lists() {
    let list = counter(Options::new().method(Method::List));
    let fast = [0, 1].map(|mib| counter(Options::new().hash_mib(mib)));
    let mut all: Vec<_> = variants().flat_map(|variant| varied_positions(variant, 600)).collect();
    all.push(Position::startpos());
    for (depth, step) in [(1, 1), (2, 1), (3, 11), (4, 251)] {
        let positions: Vec<_> = all.iter().rev().step_by(step).cloned().collect();
        let expected = list.count_each(&positions, depth, &Progress::new()).unwrap();
        for counter in &fast {
            assert_eq!(counter.count_each(&positions, depth, &Progress::new()).unwrap(), expected);
        }
    }
    let counts = all.iter().map(|position| position.legal_move_count() as u32);
    assert_eq!(bitply_perft::count_legal_moves(&all), counts.collect::<Vec<_>>());
}

/// The kernel counts Horde, where a pawn may advance two squares from the first rank.
#[test]
fn the_kernel_counts_thin_hordes_as_the_move_lists_do() {
    let mut sampler = Sampler::new(3);
    let positions: Vec<_> =
        (0..scaled(6000)).map(|_| sampler.thick_variant_position(Variant::Horde)).collect();
    let has_long_push = |position: &&Position| {
        let is_long_push = |mv: &Move| {
            mv.piece().kind() == PieceKind::PAWN && (mv.from().row(), mv.to().row()) == (0, 2)
        };
        position.legal_moves().iter().any(is_long_push)
    };
    assert!(positions.iter().filter(has_long_push).count() > positions.len() / 50);
    let list = counter(Options::new().method(Method::List));
    for (depth, positions) in [(2, &positions[..]), (3, &positions[..positions.len() / 4])] {
        let expected = list.count_each(positions, depth, &Progress::new()).unwrap();
        for backend in Backend::available() {
            let counts = counter(Options::new().backend(backend)).count_each(
                positions,
                depth,
                &Progress::new(),
            );
            for ((position, actual), &expected) in
                positions.iter().zip(counts.unwrap()).zip(&expected)
            {
                assert_eq!(actual, expected, "{position:?} at depth {depth} on {backend:?}");
            }
        }
    }
}

#[test]
fn fast_statistics_are_those_of_every_leaf_made() {
    let plain = counter(Options::new().method(Method::Reference));
    let fast = [0, 1].map(|mib| counter(Options::new().hash_mib(mib)));
    let all: Vec<_> = variants().flat_map(|variant| varied_positions(variant, 1200)).collect();
    for (depth, step) in [(1, 1), (2, 5), (3, 151)] {
        for position in all.iter().step_by(step) {
            let stats = |counter: &Counter| {
                counter.tally(position, depth, Kind::Stats, &Progress::new()).unwrap()
            };
            let expected = stats(&plain);
            for counter in &fast {
                assert_eq!(stats(counter), expected, "{position:?} at depth {depth}");
            }
        }
    }
}

#[test]
fn the_cache_tells_apart_all_that_a_variant_adds() {
    let (cached, plain) =
        (counter(Options::new().hash_mib(4)), counter(Options::new().method(Method::List)));
    for (variant, fen) in [
        (Variant::Crazyhouse, "4k3/8/8/8/8/8/1p6/N3K3[] b"),
        (Variant::Crazyhouse, "4k3/8/8/8/8/8/1p6/N~3K3[] b"),
        (Variant::Crazyhouse, "4k3/8/8/8/8/8/1p6/N3K3[P] b"),
        (Variant::ThreeCheck, "4k3/8/8/8/8/8/1p6/N3K3 b - - 1+1"),
        (Variant::ThreeCheck, "4k3/8/8/8/8/8/1p6/N3K3 b - - 1+2"),
        // These two are one node of the kernel, but only Black gets a last move.
        (Variant::RacingKings, "8/1k4K1/8/8/8/8/8/8 w"),
        (Variant::RacingKings, "8/8/8/8/8/8/1K4k1/8 b"),
    ] {
        for (kind, depth) in
            [(Kind::Nodes, 4), (Kind::Stats, 4), (Kind::Stats, 5), (Kind::Nodes, 5)]
        {
            let tally = |counter: &Counter| {
                counter.tally(&read(variant, fen), depth, kind, &Progress::new()).unwrap()
            };
            assert_eq!(tally(&cached), tally(&plain), "{fen}");
        }
    }
}

#[test]
fn statistics_and_estimates_follow_the_variant() {
    let counter = counter(Options::new());
    let start = Variant::Antichess.startpos();
    let stats = counter.tally(&start, 4, Kind::Stats, &Progress::new()).unwrap().stats().unwrap();
    assert_eq!((stats.nodes(), stats.checks()), (153_299, 0));
    let estimate = counter.estimate(&start, 6, 20_000, &Progress::new()).unwrap();
    assert!((estimate.mean() - 46_264_162.0).abs() < 4.0 * estimate.standard_error());
    let refusal = counter.unique_positions(&start, 3, &Progress::new()).unwrap_err();
    assert_eq!(refusal.code(), "unsupported_variant");
}

#[test]
fn a_journal_resumes_only_under_its_own_variant() {
    let folder = tempfile::tempdir().unwrap();
    // These three have the same FEN.
    let same = [Variant::Chess, Variant::Atomic, Variant::KingOfTheHill];
    for (variant, nodes) in same.into_iter().zip([197_281, 197_326, 197_281]) {
        let path = folder.path().join(variant.name());
        let open = |variant: Variant| Journal::open(&path, &variant.startpos(), 4, Kind::Nodes);
        let tally = counter(Options::new()).complete(&mut open(variant).unwrap(), &Progress::new());
        assert_eq!(tally.unwrap().nodes(), nodes);
        for other in same.into_iter().filter(|&other| other != variant) {
            let refusal = open(other).unwrap_err();
            assert_eq!(refusal.code(), "journal_mismatch");
            assert!(refusal.to_string().contains(&format!(" in {variant};")), "{refusal}");
        }
        assert_eq!(open(variant).unwrap().finished_units(), 20);
    }
}

#[test]
fn work_units_keep_positions_with_other_checks_left_apart() {
    let position = read(Variant::ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 2+3");
    let counter = counter(Options::new());
    let count =
        |position: &Position, depth| counter.count(position, depth, &Progress::new()).unwrap();
    let units = bitply_perft::work_units(&position, 4).unwrap();
    let sum: u128 =
        units.iter().map(|unit| count(unit.position(), 3) * u128::from(unit.multiplicity())).sum();
    assert_eq!(sum, count(&position, 7));
}
