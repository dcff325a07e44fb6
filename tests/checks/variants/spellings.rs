//! How other programs and files name a variant, and spell its positions.

use bitply_core::{Position, Ruleset, Variant};
use bitply_game::Game;
use bitply_perft::suite::Suite;
use bitply_pgn::{PgnError, Reader, Record};

const FEN: &str = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";

fn read_game(text: &str, variant: Variant) -> Result<Record, PgnError> {
    Reader::new(text.as_bytes()).variant(variant).next().unwrap()
}

#[test]
fn every_format_of_a_suite_carries_the_rules() {
    for text in [
        "FEN ;D1 5 ;variant atomic ;chess960 true",
        "FEN variant \"Atomic\"; chess960; D1 5",
        "FEN,variant atomic,5,chess960 1",
        "fen,depth,nodes,Variant,Chess960\nFEN,1,5,atomic,TRUE",
        "variant;chess960;fen;d1\natomic;1;FEN;5",
        "fen,depth,variant,nodes,chess960\nFEN,1,atomic,5,yes",
        "variant,fen,chess960,counts\natomic,FEN,true,5",
        "id one\nvariant atomic\nepd FEN\nchess960 true\nperft 1 5",
        "epd FEN ;variant atomic ;chess960 true\nperft 1 5",
        r#"[{"fen":"FEN","depth":1,"nodes":5,"Variant":"atomic","chess960":true}]"#,
    ] {
        let entries: Vec<_> = Suite::new(text.replace("FEN", FEN).as_bytes())
            .variant(Variant::Horde)
            .map(Result::unwrap)
            .collect();
        let [known] = &entries[..] else { panic!("{text}") };
        assert_eq!(
            (known.position().ruleset(), known.depth(), known.nodes()),
            (Ruleset::new(Variant::Atomic, true), 1, 5),
            "{text}"
        );
    }
}

#[test]
fn the_rules_of_a_row_are_its_own_or_an_error() {
    for (text, expected) in [
        ("fen,variant,d1\nFEN,atomic,5\nFEN,,5", "atomic chess"),
        ("id a\nvariant atomic\nepd FEN\nperft 1 5\nid b\nepd FEN\nperft 1 5", "atomic chess"),
        ("fen,variant,d1\nFEN,shogi,5\nFEN,,5", "2 chess"),
        ("fen,chess960,d1\nFEN,perhaps,5", "2"),
        ("variant atomic\nFEN ;D1 5", "1 chess"),
    ] {
        let text = text.replace("FEN", FEN);
        let found = Suite::new(text.as_bytes()).map(|entry| {
            entry.map_or_else(
                |error| error.line().to_string(),
                |known| known.position().variant().to_string(),
            )
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected, "{text}");
    }
}

#[test]
fn a_seventh_field_is_a_pocket_in_a_fen_a_suite_and_pgn() {
    let pocketed = Variant::Crazyhouse.read_fen("4k3/8/8/8/8/8/8/4K3[Nqp] w", false).unwrap();
    let text = format!("{FEN} pNq");
    assert_eq!(Variant::Crazyhouse.read_position(&text, false).unwrap(), pocketed);
    let suite = format!("{text} ;D1 5 ;variant zh");
    assert_eq!(Suite::new(suite.as_bytes()).next().unwrap().unwrap().position(), &pocketed);
    let pgn = format!("[FEN \"{text}\"]\n*");
    assert_eq!(read_game(&pgn, Variant::Crazyhouse).unwrap().start(), &pocketed);
    assert!(read_game(&pgn, Variant::Chess).unwrap_err().needs_variant());
    assert!(Variant::Crazyhouse.read_fen(&format!("{} N", pocketed.fen()), false).is_err());
}

#[test]
fn a_variant_tag_outranks_the_readers_variant() {
    let castles = "1. e3 h6 2. Nf3 Nc6 3. Be2 b6 4. O-O *";
    for (tags, moves, expected) in [
        ("", "1. e4 *", Ok(Variant::Atomic)),
        ("[Variant \"?\"]", "1. e4 *", Ok(Variant::Atomic)),
        ("[Variant \"Standard\"]", castles, Ok(Variant::Chess)),
        ("[Variant \"Giveaway\"]", "1. e3 *", Ok(Variant::Antichess)),
        ("[Variant \"giveaway\"]", castles, Err("castling_no_right")),
        (&format!("[Variant \"wild/2\"][FEN \"{FEN}\"]"), "1. Ke2 *", Ok(Variant::Chess)),
        ("[Variant \"wild/2\"]", "1. e4 *", Err("bad_fen")),
    ] {
        let record = read_game(&format!("{tags}\n{moves}"), Variant::Atomic);
        assert_eq!(
            record.as_ref().map(Record::variant).map_err(PgnError::code),
            expected,
            "{tags}"
        );
        if let Ok(record) = record {
            assert_eq!(read_game(&record.to_string(), Variant::Chess).unwrap(), record);
        }
    }
}

#[test]
fn pgn_keeps_every_ruleset_with_and_without_castling_rights() {
    for &variant in Variant::ALL {
        for (text, chess960) in [("startpos", false), ("startpos", true), ("960:5", true)] {
            let Ok(start) = variant.read_position(text, chess960) else { continue };
            let bare =
                start.to_setup().set_castling_rooks(Default::default()).to_position().unwrap();
            for start in [start, bare] {
                let record = Record::new(start.clone());
                for text in [record.to_string(), record.export().to_string()] {
                    assert_eq!(read_game(&text, Variant::Chess).unwrap().start(), &start, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_record_that_does_not_fit_its_game_keeps_its_tags_and_warns() {
    let record = read_game("[Event \"Cup\"]\n1. e4 {Best} *", Variant::Chess).unwrap();
    for (start, fits) in [(Position::chess960(518), true), (Position::chess960(5), false)] {
        let mut game = Game::from_position(start.unwrap());
        game.play_text("e4").unwrap();
        let updated = record.updated(&game);
        assert_eq!((updated.tag("Event"), updated.warnings().is_empty()), (Some("Cup"), fits));
        assert_eq!(updated.to_string().contains("{Best}"), fits);
        assert_eq!(read_game(&updated.to_string(), Variant::Chess).unwrap().end(), game.position());
    }
}
