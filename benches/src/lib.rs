//! The work that the benchmarks share, and their statistics.

use std::{error::Error, time::Instant};

use bitply_core::Position;
use bitply_tests::Sampler;

/// Any failure of a benchmark.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// The reference work: names, FENs and depths.
pub const REFERENCE: [(&str, &str, u32); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 7),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 6),
    ("position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 8),
    ("position 6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 6),
];

/// 4,096 positions, each from its own random game of standard chess.
pub fn varied_positions() -> Vec<Position> {
    let mut sampler = Sampler::new(1);
    (0..4096).map(|_| sampler.game_position(Position::startpos())).collect()
}

/// A name, and a run that returns its count.
pub type Entrant<'a> = (String, Box<dyn FnMut() -> Outcome<u128> + 'a>);

/// Runs the entrants in turn, round after round, and fails unless all their counts agree. Returns
/// that count, and each entrant's median time in seconds.
///
/// # Errors
/// An entrant fails, or the counts differ.
pub fn race(entrants: &mut [Entrant], rounds: usize) -> Outcome<(u128, Vec<f64>)> {
    let mut agreed = None;
    let mut times = vec![Vec::new(); entrants.len()];
    for _ in 0..rounds {
        for ((name, run), times) in entrants.iter_mut().zip(&mut times) {
            let started = Instant::now();
            let count = run().map_err(|error| format!("{name}: {error}"))?;
            times.push(started.elapsed().as_secs_f64());
            let (first, expected) = agreed.get_or_insert_with(|| (name.clone(), count));
            if count != *expected {
                return Err(format!("{name} counts {count}, but {first} counts {expected}").into());
            }
        }
    }
    let (_, count) = agreed.ok_or("nothing was run")?;
    Ok((count, times.into_iter().map(median).collect()))
}

/// The median of at least one value.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The geometric mean.
pub fn geometric_mean(values: &[f64]) -> f64 {
    values.iter().product::<f64>().powf(1.0 / values.len() as f64)
}

#[test]
fn a_race_fails_if_counts_differ() {
    let entrant = |name: &str, count| -> Entrant { (name.into(), Box::new(move || Ok(count))) };
    assert_eq!(race(&mut [entrant("a", 7), entrant("b", 7)], 2).unwrap().0, 7);
    let error = race(&mut [entrant("a", 7), entrant("b", 8)], 2).unwrap_err();
    assert_eq!(error.to_string(), "b counts 8, but a counts 7");
}
