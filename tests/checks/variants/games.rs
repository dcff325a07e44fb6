//! How a refereed game of a variant ends.

use bitply_core::{
    Color::{Black, White},
    Variant::{self, *},
};
use bitply_game::{DrawClaim, Game, Status};
use bitply_pgn::Record;

use super::read;

fn played(variant: Variant, start: &str, moves: &str) -> Game {
    let mut game = Game::from_position(read(variant, start));
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

#[test]
fn each_ending_has_its_status_and_winner() {
    use Status::*;
    let race = "8/1k4K1/8/8/8/8/8/8 w";
    for (variant, start, moves, status, winner) in [
        (Atomic, "startpos", "Nf3 a6 Ne5 a5 Nxf7", VariantEnd, Some(White)),
        (Atomic, "4k3/8/8/8/8/8/8/R3K3 w", "", InsufficientMaterial, None),
        (Antichess, "8/8/8/8/3r4/8/8/3R4 w", "Rxd4", VariantEnd, Some(Black)),
        (Antichess, "8/8/p7/8/P7/8/8/8 w", "a5", VariantEnd, Some(Black)),
        (Crazyhouse, "6k1/5ppp/8/8/8/8/8/4K3[R] w", "R@e8", Checkmate, Some(White)),
        (Crazyhouse, "6k1/5ppp/8/8/8/8/8/4K3[Rn] w", "R@e8", Check, None),
        (Horde, "8/8/8/3k4/8/3P4/8/8 w", "d4 Kxd4", VariantEnd, Some(Black)),
        (Horde, "8/8/8/3k4/3P4/8/8/8 w", "", Stalemate, None),
        (KingOfTheHill, "4k3/8/8/8/8/4K3/8/8 w", "", Ongoing, None),
        (KingOfTheHill, "4k3/8/8/8/8/4K3/8/8 w", "Ke4", VariantEnd, Some(White)),
        (RacingKings, race, "Kg8", Ongoing, None),
        (RacingKings, race, "Kg8 Kb8", VariantEnd, None),
        (RacingKings, race, "Kg8 Kb6", VariantEnd, Some(White)),
        (ThreeCheck, "startpos", "e4 e5 Bc4 a6 Bxf7 Kxf7 Qh5 g6 Qxg6", VariantEnd, Some(White)),
    ] {
        let mut game = played(variant, start, moves);
        assert_eq!((game.status(), game.winner()), (status, winner), "{variant}: {moves}");
        assert_eq!(Record::from_game(&game).status(), status);
        while game.undo().is_ok() {}
        assert_eq!(game.position(), &read(variant, start));
    }
}

#[test]
fn crazyhouse_has_no_fifty_move_rule() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 149 90";
    let game = played(Crazyhouse, fen, "Ra2");
    assert_eq!((game.status(), game.claimable_draws()), (Status::Ongoing, vec![]));
    assert_eq!(played(ThreeCheck, fen, "Ra2").status(), Status::SeventyFiveMoves);
}

#[test]
fn a_position_of_crazyhouse_repeats_across_captures() {
    let round = "Kxe2 Kd8 P@e7 Kxe7 Kd1 Ke8 Ke1 P@e2 ";
    let start = "4k3/8/8/8/8/8/4p3/4K3[] w";
    assert_eq!(
        played(Crazyhouse, start, &round.repeat(2)).claimable_draws(),
        [DrawClaim::ThreefoldRepetition]
    );
    let game = played(Crazyhouse, start, &round.repeat(4));
    let mut record = Record::from_game(&game);
    assert_eq!([game.status(), record.status()], [Status::FivefoldRepetition; 2]);
    record.root_mut().set_comment("now a tree").unwrap();
    assert_eq!(record.status(), Status::FivefoldRepetition);
}

#[test]
fn a_timeout_is_drawn_only_if_the_other_side_cannot_win_by_the_variant() {
    let wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b";
    let bare = "8/4k3/8/8/8/8/r7/4K3 b";
    for (variant, fen, winner) in [
        (KingOfTheHill, bare, Some(White)),
        (RacingKings, bare, Some(White)),
        (Antichess, bare, Some(White)),
        (ThreeCheck, bare, None),
        (Atomic, "8/4k3/8/8/8/8/q7/4K3 b", None),
        (ThreeCheck, wall, None),
        (Crazyhouse, "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3[Q] b", Some(White)),
        (Horde, "4k3/8/8/8/8/8/8/Q7 b", None),
    ] {
        let mut game = played(variant, fen, "");
        game.time_out(Black).unwrap();
        assert_eq!(game.winner(), winner, "{variant}: {fen}");
    }
}
