use std::{fs, io::Write, path::Path};

use bitply_core::{FenError, Move, PieceSet, Position};
use bitply_tests::Sampler;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use shakmaty::{CastlingMode, Chess, PositionError};

/// Writes past the test harness, so that a passing run shows it too.
pub fn announce(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

pub fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

pub fn cases(name: &str) -> Vec<Value> {
    let text = project_file(&format!("tests/cases/{name}"));
    let rows: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn text<'a>(row: &'a Value, key: &str) -> &'a str {
    row[key].as_str().unwrap()
}

pub fn read_fen(fen: &str, chess960: bool) -> Result<Position, FenError> {
    if chess960 { Position::from_fen_chess960(fen) } else { Position::from_fen(fen) }
}

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

/// A sample size, times `BITPLY_TEST_SCALE`.
pub fn scaled(size: usize) -> usize {
    let scale = std::env::var("BITPLY_TEST_SCALE").map_or(1.0, |scale| scale.parse().unwrap());
    (size as f64 * scale).ceil() as usize
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// At least `count` positions: half from random games, half from play after thick set-ups.
pub fn varied_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut sampler = Sampler::new(seed);
    let mut positions = Vec::new();
    while positions.len() < scaled(count) / 2 {
        let start = sampler.start();
        positions.extend(sampler.playout(start, 200).into_iter().map(|(position, _)| position));
    }
    while positions.len() < scaled(count) {
        let start = sampler.thick_position();
        positions.push(start.clone());
        positions
            .extend(sampler.playout(start, 2).into_iter().map(|(before, mv)| before.after(mv)));
    }
    positions
}

pub fn sorted_uci<S: PieceSet>(position: &Position<S>, moves: &[Move]) -> Vec<String> {
    let mut texts: Vec<_> = moves.iter().map(|&mv| position.uci(mv).to_string()).collect();
    texts.sort();
    texts
}

/// The same position in shakmaty, which refuses checks that no game can reach.
pub fn oracle(position: &Position) -> Option<Chess> {
    let fen: shakmaty::fen::Fen = position.fen().with_skipped_square().to_string().parse().unwrap();
    let mode = CastlingMode::from_chess960(position.is_chess960());
    fen.into_position(mode).or_else(PositionError::ignore_too_much_material).ok()
}
