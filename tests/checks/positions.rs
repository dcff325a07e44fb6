//! Properties of every position, over random games and set-ups.

use std::hash::{BuildHasher, RandomState};

use bitply_core::{Position, Setup};
use pretty_assertions::assert_eq;
use shakmaty::Position as _;

use crate::common::*;

/// All that a position shows, with each bitboard checked against the mailbox on the way.
fn snapshot(position: &Position) -> (Setup, u64) {
    let setup = position.to_setup();
    let fresh = setup.to_position().unwrap();
    for kind in bitply_core::PieceKind::STANDARD {
        assert_eq!(position.by_kind(kind), fresh.by_kind(kind));
    }
    for color in bitply_core::Color::ALL {
        assert_eq!(position.by_color(color), fresh.by_color(color));
    }
    assert_eq!(position.key(), fresh.key(), "{position:?}");
    (setup, position.key())
}

#[test]
fn make_keeps_a_fresh_key_and_unmake_restores_everything() {
    for mut position in varied_positions(1, 8000) {
        let before = snapshot(&position);
        for mv in position.legal_moves().into_iter().chain(position.null_move()) {
            let undo = position.make(mv);
            assert_ne!(snapshot(&position).1, before.1);
            position.unmake(undo);
            assert_eq!(snapshot(&position), before, "{mv:?}");
        }
    }
}

#[test]
fn fen_round_trips_and_equal_positions_hash_alike() {
    let hasher = RandomState::new();
    for position in varied_positions(2, 40_000) {
        for fen in [position.fen(), position.fen().with_skipped_square()] {
            let read = read_fen(&fen.to_string(), position.is_chess960()).unwrap();
            assert_eq!(read, position);
            assert_eq!(hasher.hash_one(&read), hasher.hash_one(&position));
        }
    }
}

#[test]
fn the_fast_generator_equals_the_plain_one() {
    for position in varied_positions(3, 100_000) {
        let mut plain = position.pseudo_legal_moves(position.turn());
        position.retain_legal(&mut plain);
        let fast = position.legal_moves();
        let mut visited = Vec::new();
        position.visit_legal_moves(|set| {
            assert!(set.into_iter().all(|mv| mv.piece() == set.piece()) && !set.is_empty());
            visited.extend(set);
        });
        assert_eq!(sorted_uci(&position, &fast), sorted_uci(&position, &plain), "{position:?}");
        assert!(fast.iter().all(|mv| plain.contains(mv) && visited.contains(mv)), "{position:?}");
        assert_eq!((visited.len(), position.legal_move_count()), (plain.len(), plain.len()));
    }
}

#[test]
fn moves_and_their_results_equal_an_independent_crate() {
    let positions = varied_positions(4, 12_000);
    let mut compared = 0;
    for position in &positions {
        let Some(theirs) = oracle(position) else { continue };
        let mut expected = Vec::new();
        for mv in theirs.legal_moves() {
            let mut after = theirs.clone();
            after.play_unchecked(mv);
            let fen = shakmaty::fen::Fen::from_position(&after, shakmaty::EnPassantMode::Legal);
            expected.push(format!("{} {fen}", mv.to_uci(theirs.castles().mode())));
        }
        let describe = |mv| format!("{} {}", position.uci(mv), position.after(mv).fen());
        let mut actual: Vec<_> = position.legal_moves().into_iter().map(describe).collect();
        expected.sort();
        actual.sort();
        assert_eq!(actual, expected, "{position:?}");
        compared += 1;
    }
    assert!(compared > positions.len() * 8 / 10);
}

#[test]
fn play_takes_exactly_the_legal_moves_and_make_survives_any() {
    for pair in varied_positions(5, 6000).windows(3) {
        let position = &pair[0];
        let mut spoilt = pair[0].clone();
        let legal = position.legal_moves();
        for mv in pair.iter().flat_map(|other| other.pseudo_legal_moves(other.turn())) {
            let mut played = position.clone();
            assert_eq!(position.is_legal(mv), legal.contains(&mv), "{position:?} {mv:?}");
            assert_eq!(played.play(mv).is_ok(), legal.contains(&mv));
            assert_eq!(played != *position, legal.contains(&mv));
            spoilt.make(mv);
        }
        std::hint::black_box((spoilt.legal_moves(), spoilt.key(), spoilt.fen().to_string()));
    }
}

#[test]
fn chess960_starts_are_distinct_and_numbered_as_usual() {
    let starts: std::collections::HashSet<_> =
        (0..960).map(|n| Position::chess960(n).unwrap()).collect();
    assert_eq!(starts.len(), 960);
    assert_eq!(Position::chess960(960), None);
    assert!(Position::chess960(518).unwrap().repeats(&Position::startpos()));
    let double = Position::double_chess960(959, 100).unwrap().fen().to_string();
    assert_eq!(double, "qbbnrnkr/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq - 0 1");
}
