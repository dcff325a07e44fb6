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
