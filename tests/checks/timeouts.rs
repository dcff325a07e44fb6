use std::collections::HashSet;

use bitply_core::{Color, PieceKind, Position, Setup, Square};
use bitply_game::Game;
use bitply_tests::Sampler;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::common::*;

/// Whether `side` gets the point when its opponent's flag falls.
fn wins_on_time(position: &Position, side: Color) -> bool {
    let mut game = Game::from_position(position.clone());
    game.set_automatic_draws(false).time_out(!side).unwrap();
    game.winner() == Some(side)
}

fn winners(position: &Position) -> [bool; 2] {
    Color::ALL.map(|side| wins_on_time(position, side))
}

#[test]
fn a_timeout_is_a_draw_if_no_series_of_moves_mates() {
    for (why, fen, expected) in [
        ("Kxg7 is forced", "7k/6Q1/8/8/8/8/8/K7 b", [false, false]),
        ("Black may decline the queen", "6k1/5Q2/8/8/8/8/8/K7 b", [true, false]),
        ("Qxe1# is forced", "8/8/8/Q7/7N/8/PP5p/K3r2k w", [true, false]),
        ("a wall", "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", [false, false]),
        ("a gap in the wall", "4k3/8/8/p3p2p/P3P2P/8/8/4K3 w", [true, true]),
        ("spare pawn moves", "4k3/p7/8/p2p2p1/P2P2P1/8/3P4/4K3 w", [false, false]),
        ("Bxc4 opens it", "1b2k1b1/8/8/p1p1p1p1/P1P1P1P1/8/8/3BKB2 w", [true, true]),
        ("harmless bishops", "1b1bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BKB2 w", [false, false]),
        ("a pawn checks first", "1b1bk3/8/7p/p1p1p1pP/P1P1P1PK/8/8/3B1B2 w", [false, false]),
        ("en passant opens it", "4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - a6", [true, true]),
        ("too late for that", "4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - -", [false, false]),
    ] {
        assert_eq!(winners(&position(fen)), expected, "{why}");
    }
}

#[test]
fn a_side_that_goes_on_to_mate_wins_on_time() {
    let mut sampler = Sampler::new(69);
    let mut mates = 0;
    for _ in 0..scaled(300) {
        let start = sampler.thick_position();
        let line = sampler.playout(start, 200);
        let Some((last, _)) = line.last().filter(|(last, mv)| last.after(*mv).is_checkmate())
        else {
            continue;
        };
        mates += 1;
        for (earlier, _) in line.iter().rev().step_by(15) {
            assert!(wins_on_time(earlier, last.turn()), "{}", earlier.fen());
        }
    }
    assert!(mates > 0);
}

/// A zigzag of blocked pawns with some flaws, and a few pieces on either side of it.
fn walled_position(random: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let mut setup = Setup::empty();
    let at = |rank: i8, file: i8| Square::A1.offset(rank - 1, file).unwrap();
    let low = random.random_range(2..=5);
    for file in 0..8 {
        let rank = low + file % 2;
        if file % 2 == 0 || random.random_bool(0.6) {
            let gap = i8::from(rank < 6 && random.random_bool(0.1));
            setup.put(at(rank, file), PieceKind::PAWN.of(Color::White));
            setup.put(at(rank + 1 + gap, file), PieceKind::PAWN.of(Color::Black));
        }
    }
    for color in Color::ALL {
        let ranks = if color == Color::White { 1..=low } else { low + 2..=8 };
        let others = [PieceKind::BISHOP, PieceKind::BISHOP, PieceKind::PAWN, PieceKind::KNIGHT];
        let others = others.sample(random, 1).copied();
        for kind in others.chain([PieceKind::KING]) {
            setup.put(
                at(random.random_range(ranks.clone()), random.random_range(0..8)),
                kind.of(color),
            );
        }
    }
    setup.to_position().ok().filter(|position| position.legal_move_count() > 0)
}

/// Goes depth first through what can be reached, with none of the shortcuts of `Game`.
fn finds_mate(start: &Position, side: Color) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![start.clone()];
    while let Some(position) = pending.pop().filter(|_| seen.len() < 20_000) {
        if position.turn() != side && position.is_checkmate() {
            return true;
        }
        let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
        pending.extend(children.filter(|child| seen.insert(child.key())));
    }
    false
}

#[test]
fn no_wall_gives_a_draw_where_a_plain_search_mates() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(69);
    let walled = std::iter::repeat_with(|| walled_position(&mut random)).flatten();
    let mut outcomes = HashSet::new();
    for position in walled.take(scaled(300)) {
        for side in Color::ALL {
            let wins = wins_on_time(&position, side);
            assert!(wins || !finds_mate(&position, side), "{side} mates in {}", position.fen());
            outcomes.insert(wins);
        }
    }
    assert_eq!(outcomes.len(), 2);
}
