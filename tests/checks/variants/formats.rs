//! Variants in PGN, saved games, journals and the protocols.

use bitply_core::{Position, Variant};
use bitply_game::Game;
use bitply_perft::{Journal, Kind};
use bitply_pgn::{Reader, Record};
use bitply_protocol::{rpc, uci};
use bitply_tests::Sampler;
use serde_json::{Value, json};

use super::{read, variants};
use crate::common::{project_file, scaled};

fn only_game(text: &str) -> Result<Record, bitply_pgn::PgnError> {
    Reader::new(text.as_bytes()).strict(true).next().unwrap()
}

#[test]
fn random_games_survive_pgn_and_serde() {
    let mut sampler = Sampler::new(1);
    for variant in variants().flat_map(|variant| vec![variant; scaled(30)]) {
        let start = sampler.variant_start(variant);
        let mut game = Game::from_position(start.clone());
        for (_, mv) in sampler.playout(start, 150) {
            if !game.status().is_over() {
                game.play(mv).unwrap();
            }
        }
        let record = Record::from_game(&game);
        for text in [record.to_string(), record.export().to_string()] {
            let again = only_game(&text).unwrap().to_game().unwrap();
            assert_eq!(again.position().variant(), variant);
            assert_eq!(again.position().fen().to_string(), game.position().fen().to_string());
            assert_eq!((again.history(), again.winner()), (game.history(), game.winner()));
        }
        let saved: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert_eq!((saved.position(), saved.history()), (game.position(), game.history()));
    }
}

#[test]
fn the_variant_tag_chooses_the_rules_of_each_game() {
    let games = [
        (
            "Crazyhouse",
            "1. e4 d5 2. exd5 Qxd5 3. P@e4 (3. @d4 P@e4) 3... Qxe4+ 4. Be2 P@d3!? *",
            Variant::Crazyhouse,
        ),
        ("Atomic", "1. Nf3 a6 2. Ne5 a5 3. Nxf7# (3. Nxd7# {too}) 1-0", Variant::Atomic),
        ("Standard", "1. e4 *", Variant::Chess),
        ("Antichess", "1. e3 b5 2. Bxb5 c6 3. Bxc6 Nxc6 *", Variant::Antichess),
        ("Horde", "1. a5 e6 *", Variant::Horde),
        (
            "Three-check",
            "1. e4 e5 2. Bc4 a6 3. Bxf7+ Kxf7 4. Qh5+ g6 5. Qxg6+ 1-0",
            Variant::ThreeCheck,
        ),
        ("threeCheck", "*", Variant::ThreeCheck),
        ("King of the Hill", "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4# 1-0", Variant::KingOfTheHill),
        ("Racing Kings", "1. Kh3 Ka3 *", Variant::RacingKings),
        ("Atomic 960", "1. e4 *", Variant::Atomic),
    ];
    let text: String =
        games.iter().map(|(tag, moves, _)| format!("[Variant \"{tag}\"]\n\n{moves}\n\n")).collect();
    let records: Vec<_> = Reader::new(text.as_bytes()).strict(true).map(Result::unwrap).collect();
    assert!(records.iter().map(Record::variant).eq(games.map(|(.., variant)| variant)));
    assert!(records[0].to_string().contains("(3. P@d4 P@e4)"));
    assert!(records[9].start().is_chess960());

    let king = only_game("[Variant \"Antichess\"]\n[FEN \"8/P7/8/8/8/8/p7/8 w\"]\n1. a8=K a1=K *");
    assert_eq!(king.unwrap().end().fen().to_string(), "K7/8/8/8/8/8/8/k7 w - - 0 2");
    for (text, code) in [
        ("[Variant \"Suicide\"]\n*", "unsupported_variant"),
        ("[Variant \"Atomic\"]\n[Variant \"Horde\"]\n*", "unsupported_variant"),
        ("[Variant \"Antichess\"]\n1. e4 d5 2. Nf3 *", "capture_required"),
        ("[Variant \"Atomic\"]\n1. Nf3 a6 2. Ne5 a5 3. Nxf7 a4 *", "game_over"),
    ] {
        assert_eq!(only_game(text).unwrap_err().code(), code, "{text}");
    }
    let mut atomic = records[1].clone();
    assert!(
        atomic.set_tag("Variant", "Standard").is_err() && atomic.remove_tag("Variant").is_err()
    );
}

#[test]
fn the_samples_of_version_2_open() {
    let game: Game =
        serde_json::from_str(&project_file("tests/cases/version-2.game.json")).unwrap();
    let expected = read(Variant::Crazyhouse, "startpos moves e4 d5 exd5 Qxd5 P@e4");
    assert_eq!(game.position(), &expected);
    assert_eq!(serde_json::to_value(&game).unwrap()["version"], 2);
    assert_eq!(serde_json::to_value(Game::new()).unwrap()["version"], 1);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, project_file("tests/cases/version-2.journal")).unwrap();
    let mut journal = Journal::open(&file, &Variant::Horde.startpos(), 4, Kind::Nodes).unwrap();
    assert_eq!(journal.finish().unwrap().nodes(), 23_310);
}

#[test]
fn a_compact_format_keeps_the_variant_within_two_fields() {
    use serde_test::{Configure, Token};
    let fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    for (variant, text) in
        [(Variant::Chess, fen), (Variant::Atomic, "atomic:4k3/8/8/8/8/8/8/4K3 w - - 0 1")]
    {
        let position: Position = read(variant, fen);
        let fields =
            [Token::Str("fen"), Token::Str(text), Token::Str("chess960"), Token::Bool(false)];
        let tokens =
            [&[Token::Struct { name: "Position", len: 2 }], &fields[..], &[Token::StructEnd]];
        serde_test::assert_tokens(&position.compact(), &tokens.concat());
    }
}

fn last_answer(requests: &[(&str, Value)]) -> Value {
    let lines = requests.iter().map(|(method, params)| {
        format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
    });
    let mut output = Vec::new();
    rpc::serve(lines.collect::<String>().as_bytes(), &mut output).unwrap();
    serde_json::from_str(str::from_utf8(&output).unwrap().lines().last().unwrap()).unwrap()
}

#[test]
fn the_state_shows_pockets_drops_and_checks_left() {
    let new = ("new", json!({"variant": "crazyhouse", "fen": "3Q~4/8/8/8/8/8/8/k3K3[NNp] w"}));
    let state = &last_answer(&[new.clone(), ("move", json!(["N@c2"]))])["result"];
    assert_eq!([&state["variant"], &state["promoted"]], [&json!("crazyhouse"), &json!(["d8"])]);
    assert_eq!(
        state["pockets"]["white"],
        json!({"pawn": 0, "knight": 1, "bishop": 0, "rook": 0, "queen": 0})
    );
    assert_eq!(
        state["history"][0],
        json!({"uci": "N@c2", "san": "N@c2+", "from": "c2", "to": "c2", "drop": "knight"})
    );
    assert_eq!(last_answer(&[new, ("perft", json!([1]))])["result"]["variant"], "crazyhouse");

    let new = ("new", json!({"variant": "threeCheck", "fen": "startpos moves e4 f6 Qh5"}));
    assert_eq!(last_answer(&[new])["result"]["checks_left"], json!({"white": 2, "black": 3}));
    let new = ("new", json!({"variant": "atomic", "pgn": "1. e4 *"}));
    assert_eq!(last_answer(&[new])["result"]["variant"], "atomic");
    for params in [
        json!({"variant": "bughouse"}),
        json!({"variant": "atomic", "pgn": "[Variant \"Standard\"] 1. e4 *"}),
    ] {
        assert_eq!(last_answer(&[("new", params)])["error"]["code"], -32602);
    }
}

#[test]
fn uci_counts_the_chosen_variant_and_none_after_an_unknown_name() {
    let answer = |name: &str| {
        let mut output = Vec::new();
        let input = format!(
            "uci\nsetoption name UCI_Variant value {name}\nposition startpos\ngo perft 3\n"
        );
        uci::serve(input.as_bytes(), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    };
    assert!(
        answer("horde").contains("UCI_Variant type combo default chess var chess var crazyhouse")
    );
    assert!(answer("Racing Kings").ends_with("Nodes searched: 11264\n\n"));
    assert!(
        answer("shogi").contains("unknown variant \"shogi\"")
            && !answer("shogi").contains("Nodes searched")
    );
}
