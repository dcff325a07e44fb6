use bitply_core::{Position, Setup};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::common::*;

#[test]
fn cases_are_read_or_refused() {
    for row in cases("fen.jsonl") {
        let read = read_fen(text(&row, "input"), row["chess960"] == true);
        assert_eq!(read.is_ok(), row["expect"] == "ok", "{row}");
        if let Ok(position) = read {
            assert_eq!(position.fen().to_string(), text(&row, "fen"));
            assert_eq!(row["perft3"], bitply_perft::perft(&position, 3).unwrap() as u64, "{row}");
        }
    }
}

#[test]
fn a_refusal_names_the_field_and_the_cause() {
    for (fen, message) in [
        ("4k3/8/8/7/8/8/8/4K3 w", "board field: rank 5 has 7 squares, not 8"),
        ("4k3/8/8/8/8/8/4K3 w", "board field: it needs 8 ranks separated by '/', but has 7"),
        ("4k3/8/8/9/8/8/8/4K3 w", "board field: '9' on rank 5 is neither"),
        ("4k3/8/8/3T4/8/8/8/4K3 w", "board field: the letter 'T' on d5 is not a piece"),
        ("4k3/8/8/8/8/8/8/8 w", "board field: White has no king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "side to move: Black is in check from e2"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move: it must be w or b"),
        ("4k3/8/8/8/8/8/8/4K2R w X", "castling field: 'X' is not"),
        ("4k3/8/8/8/8/8/8/4KR2 w K", "castling field: a king on e1 and a rook on f1 cannot castle"),
        ("4k3/8/8/8/8/8/4K3/7R w K", "castling field: White's king has left its back rank"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH", "castling field: White has two kingside castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e3", "en passant field: with White to move it must be on rank 6"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 4294967296", "move number: it must be a whole number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "there is more text after the move number"),
        (&" ".repeat(1025), "the FEN is longer than the limit of 1 KiB"),
    ] {
        let error = Position::from_fen(fen).unwrap_err().to_string();
        assert!(error.starts_with(message), "{fen}: {error}");
    }
}

#[test]
fn shredder_letters_switch_chess960_on() {
    let position = position("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb -");
    assert!(position.is_chess960());
    assert_eq!(position.fen().to_string(), "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1");
    assert!(position.fen().with_castling_files().to_string().contains(" GBgb "));
}

#[test]
fn the_clocks_stop_at_their_limit() {
    let position = position("4k3/8/8/8/8/8/8/4K3 b - - 4294967295 4294967295");
    let after = position.after(position.legal_moves()[0]);
    assert!(after.fen().to_string().ends_with("w - - 4294967295 4294967295"));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_fen_is_refused_or_round_trips(
        at in 0_usize..70, cut in 0_usize..3, patch in "[ /1-9KQRPkqrpwbace\\-é–]{0,3}"
    ) {
        let mut fen = String::from("r3k2r/p1p1qpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq c6 0 1  ");
        fen.replace_range(at..at + cut, &patch);
        match Position::from_fen(&fen) {
            Ok(read) => prop_assert_eq!(read_fen(&read.fen().to_string(), read.is_chess960()), Ok(read)),
            Err(error) => prop_assert_eq!(error.setup_error().is_some(), Setup::from_fen(&fen).is_ok()),
        }
    }
}

#[test]
fn positions_read_as_they_are_pasted() {
    let board = "4k3/8/8/8/8/8/4P3/4K2R";
    let read = |text: &str| bitply_core::read_position(&text.replace('@', board), false);
    for (text, rest) in [
        ("@ w K - bm O-O#; c0 \"moves; hmvc 1\"; hmvc 7; fmvn 30;", "w K - 7 30"),
        ("@ b K - 3 9 ;D1 5", "b K - 3 9"),
        ("@ w K - id demo", "w K - 0 1"),
        (" [fen “@ w K - 2 5” ]\r\n", "w K - 2 5"),
        ("Fen: @ w", "w - - 0 1"),
        ("position fen @ w K - 0 1 moves h1h2 e8e7 h2h1 e7e8", "w - - 4 3"),
        ("\"@ w K - 0 1 moves\"", "w K - 0 1"),
        ("@ w K - 0 1 MOVES 1. Rh2 Ke7, 2.Rh1 2...Ke8 1/2-1/2", "w - - 4 3"),
    ] {
        assert_eq!(read(text).unwrap().fen().to_string(), format!("{board} {rest}"), "{text}");
    }
    assert_eq!(read("960:518").ok(), bitply_core::Position::chess960(518));
    for (text, cause) in [
        ("960:960", "960:959"),
        ("position startpos moves e2e4 e2e4", "move 2 after"),
        ("@ w K - hmvc x;", "halfmove clock"),
        ("@ w K - 0 1 e2e4", "more text"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_line_gives_its_start_and_its_moves_up_to_a_refused_one() {
    let (start, moves) =
        bitply_core::read_line("startpos moves 1. e4 e7e5 2. e5 Nf3", false).unwrap();
    assert_eq!(start, bitply_core::Position::startpos());
    let read: Vec<_> = moves
        .map(|mv| {
            mv.map(|mv| start.uci(mv).to_string()).map_err(|error| (error.number, error.text))
        })
        .collect();
    assert_eq!(read, [Ok("e2e4".into()), Ok("e7e5".into()), Err((3, "e5"))]);
}
