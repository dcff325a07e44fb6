//! The draws for lack of a way to win, against a search for a win.

use bitply_core::{Color, Position, Variant};
use bitply_game::Game;
use bitply_tests::Sampler;

use super::read;
use crate::common::scaled;

/// Whether some series of at most so many moves wins for `side`.
fn can_win(position: &Position, side: Color, plies: u32) -> bool {
    position.winner() == Some(side)
        || plies > 0
            && position
                .legal_moves()
                .iter()
                .any(|&mv| can_win(&position.after(mv), side, plies - 1))
}

/// A side that lacks the material has no quick win, and still lacks it after any move. If that
/// holds for every position, it has no win at all.
#[test]
fn no_search_finds_a_win_with_insufficient_material() {
    for &variant in Variant::ALL {
        let mut sampler = Sampler::new(variant as u64);
        let mut searched = 0;
        for index in 0..scaled(200_000) {
            let position = if index % 4 == 0 {
                sampler.small_ending(variant)
            } else {
                sampler.cornered_ending(variant)
            };
            for side in
                Color::ALL.into_iter().filter(|&side| position.has_insufficient_material(side))
            {
                assert!(!can_win(&position, side, 2), "{side} can win in {position:?}");
                for mv in &position.legal_moves() {
                    assert!(
                        position.after(mv).has_insufficient_material(side),
                        "{side} after {mv:?} in {position:?}"
                    );
                }
                searched += 1;
            }
        }
        let bare_king_can_win = matches!(variant, Variant::KingOfTheHill | Variant::RacingKings);
        assert_eq!(searched == 0, bare_king_can_win, "{variant}");
    }
}

#[test]
fn atomic_bishops_of_opposite_colours_can_mate_a_king_that_two_hem_in() {
    let position = read(Variant::Atomic, "kb6/b7/8/8/8/8/8/K4B2 w");
    assert!(!position.is_insufficient_material() && can_win(&position, Color::White, 1));
    assert!(position.has_insufficient_material(Color::Black));
    assert!(read(Variant::Atomic, "kb6/8/8/8/8/8/8/K4B2 w").is_insufficient_material());
}

#[test]
fn a_flag_in_a_closed_position_is_a_draw() {
    use Variant::*;
    for (variant, fen, loser, is_drawn) in [
        (Atomic, "8/8/2k1p3/4Pp2/5P2/1b6/4K3/8 b", Color::Black, true),
        (Atomic, "8/8/2k1p3/4Pp2/5P2/1b6/4K3/8 b", Color::White, true),
        (Atomic, "8/8/6p1/3K2P1/8/2k5/8/8 b", Color::Black, true),
        (Atomic, "8/8/2k1p3/4Pp2/5P2/1b6/4K2B/8 b", Color::Black, true),
        // This bishop can take a pawn, which frees the others.
        (Atomic, "8/8/2k1p3/4Pp2/5P2/b7/4K3/8 b", Color::White, false),
        // Two bishops can hem their king in.
        (Atomic, "1b6/b7/2k5/8/6p1/6P1/4K3/5B2 b", Color::Black, false),
        (Horde, "8/8/8/2B5/b7/kn6/pn6/8 b", Color::Black, true),
    ] {
        let mut game = Game::from_position(read(variant, fen));
        game.time_out(loser).unwrap();
        assert_eq!(game.winner().is_none(), is_drawn, "{loser} in {fen}");
    }
}
