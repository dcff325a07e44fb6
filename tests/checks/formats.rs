use bitply_core::{BoardTextError, Color, PackError, Piece, PieceKind, Position, Square};
use bitply_game::{Game, Status};
use pretty_assertions::assert_eq;
use serde_json::{from_value, json, to_value};

use crate::common::*;

#[test]
fn board_text_keeps_pieces_and_turn_and_grants_rights_at_home() {
    for position in varied_positions(16, 3000) {
        let read = Position::from_board_text(&position.board_text().to_string()).unwrap();
        assert!(
            Square::ALL.iter().all(|&square| read.piece_at(square) == position.piece_at(square))
        );
        assert_eq!(read.turn(), position.turn());
    }
    let text = format!("r###k#r#{}R##K###R1", "#".repeat(48));
    assert_eq!(Position::from_board_text(&text), Ok(position("r3k1r1/8/8/8/8/8/8/R2K3R b q -")));
    assert_eq!(Position::from_board_text(&text[1..]), Err(BoardTextError::Length(64)));
    assert_eq!(Position::from_board_text(&text.replace('1', "b")), Err(BoardTextError::Turn('b')));
    assert_eq!(
        Position::from_board_text(&text.replace('k', "é")),
        Err(BoardTextError::Symbol('é', Square::E8))
    );
    assert_eq!(
        Position::from_board_text(&text.replace('k', "#")).unwrap_err().to_string(),
        "Black has no king"
    );
}

#[test]
fn packing_round_trips_and_no_other_bytes_unpack() {
    for (index, position) in varied_positions(17, 30_000).into_iter().enumerate() {
        let pieces = position.occupied().len();
        if pieces > 32 {
            assert_eq!(position.pack(), Err(PackError::TooManyPieces(pieces)));
            continue;
        }
        let mut bytes = position.pack().unwrap();
        assert_eq!(Position::unpack(&bytes), Ok(position.clone()));
        bytes[index / 8 % 32] ^= 1 << (index % 8);
        assert!(
            Position::unpack(&bytes)
                .ok()
                .is_none_or(|other| other != position && other.pack() == Ok(bytes))
        );
    }
    assert_eq!(Position::unpack(&[2; 32]), Err(PackError::UnknownVersion(2)));
    assert_eq!(
        position("k7/8/8/8/8/8/8/K7 w - - 65536 1").pack(),
        Err(PackError::ClockTooLarge(65536))
    );
}

/// Worked out from the format's table. Every release must keep reading it.
#[test]
fn packed_version_1() {
    let bytes = *include_bytes!("../cases/version-1.packed");
    let position = position("4k3/8/8/8/3Pp3/8/8/4K2R b K d3 3 300");
    assert_eq!((position.pack(), Position::unpack(&bytes)), (Ok(bytes), Ok(position)));
}

#[test]
fn serde_writes_the_usual_text() {
    let values = (Square::E4, Color::Black, PieceKind::KNIGHT, Piece::from_letter('q').unwrap());
    assert_eq!(to_value(values).unwrap(), json!(["e4", "black", "N", "q"]));
    assert_eq!(from_value(json!(["e4", "black", "N", "q"])).ok(), Some(values));
    for position in varied_positions(18, 1000) {
        assert_eq!(from_value::<Position>(to_value(&position).unwrap()).unwrap(), position);
    }
    let error = from_value::<Position>(json!({ "fen": "8/8/8/8/8/8/8/k7 w" })).unwrap_err();
    assert_eq!(error.to_string(), "White has no king");
}

/// Every release must keep reading it.
#[test]
fn saved_game_version_1() {
    let mut saved: serde_json::Value =
        project_file("tests/cases/version-1.game.json").parse().unwrap();
    let mut game: Game = from_value(saved.clone()).unwrap();
    assert_eq!((to_value(&game).unwrap(), game.history().len()), (saved.clone(), 1));
    while game.redo().is_ok() {}
    assert_eq!((game.status(), game.winner()), (Status::Resigned, Some(Color::White)));

    saved["events"][1] = json!("e8f8");
    assert!(
        from_value::<Game>(saved.clone())
            .unwrap_err()
            .to_string()
            .starts_with("event 2: the king would")
    );
    saved["version"] = json!(3);
    assert!(from_value::<Game>(saved).unwrap_err().to_string().contains("format version 3"));
}
