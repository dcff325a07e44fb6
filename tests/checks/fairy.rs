//! Pieces that are defined outside the library.

use bitply_core::{Color, Movement, PieceDef, PieceKind, PieceSet, Position, Square};
use bitply_game::{Game, Status};
use example::{Fairy, perft};
use pretty_assertions::assert_eq;

use crate::common::*;

#[allow(dead_code)]
#[path = "../../crates/core/examples/fairy.rs"]
mod example;

fn suite() -> Vec<(Position<Fairy>, Vec<u64>)> {
    let read = |line: &str| {
        let mut fields = line.split(" ;");
        let position = fields.next().unwrap().parse().unwrap();
        (position, fields.map(|field| field[3..].parse().unwrap()).collect())
    };
    project_file("tests/cases/fairy.epd").lines().map(read).collect()
}

#[test]
fn perft_matches_the_cases() {
    assert_eq!(suite().len(), 5);
    for (mut position, counts) in suite() {
        assert_eq!(
            [1, 2, 3, 4].map(|depth| perft(&mut position, depth)),
            counts[..],
            "{position:?}"
        );
    }
}

#[test]
fn notation_judging_and_undo_work_through_whole_games() {
    for ((start, _), seed) in
        suite().into_iter().flat_map(|case| [1, 2, 3, 4].map(|seed| (case.clone(), seed)))
    {
        let mut game = Game::from_position(start.clone());
        while !game.status().is_over() && game.history().len() < 150 {
            let position = game.position().clone();
            let legal = game.legal_moves();
            assert_eq!(position.fen().to_string().parse(), Ok(position.clone()));
            assert_eq!(position.noisy_moves().len() + position.quiet_moves().len(), legal.len());
            for mv in position.pseudo_legal_moves(position.turn()) {
                assert_eq!(position.is_legal(mv), legal.contains(&mv), "{mv:?} in {position:?}");
            }
            for &mv in legal.iter() {
                let after = position.after(mv);
                assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{position:?}");
                assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
                assert_eq!(position.decode_move(mv.code()), Some(mv));
                assert_eq!(
                    (position.gives_check(mv), position.key_after(mv)),
                    (after.is_check(), after.key())
                );
            }
            game.play(legal[(position.key() >> seed) as usize % legal.len()]).unwrap();
        }
        while game.undo().is_ok() {}
        assert_eq!((game.position(), game.position().key()), (&start, start.key()));
    }
}

#[test]
fn a_cannon_checks_over_a_screen_and_pins_two() {
    let refusal = |fen: &str, text| {
        fen.parse::<Position<Fairy>>().unwrap().parse_move(text).unwrap_err().to_string()
    };
    assert_eq!(
        refusal("4o1k1/8/8/8/8/8/8/1N2K1N1 w", "Ne2"),
        "moving the knight on g1 would expose the king to the cannon on e8"
    );
    assert_eq!(
        refusal("4o1k1/8/8/4p3/8/8/4N3/4K3 w", "Nc3"),
        "the knight on e2 is pinned by the cannon on e8"
    );
    assert_eq!(refusal("r5k1/8/8/8/8/8/8/O3K3 w", "Oxa8"), "the cannon on a1 cannot move to a8");
    assert_eq!(
        refusal("r5k1/8/p7/8/P7/8/8/O3K3 w", "Oxa8"),
        "the pawn on a6 blocks the cannon on a1 from reaching a8"
    );
    let pinned =
        "4o1k1/8/8/8/4P3/8/4N3/4K3 w".parse::<Position<Fairy>>().unwrap().pinned(Color::White);
    assert_eq!(pinned, [Square::E2, Square::E4].into_iter().collect());
}

#[test]
fn a_piece_set_says_what_pawns_promote_to() {
    const NIGHTRIDER: PieceDef = PieceDef::new('H', "nightrider", &[Movement::ride(1, 2)]);
    struct Riders;
    impl PieceSet for Riders {
        const EXTRA: &[PieceDef] = &[NIGHTRIDER];
        const PROMOTIONS: &[PieceKind] = &[NIGHTRIDER.kind(), PieceKind::ROOK];
    }
    struct KnightsOnly;
    impl PieceSet for KnightsOnly {
        const EXTRA: &[PieceDef] = &[];
        const PROMOTIONS: &[PieceKind] = &[PieceKind::KNIGHT];
    }

    let mut game =
        Game::from_position("8/4P3/8/8/8/8/kp6/rb5K w".parse::<Position<Riders>>().unwrap());
    assert_eq!(game.play_text("e8=Q").unwrap_err().code(), "bad_promotion");
    let mv = game.play_squares(Square::E7, Square::E8, None).unwrap();
    assert_eq!(
        (game.start().san(mv).to_string(), game.start().decode_move(mv.code())),
        ("e8=H".into(), Some(mv))
    );

    let mut game =
        Game::from_position("7k/8/5K2/8/8/8/8/6Z1 w".parse::<Position<Fairy>>().unwrap());
    game.play_text("Zg6").unwrap();
    assert_eq!(game.status(), Status::Checkmate);

    let position: Position<KnightsOnly> = "8/4P3/8/8/8/8/k7/7K w".parse().unwrap();
    assert_eq!(sorted_uci(&position, &position.legal_moves_from(Square::E7)), ["e7e8n"]);
}
