use bitply_core::{Color, Position};
use bitply_game::{Game, Status};
use bitply_tests::Sampler;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use shakmaty::{EnPassantMode, Position as _, fen::Fen, san::SanPlus, uci::UciMove};

use crate::common::*;

#[test]
fn move_cases() {
    for row in cases("moves.jsonl") {
        let position = read_fen(text(&row, "fen"), row["chess960"] == true).unwrap();
        let parsed = position.parse_move(text(&row, "input"));
        assert_eq!(parsed.is_ok(), row["expect"] == "ok", "{row}: {parsed:?}");
        if let Ok(mv) = parsed {
            assert_eq!(
                [position.uci(mv), position.san(mv)],
                [text(&row, "uci"), text(&row, "san")]
            );
            assert_eq!(position.after(mv).fen().to_string(), text(&row, "fen_after"));
        }
    }
}

#[test]
fn every_spelling_of_every_move_is_read() {
    for position in varied_positions(6, 4000) {
        for mv in position.legal_moves() {
            let san = position.san(mv).to_string();
            let uci = position.uci(mv).to_string();
            let bare = san.trim_end_matches(['+', '#']);
            let from = mv.from();
            let to = mv.to();
            let letter = mv.piece().kind().letter();
            let promotion =
                mv.promotion().map_or(String::new(), |kind| format!("={}", kind.letter()));
            let mut spellings = vec![
                san.clone(),
                uci.clone(),
                format!(" {bare}+!? "),
                bare.replace(['x', '='], ""),
            ];
            if mv.castling_side().is_some() {
                spellings.extend([
                    bare.replace('O', "0"),
                    bare.replace('-', "—"),
                    bare.to_lowercase(),
                ]);
                spellings.push(format!("{from}{}", mv.castling_rook().unwrap().0));
            } else {
                spellings.extend([
                    format!("{letter}{from}-{to}{promotion}"),
                    format!("{from}x{to}{promotion}"),
                ]);
                spellings.push(
                    bare.replace('N', "♘").replace('Q', "♛").replace('B', "♗").replace('x', ":"),
                );
            }
            if mv.is_en_passant() {
                spellings.extend([
                    format!("{bare} e.p."),
                    format!("{bare}e.p.+"),
                    format!("{bare}+ ep"),
                ]);
            }
            // `B2B4` may be a bishop on rank 2 as well.
            if from.file() != 'b' {
                spellings.push(uci.to_uppercase());
            }
            for spelling in spellings {
                assert_eq!(position.parse_move(&spelling), Ok(mv), "{spelling} in {position:?}");
            }
        }
    }
}

#[test]
fn a_small_b_is_a_bishop_only_where_no_pawn_fits() {
    let position = position("6k1/8/8/8/8/2n5/1P1B4/6K1 w");
    let uci = |text| position.uci(position.parse_move(text).unwrap());
    assert_eq!(["bxc3", "Bxc3", "bf4", "B2B4"].map(uci), ["b2c3", "d2c3", "d2f4", "b2b4"]);
}

#[test]
fn a_move_all_in_one_case_has_its_likelier_reading() {
    let position = position("6k1/8/8/8/8/8/1P6/1NB2BK1 w");
    let uci = |text| position.uci(position.parse_move(text).unwrap());
    assert_eq!(["B1D2", "B1-D2", "B1d2", "BD2"].map(uci), ["b1d2", "b1d2", "c1d2", "c1d2"]);

    let position = Position::from_fen("6k1/8/8/8/8/8/1PB5/6K1 w").unwrap();
    let uci = |text| position.uci(position.parse_move(text).unwrap());
    assert_eq!(["bb3", "b3", "B2B3", "B2b3"].map(uci), ["c2b3", "b2b3", "b2b3", "c2b3"]);
}

/// The move as UCI, or the code of its refusal.
fn reading(fen: &str, text: &str) -> String {
    let position = position(fen);
    position
        .parse_move(text)
        .map_or_else(|refusal| refusal.code().into(), |mv| position.uci(mv).to_string())
}

#[test]
fn a_refused_move_is_not_played_by_another_piece() {
    for (fen, text, expected) in [
        ("1r2k3/8/8/2p5/1P6/4B3/8/1K6 w", "bxc5", "king_in_check"),
        ("1r2k3/8/8/2p5/1P6/4B3/8/1K6 w", "bc5", "king_in_check"),
        ("1r2k3/8/8/2p5/1P6/4B3/8/1K6 w", "Bxc5", "e3c5"),
        ("1k6/8/4b3/1p6/2P5/8/8/1R2K3 b", "bxc4", "king_in_check"),
        ("2r4k/1P6/4B3/8/8/8/8/K7 w", "bxc8", "promotion_required"),
        // En passant that is too late, and that would expose the king.
        ("4k3/8/8/1Pp5/4B3/8/8/1K6 w - -", "bxc6", "unreachable"),
        ("4k3/8/8/1Pp5/4B3/8/8/1K6 w - -", "bc6", "e4c6"),
        ("4k3/8/8/KPp4r/4B3/8/8/8 w - c6", "bxc6", "king_in_check"),
        ("4k3/8/8/KPp4r/4B3/8/8/8 w - c6", "bc6", "king_in_check"),
        ("2r3k1/8/8/8/8/8/1PB5/2K5 w", "bb3", "king_in_check"),
        ("7k/8/8/8/2B5/8/1PB5/6K1 w", "bb3", "ambiguous"),
        ("3r2k1/8/8/8/8/2n5/1P1B4/3K4 w", "B2xc3", "king_in_check"),
        ("6k1/8/8/8/8/8/8/KN1B4 w", "B1C2", "d1c2"),
        ("6k1/8/8/8/8/8/8/1NB1K3 w", "B1D2", "b1d2"),
        ("1r4k1/8/8/8/8/8/1NB5/1K6 w", "B2D3", "king_in_check"),
        ("6k1/8/8/8/8/2B5/8/1NB3K1 w", "B1D2", "ambiguous"),
    ] {
        assert_eq!(reading(fen, text), expected, "{text} in {fen}");
    }
}

#[test]
fn a_capture_in_capitals_is_whichever_is_legal() {
    for (fen, text, expected) in [
        ("6k1/8/8/8/8/2n5/1P1B4/6K1 w", "BXC3", "ambiguous"),
        ("6k1/8/8/8/8/2n5/1P1B4/6K1 w", "BC3", "ambiguous"),
        ("4k3/8/8/2p5/1P6/8/8/4K3 w", "BXC5", "b4c5"),
        ("4k3/8/8/2p5/1P6/8/8/4K3 w", "Bxc5", "no_piece"),
        ("1r2k3/8/8/2p5/1P6/4B3/8/1K6 w", "BXC5", "e3c5"),
        ("1r2k3/8/8/2p5/1P6/8/8/1K6 w", "BXC5", "king_in_check"),
        ("4r1k1/8/8/2p5/1P6/4B3/8/4K3 w", "BXC5", "b4c5"),
        ("2r4k/1P6/4B3/8/8/8/8/K7 w", "BXC8=Q", "b7c8q"),
        ("2r4k/1P6/4B3/8/8/8/8/K7 w", "BXC8", "e6c8"),
        ("4k3/8/8/1Pp5/4B3/8/8/1K6 w - c6", "BXC6", "b5c6"),
        ("4k3/8/8/1Pp5/4B3/8/8/1K6 w - c6", "BC6", "e4c6"),
    ] {
        assert_eq!(reading(fen, text), expected, "{text} in {fen}");
    }
}

#[test]
fn san_in_capitals_is_its_own_move_or_ambiguous() {
    let mut ambiguous = 0;
    for position in varied_positions(8, 4000) {
        let moves = position.legal_moves();
        let capitals = |mv| position.san(mv).trim_end_matches(['+', '#']).to_uppercase();
        let texts: Vec<_> = moves.iter().map(|&mv| capitals(mv)).collect();
        // A rank, as in `B1D2`, makes a pair of squares, which the cases above cover.
        let is_tested =
            |text: &str| text.starts_with('B') && text.matches(char::is_numeric).count() == 1;
        for (&mv, text) in moves.iter().zip(&texts).filter(|(_, text)| is_tested(text)) {
            match position.parse_move(text) {
                Ok(read) => {
                    assert_eq!(read, mv, "{text} in {position:?}");
                    assert_eq!(texts.iter().filter(|&other| other == text).count(), 1);
                }
                Err(refusal) => {
                    assert_eq!(refusal.code(), "ambiguous", "{text} in {position:?}");
                    ambiguous += 1;
                }
            }
        }
    }
    assert!(ambiguous > 0);
}

fn oracle_status(theirs: &shakmaty::Chess, occurrences: usize) -> Status {
    match theirs {
        _ if theirs.is_checkmate() => Status::Checkmate,
        _ if theirs.is_stalemate() => Status::Stalemate,
        _ if theirs.is_insufficient_material() => Status::InsufficientMaterial,
        _ if theirs.halfmoves() >= 150 => Status::SeventyFiveMoves,
        _ if occurrences >= 5 => Status::FivefoldRepetition,
        _ if theirs.is_check() => Status::Check,
        _ => Status::Ongoing,
    }
}

#[test]
fn san_fen_and_status_equal_an_independent_crate_over_whole_games() {
    let mut sampler = Sampler::new(7);
    let mut endings = std::collections::HashSet::new();
    for _ in 0..scaled(2000) {
        let mut game = Game::from_position(sampler.start());
        let mut theirs = oracle(game.position()).unwrap();
        let mut seen = std::collections::HashMap::new();
        loop {
            let fen = Fen::from_position(&theirs, EnPassantMode::Legal).to_string();
            let occurrences =
                seen.entry(fen.rsplitn(3, ' ').last().unwrap().to_owned()).or_insert(0);
            *occurrences += 1;
            assert_eq!(game.position().fen().to_string(), fen);
            assert_eq!(game.status(), oracle_status(&theirs, *occurrences), "{fen}");
            assert_eq!(game.occurrences() as usize, *occurrences, "{fen}");
            if game.status().is_over() {
                let winner = theirs
                    .outcome()
                    .winner()
                    .map(|color| color.fold_wb(Color::White, Color::Black));
                assert_eq!(game.winner(), winner);
                endings.insert(game.status());
                break;
            }
            let mv = sampler.legal_move(game.position()).unwrap();
            let their_move =
                game.position().uci(mv).parse::<UciMove>().unwrap().to_move(&theirs).unwrap();
            let san = SanPlus::from_move_and_play_unchecked(&mut theirs, their_move).to_string();
            assert_eq!(game.position().san(mv), &san[..], "{fen}");
            assert_eq!(game.play_text(&san), Ok(mv));
        }
    }
    assert!(endings.len() >= 4, "{endings:?}");
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_a_legal_move_or_a_refusal(text in "[KQNBPOZTa-ix0-9=+() ♘é–-]{0,7}|[NB]?[a-h]?x?[a-h][1-8]=?[QK]?") {
        let position: Position = position("r3k2r/1P1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq c6");
        match position.parse_move(&text) {
            Ok(mv) => prop_assert!(mv.is_null() || position.legal_moves().contains(&mv)),
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }
}
