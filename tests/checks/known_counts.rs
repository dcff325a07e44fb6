//! The counts in `perft-data` and `tests/cases`, on every method and back end.

use bitply_perft::{Backend, Counter, Method, Options, Progress, suite::Suite};

use crate::common::*;

const FILES: [&str; 6] = [
    "perft-data/wiki.epd",
    "perft-data/corners.epd",
    "perft-data/chess960.epd",
    "perft-data/generated.epd",
    "tests/cases/perft.epd",
    "tests/cases/perft960.epd",
];

fn check(options: Options, most_nodes: usize) {
    check_on(&Counter::new(options).unwrap(), most_nodes);
}

/// Checks every position, at each depth that has at most `most_nodes`.
pub fn check_on(counter: &Counter, most_nodes: usize) {
    let mut checked = 0;
    for file in FILES {
        for known in Suite::new(project_file(file).as_bytes()).map(Result::unwrap) {
            if known.is_first() || known.nodes() <= scaled(most_nodes) as u128 {
                let actual = counter.count(known.position(), known.depth(), &Progress::new());
                assert_eq!(actual.unwrap(), known.nodes(), "{file}: {known:?} on {counter:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 200);
    crate::common::announce(&format!("{checked} known counts checked on {counter:?}"));
}

#[test]
fn fast_on_each_back_end() {
    Backend::available().for_each(|backend| check(Options::new().backend(backend), 200_000_000));
}

#[test]
fn fast_with_a_crowded_cache_and_many_threads() {
    for backend in Backend::available() {
        check(Options::new().backend(backend).hash_mib(1).threads(5), 200_000_000);
    }
}

#[test]
fn list() {
    check(Options::new().method(Method::List), 20_000_000);
}

#[test]
fn full() {
    check(Options::new().method(Method::Full), 5_000_000);
}

#[test]
fn reference() {
    check(Options::new().method(Method::Reference), 5_000_000);
}
