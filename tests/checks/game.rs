use bitply_core::{Color, PieceKind, Square};
use bitply_game::{DrawClaim, Game, GameError, Status};
use pretty_assertions::assert_eq;

use crate::common::*;

fn played(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

const KNIGHTS_OUT_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[test]
fn status_cases() {
    for row in cases("status.jsonl") {
        let mut game = Game::from_position(position(text(&row, "fen")));
        for mv in row["moves"].as_array().unwrap() {
            game.play_text(mv.as_str().unwrap()).unwrap();
        }
        let claims: Vec<_> = game.claimable_draws().into_iter().map(DrawClaim::code).collect();
        assert_eq!(game.status().code(), text(&row, "status"), "{row}");
        assert_eq!(serde_json::json!(claims), row["claimable"], "{row}");
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut game = played(Game::new(), "e4 e5 Nf3");
    game.undo().unwrap();
    let before = format!("{game:?}");
    let foreign = position("4k3/8/8/8/8/8/8/4K2R w K -").parse_move("Rh8").unwrap();
    assert_eq!(game.play_text("Ke3").unwrap_err().code(), "unreachable");
    assert_eq!(game.play_text("--").unwrap_err(), GameError::NullMove);
    assert_eq!(game.play(foreign).unwrap_err().code(), "path_blocked");
    assert_eq!(
        game.as_player(Color::Black).unwrap_err().to_string(),
        "it is White's turn, not Black's"
    );
    assert_eq!(game.claim_draw().unwrap_err().code(), "no_draw_to_claim");
    assert!(format!("{game:?}") == before && game.can_redo());
}

#[test]
fn a_finished_game_refuses_all_but_undo() {
    let mut game = played(Game::new(), "f3 e5 g4 Qh4");
    let over = GameError::GameOver(Status::Checkmate);
    assert_eq!(game.play_text("not even a move").unwrap_err(), over);
    assert_eq!(game.play_squares(Square::A2, Square::A3, None).unwrap_err(), over);
    assert_eq!([game.resign(Color::White), game.agree_draw()], [Err(over); 2]);
    assert_eq!(game.undo().unwrap().unwrap().to(), Square::H4);
    assert_eq!((game.status(), game.winner()), (Status::Ongoing, None));
    game.redo().unwrap();
    assert_eq!((game.status(), game.winner()), (Status::Checkmate, Some(Color::Black)));
}

#[test]
fn undo_and_redo_walk_the_whole_game_and_a_new_move_ends_redo() {
    let mut game = played(Game::new(), "e4 a6 e5 d5 exd6");
    let end = game.clone();
    let last = game.last_move().unwrap();
    assert_eq!(last.captured(), Some(PieceKind::PAWN.of(Color::Black)));
    assert_eq!(last.captured_on(), Some(Square::D5));
    while game.undo().is_ok() {}
    assert_eq!((game.undo(), game.position()), (Err(GameError::NothingToUndo), end.start()));
    while game.redo().is_ok() {}
    assert_eq!((game.history(), game.position()), (end.history(), end.position()));
    game.undo().unwrap();
    assert_eq!(played(game, "h3").redo(), Err(GameError::NothingToRedo));
}

#[test]
fn decisions_end_the_game_and_can_be_taken_back() {
    let mut game = played(Game::new(), &KNIGHTS_OUT_AND_BACK.repeat(2));
    game.resign(Color::Black).unwrap();
    assert_eq!((game.status(), game.winner()), (Status::Resigned, Some(Color::White)));
    assert!(game.legal_moves().is_empty() && game.claimable_draws().is_empty());
    assert_eq!((game.undo(), game.history().len()), (Ok(None), 8));
    assert_eq!((game.redo(), game.status()), (Ok(None), Status::Resigned));

    game.undo().unwrap();
    assert_eq!(
        (game.claim_draw(), game.status()),
        (Ok(DrawClaim::ThreefoldRepetition), Status::DrawClaimed)
    );
    game.undo().unwrap();
    assert_eq!(
        (game.agree_draw(), game.status(), game.winner()),
        (Ok(()), Status::DrawAgreed, None)
    );
}

#[test]
fn automatic_draws_can_be_switched_off_and_undo_forgets_occurrences() {
    let mut game = Game::new();
    game.set_automatic_draws(false).set_player(Color::Black, "Engine");
    let mut game = played(game, &KNIGHTS_OUT_AND_BACK.repeat(5000));
    assert_eq!((game.status(), game.occurrences()), (Status::Ongoing, 5001));
    assert_eq!(game.set_automatic_draws(true).status(), Status::SeventyFiveMoves);
    while game.history().len() > 16 {
        game.undo().unwrap();
    }
    assert_eq!((game.status(), game.occurrences()), (Status::FivefoldRepetition, 5));
    assert_eq!(Color::ALL.map(|color| game.player(color)), ["White", "Engine"]);
}

#[test]
fn mate_outranks_the_clock() {
    let game =
        played(Game::from_position(position("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 149 120")), "Rb8");
    assert_eq!(game.status(), Status::Checkmate);
}

#[test]
fn a_timeout_loses_unless_the_other_side_cannot_mate() {
    let rook_against_king = position("4k3/8/8/8/8/8/8/4K2R w - -");
    for (late, winner) in [(Color::Black, Some(Color::White)), (Color::White, None)] {
        let mut game = Game::from_position(rook_against_king.clone());
        game.time_out(late).unwrap();
        assert_eq!(game.winner(), winner);
        assert_eq!(game.play_text("Rh2").unwrap_err().code(), "game_over");
        assert_eq!((game.undo(), game.status()), (Ok(None), Status::Ongoing));
    }
}

#[test]
fn a_claim_plays_its_move_only_if_that_brings_the_draw_about() {
    let mut game = played(Game::new(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let other = game.position().parse_move("e5").unwrap();
    assert_eq!(game.claim_draw_with(other).unwrap_err().code(), "no_draw_to_claim");
    assert_eq!(game.history().len(), 7);

    let repeating = game.position().parse_move("Ng8").unwrap();
    assert_eq!(game.claim_draw_with(repeating), Ok(DrawClaim::ThreefoldRepetition));
    assert_eq!((game.history().len(), game.status()), (8, Status::DrawClaimed));
}
