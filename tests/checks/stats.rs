use bitply_core::Position;
use bitply_perft::{Backend, Counter, Kind, Method, Options, Progress};

use crate::common::*;

fn figures(counter: &Counter, position: &Position, depth: u32) -> Vec<u128> {
    let tally = counter.tally(position, depth, Kind::Stats, &Progress::new()).unwrap();
    tally.stats().unwrap().fields().map(|(_, figure)| figure).collect()
}

/// The rows are from the Chess Programming Wiki's page of perft results.
#[test]
fn the_published_tables() {
    let start = Position::startpos();
    let kiwipete = position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -");
    let counter = Counter::new(Options::new().hash_mib(32)).unwrap();
    for (position, depth, row) in [
        (&start, 0, [1, 0, 0, 0, 0, 0, 0, 0, 0]),
        (&start, 6, [119060324, 2812008, 5248, 0, 0, 809099, 329, 46, 10828]),
        (&start, 7, [3195901860, 108329926, 319617, 883453, 0, 33103848, 18026, 1628, 435767]),
        (&kiwipete, 1, [48, 8, 0, 2, 0, 0, 0, 0, 0]),
        (&kiwipete, 5, [193690690, 35043416, 73365, 4993637, 8392, 3309887, 19883, 2637, 30171]),
        (
            &kiwipete,
            6,
            [8031647685, 1558445089, 3577504, 184513607, 56627920, 92238050, 568417, 54948, 360003],
        ),
    ] {
        assert_eq!(figures(&counter, position, depth), row);
    }
}

#[test]
#[ignore = "slow"]
fn each_back_end_equals_the_definitions() {
    let plain = Counter::new(Options::new().method(Method::Reference)).unwrap();
    let cached = |backend| Counter::new(Options::new().backend(backend).hash_mib(1)).unwrap();
    let counters: Vec<_> = Backend::available().map(cached).collect();
    for (index, position) in varied_positions(19, 30_000).iter().enumerate() {
        let depth = [1, 2, 2, 2, 2, 2, 2, 3][index % 8];
        let expected = figures(&plain, position, depth);
        for counter in &counters {
            assert_eq!(
                figures(counter, position, depth),
                expected,
                "{counter:?}, depth {depth}, {position:?}"
            );
        }
    }
}
