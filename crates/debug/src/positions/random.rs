//! Seeded random positions that are rich in castling, promotions, en passant, checks and pins.

use std::iter;

use bitply_core::{
    Bitboard, Color, Move, Piece, PieceKind, Position, Ruleset, Setup, Square, Variant,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::tricky_positions;
use crate::Error;

type Rng = Xoshiro256PlusPlus;

/// The most moves that are played from a variant's built-in position.
const LONGEST_PLAYOUT: u32 = 12;

/// An endless stream of positions, which is the same for the same seed.
pub fn random_positions(
    ruleset: Ruleset,
    seed: u64,
) -> Result<impl Iterator<Item = Position>, Error> {
    let mut rng = Rng::seed_from_u64(seed);
    let built_in = tricky_positions(ruleset)?;
    let attempt = move || {
        // Each variant has its own idea of a sensible position, so those start from built-in ones.
        let (mut position, plies) = match ruleset.variant() {
            Variant::Chess => {
                (random_setup(&mut rng, ruleset.is_chess960()).to_position().ok()?, 1)
            }
            _ => {
                let start = built_in[rng.random_range(0..built_in.len())].clone();
                (start, rng.random_range(1..=LONGEST_PLAYOUT))
            }
        };
        // A real last move gives real checks and en passant squares.
        for _ in 0..plies {
            position.make(lively_move(&mut rng, &position)?);
        }
        // En passant is too rare to leave to chance, above all when it is illegal. So most other positions are dropped.
        let moves = position.pseudo_legal_moves(position.turn());
        let captures = || moves.iter().filter(|mv| mv.is_en_passant());
        let is_kept = captures().any(|&mv| !position.is_legal(mv))
            || rng.random_ratio(if captures().next().is_some() { 2 } else { 1 }, 10);
        (is_kept && position.legal_move_count() > 0).then_some(position)
    };
    Ok(iter::repeat_with(attempt).flatten())
}

/// Few pieces, and never more of a kind than a game starts with. The result may be illegal.
fn random_setup(rng: &mut Rng, chess960: bool) -> Setup {
    let mut setup = Setup::empty();
    setup.set_chess960(chess960).set_turn(if rng.random() { Color::White } else { Color::Black });
    let mut rooks = [0, 0];
    for (color, rooks) in [Color::White, Color::Black].into_iter().zip(&mut rooks) {
        if rng.random() {
            *rooks = put_castling_pieces(rng, &mut setup, color);
        } else {
            put(rng, &mut setup, PieceKind::KING.of(color), &[1, 2, 3, 4, 5, 6]);
        }
    }
    for (color, rooks) in [Color::White, Color::Black].into_iter().zip(rooks) {
        // Pawns stand where they can make a double push, capture en passant or promote.
        for _ in 0..rng.random_range(2..=6) {
            put(rng, &mut setup, PieceKind::PAWN.of(color), &[1, 1, 4, 4, 6]);
        }
        let kinds = [PieceKind::QUEEN, PieceKind::BISHOP, PieceKind::KNIGHT];
        for kind in kinds.into_iter().chain(iter::repeat_n(PieceKind::ROOK, 2 - rooks)) {
            if rng.random() {
                put(rng, &mut setup, kind.of(color), &[0, 1, 2, 3, 4, 5, 6, 7]);
            }
        }
    }
    setup
}

/// Puts a king and rooks with castling rights on the back rank, and returns the number of rooks.
fn put_castling_pieces(rng: &mut Rng, setup: &mut Setup, color: Color) -> usize {
    let (king, rooks) = if setup.is_chess960() {
        let king = rng.random_range(1..7);
        (king, [rng.random_range(0..king), rng.random_range(king + 1..8)])
    } else {
        (4, [0, 7])
    };
    setup.put(square(color, king, 0), PieceKind::KING.of(color));
    let rooks = rooks.into_iter().filter(|_| rng.random_ratio(4, 5));
    let rooks: Bitboard = rooks.map(|file| square(color, file, 0)).collect();
    for rook in rooks {
        setup.put(rook, PieceKind::ROOK.of(color));
    }
    setup.set_castling_rooks(setup.castling_rooks() | rooks);
    rooks.into_iter().count()
}

/// Puts the piece on one of these ranks, counted from its own side, unless the square is taken.
fn put(rng: &mut Rng, setup: &mut Setup, piece: Piece, ranks: &[usize]) {
    let rank = ranks[rng.random_range(0..ranks.len())];
    let square = square(piece.color(), rng.random_range(0..8), rank);
    if setup.piece_at(square).is_none() {
        setup.put(square, piece);
    }
}

fn square(color: Color, file: usize, rank: usize) -> Square {
    Square::ALL[8 * rank + file].relative_to(color)
}

/// A random legal move, most often one that offers an en passant capture or gives check.
fn lively_move(rng: &mut Rng, position: &Position) -> Option<Move> {
    let tickets = |&mv: &Move| {
        let after = position.after(mv);
        let replies = after.pseudo_legal_moves(after.turn());
        match replies.iter().any(|reply| reply.is_en_passant()) {
            true => 60,
            false if !after.checkers().is_empty() => 4,
            false => 1,
        }
    };
    let moves = position.legal_moves();
    let draw: Vec<_> = moves.iter().flat_map(|mv| iter::repeat_n(*mv, tickets(mv))).collect();
    (!draw.is_empty()).then(|| draw[rng.random_range(0..draw.len())])
}

#[test]
fn special_moves_are_common_and_the_seed_decides() {
    let take = |variant, chess960, seed| {
        random_positions(Ruleset::new(variant, chess960), seed)
            .unwrap()
            .take(300)
            .collect::<Vec<_>>()
    };
    for chess960 in [false, true] {
        let positions = take(Variant::Chess, chess960, 1);
        let with = |is_special: fn(&Move) -> bool| {
            positions
                .iter()
                .filter(|position| position.legal_moves().iter().any(is_special))
                .count()
        };
        assert!(with(|mv| mv.is_en_passant()) > 30);
        assert!(with(|mv| mv.castling_side().is_some()) > 30);
        assert!(with(|mv| mv.promotion().is_some()) > 60);
        assert!(positions == take(Variant::Chess, chess960, 1));
        assert!(positions != take(Variant::Chess, chess960, 2));
    }
    for &variant in Variant::ALL {
        assert!(take(variant, false, 1).iter().all(|position| position.variant() == variant));
    }
}
