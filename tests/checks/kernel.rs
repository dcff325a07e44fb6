//! Each back end against the plain generator.

use bitply_core::Position;
use bitply_kernel::{Batch, CAPACITY, Node};
use bitply_perft::{Backend, Counter, Method, Options, Progress};
use bitply_tests::Sampler;

use crate::common::*;

fn counter(options: Options) -> Counter {
    Counter::new(options.threads(1)).unwrap()
}

fn assert_back_ends_agree(positions: &[Position], depth: u32) {
    let plain = counter(Options::new().method(Method::Reference));
    let counters: Vec<_> =
        Backend::available().map(|backend| counter(Options::new().backend(backend))).collect();
    for position in positions {
        let expected = plain.count(position, depth, &Progress::new()).unwrap();
        for counter in &counters {
            let actual = counter.count(position, depth, &Progress::new()).unwrap();
            assert_eq!(actual, expected, "{counter:?}, depth {depth}, {position:?}");
        }
    }
    let count = positions.len();
    let names = Backend::available().collect::<Vec<_>>();
    crate::common::announce(&format!("depth {depth} checked in {count} positions on {names:?}"));
}

pub fn thick_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut sampler = Sampler::new(seed);
    (0..scaled(count)).map(|_| sampler.thick_position()).collect()
}

#[test]
fn depth_2_in_thick_positions() {
    assert_back_ends_agree(&thick_positions(1, 100_000), 2);
}

#[test]
fn depth_3_in_thick_positions() {
    assert_back_ends_agree(&thick_positions(2, 20_000), 3);
}

#[test]
fn depth_3_in_games() {
    assert_back_ends_agree(&varied_positions(3, 8000), 3);
}

#[test]
fn the_thick_positions_are_thick() {
    let positions = thick_positions(1, 100_000);
    let share = |has: fn(&Position) -> bool| {
        positions.iter().filter(|p| has(p)).count() * 100 / positions.len()
    };
    assert!(share(|p| p.is_check()) >= 10);
    assert!(share(|p| p.checkers().len() > 1) >= 1);
    assert!(share(|p| !p.pinned(p.turn()).is_empty()) >= 5);
    assert!(share(|p| p.en_passant().is_some()) >= 10);
    assert!(share(|p| p.legal_moves().iter().any(|mv| mv.promotion().is_some())) >= 10);
    assert!(share(|p| p.legal_moves().iter().any(|mv| mv.castling_side().is_some())) >= 5);
    assert!(share(|p| p.by_color(p.turn()).len() > 16) >= 1);
}

#[test]
fn the_batch_call_counts_unrelated_positions() {
    let positions = thick_positions(4, 20_001);
    let expected: Vec<_> =
        positions.iter().map(|position| position.legal_moves().len() as u32).collect();
    assert_eq!(bitply_perft::count_legal_moves(&positions), expected);
    for backend in Backend::available() {
        let counter = counter(Options::new().backend(backend));
        for len in [0, 1, 7, positions.len()] {
            assert_eq!(counter.count_legal_moves(&positions[..len]), expected[..len], "{backend}");
        }
    }
}

/// Checks each number of the worked example in `docs/kernel.md`.
#[test]
fn the_manuals_example_is_true() {
    let page = include_str!("../../docs/kernel.md");
    let example = page.split("### An example").nth(1).unwrap().split("\n### ").next().unwrap();
    let position = Position::from_fen(example.split('`').nth(1).unwrap()).unwrap();
    let mut setup = position.to_setup();
    let null_move_replies =
        setup.set_turn(!position.turn()).to_position().unwrap().legal_move_count();
    assert!(example.contains(&format!("Black has {null_move_replies} moves")));

    let (mut summed, mut made, mut moves) = (0, 0, 0);
    for row in example.lines().filter(|line| line.starts_with("| N") || line.starts_with("| K")) {
        let [_, texts, cost, replies, ..] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        for text in texts.split(", ") {
            let child = position.after(position.parse_move(text).unwrap());
            assert_eq!(child.legal_move_count().to_string(), replies, "{text}");
            moves += 1;
            if cost == "hazard" {
                made += 1;
            } else {
                assert_eq!(
                    (null_move_replies - child.legal_move_count()).to_string(),
                    cost,
                    "{text}"
                );
                summed += child.legal_move_count() as u64;
            }
        }
    }
    assert_eq!(moves, position.legal_move_count());

    let (mut nodes, mut children, mut sums) =
        (Batch::default(), Batch::default(), vec![0; CAPACITY]);
    nodes.fill([Node::new(&position)].into_iter());
    let kernel = bitply_kernel::entry::scalar().unwrap();
    kernel.sum_replies(&nodes, 0..1, &mut children, &mut sums, &mut Default::default());
    assert_eq!((sums[0], children.len()), (summed, made));
    let total = counter(Options::new()).count(&position, 2, &Progress::new()).unwrap();
    assert!(example.contains(&format!("= {summed}")) && example.contains(&format!("= {total}")));
}
