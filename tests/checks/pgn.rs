use std::io::{self, Read};

use bitply_core::{Color, Position};
use bitply_game::{Game, Status};
use bitply_pgn::{Element, GameResult, PgnError, Reader, Record};
use bitply_tests::Sampler;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::{cases, scaled, seeded, text};

const ANNOTATED: &str = r#"[Event "Café \"A\" \\ B"]
[Result "1-0"]

{Start} 1. e4 $1 $14 {two

lines} (1. d4 d5 (1... Nf6 2. c4) (1... f5) 2. c4 {}) (1. --) 1... e5 2. Nf3
;odd } one
2... -- 3. Nxe5 1-0

"#;

/// Gives out one byte at a time, so that each token is cut at each place.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, PgnError>> {
    let games: Vec<_> = Reader::new(bytes.as_ref()).collect();
    if bytes.as_ref().len() < 10_000 {
        let trickled: Vec<_> = Reader::new(Trickle(bytes.as_ref())).collect();
        assert_eq!(format!("{trickled:?}"), format!("{games:?}"));
    }
    games
}

fn good(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    read(bytes).into_iter().map(Result::unwrap).collect()
}

fn rewritten(bytes: impl AsRef<[u8]>) -> String {
    good(bytes).iter().map(Record::to_string).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|symbol| u8::try_from(symbol).unwrap()).collect()
}

#[test]
fn the_cases_give_their_games() {
    for row in cases("pgn.jsonl") {
        let input = text(&row, "input");
        let bytes = if text(&row, "encoding") == "latin-1" { latin_1(input) } else { input.into() };
        let games = good(bytes).into_iter().map(|record| {
            let moves = record.main_line().map(|mv| record.end().uci(mv).to_string());
            json!({
                "tags": record.tags().collect::<Value>(),
                "moves": moves.collect::<Value>(),
                "fen_after": record.end().fen().to_string(),
            })
        });
        assert_eq!(games.collect::<Value>(), row["games"], "{}", row["kind"]);
    }
}

#[test]
fn standard_text_comes_back_unchanged() {
    assert_eq!(rewritten(ANNOTATED.repeat(2)), ANNOTATED.repeat(2));
    assert_eq!(good(ANNOTATED)[0].tag("event"), Some(r#"Café "A" \ B"#));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = ANNOTATED.repeat(2);
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 9] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        (clean.replace('\n', "\r\0\n") + "\x1a").into(),
        format!("\u{feff}{ANNOTATED}\u{feff}{ANNOTATED}").into(),
        latin_1(&clean.replace(". ", ".\u{a0}")),
        clean.replace(". ", ".\u{a0}").replace(" 1-0", "\u{a0}1–0").into(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
    ];
    for form in forms {
        assert_eq!(good(form), good(&clean));
    }
}

#[test]
fn sloppy_text_is_read_for_its_one_meaning() {
    for (sloppy, standard) in [
        ("1.e4 1...e5 2 Nf3 2. ... Nc6 3…Bb5", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *"),
        ("e2e4 Z0 e4-e5 d5 exd6 e.p. 0000 ½-½", "1. e4 -- 2. e5 d5 3. exd6 -- 1/2-1/2"),
        (
            "1 e4!c5 (D) Ke2(Qe2) Qc7 Ke1(D) 1 – 0",
            "1. e4 $1 c5 $201 2. Ke2 (2. Qe2) 2... Qc7 3. Ke1 $201 1-0",
        ),
        ("1. e4!? e5?? +- 2. ♘f3 ± Nc6$3*", "1. e4 $5 e5 $4 $18 2. Nf3 $16 Nc6 $3 *"),
        ("% one\n# two\n1. e4 ; three\n* {four}", "{ one} { two} 1. e4 { three} {four} *"),
        ("1. e4 (1. d4 1-0) {a { b} 0-1", "1. e4 (1. d4 {1-0}) {a { b} 0-1"),
        (
            "[ A  \"x \"y\" z\" ][B \"C:\\\"]\n[Result \"0-1\"]",
            "[A \"x \\\"y\\\" z\"]\n[B \"C:\\\\\"]\n[Result \"0-1\"]\n\n0-1",
        ),
        ("[A \"1\"]\n\n[B \"2\"]\n\n[A \"3\"]", "[A \"1\"]\n[B \"2\"]\n\n*\n\n[A \"3\"]\n\n*"),
        ("1. e4 * 1. d4 [A \"1\"] 1. c4", "1. e4 *\n\n1. d4 *\n\n[A \"1\"]\n\n1. c4 *"),
    ] {
        assert_eq!(rewritten(sloppy).trim_end(), standard);
    }
}

#[test]
fn chess960_has_many_names() {
    for name in ["Chess960", "chess 960", "fischerandom", "Fischer Random", "FRC", "wild/fr"] {
        let text = format!("[FEN \"1k6/8/8/8/8/8/8/RK6 w Q -\"]\n[Variant \"{name}\"]\n1. O-O-O *");
        assert_eq!(good(text)[0].end().fen().to_string(), "1k6/8/8/8/8/8/8/2KR4 b - - 1 1");
    }
}

#[test]
fn a_bad_game_names_its_line_and_the_next_is_read() {
    let [long_comment, many_glyphs] =
        [format!("{{{}}} *", "a".repeat(17 << 20)), "$1      ".repeat(2 << 20)];
    for (bad, code, line) in [
        ("\n1. e4 e5\n2. Ke3 Nc6 (2... d6 1-0) 3. d4 *", "unreachable", 5),
        ("1. e4 {a\nb} hello *", "bad_notation", 4),
        ("1. e4 $256", "bad_notation", 3),
        ("1. e4 (1. e5) *", "unreachable", 3),
        ("1. e4 f5 2. Qh5+ -- *", "king_in_check", 3),
        ("[Site “x”]\n[Date \"?\"]\n1. e4 *", "bad_tag", 3),
        ("1. e4 [%clk 1] e5\n*", "bad_tag", 3),
        ("[FEN \"8/8 w\"]\n[Date \"?\"]\n*", "bad_fen", 3),
        ("[Variant \"Bughouse\"]\n[Date \"?\"]\n\n1. e4 *", "unsupported_variant", 3),
        ("1. e4 {oops\ne5 *", "bad_comment", 3),
        ("1. e4\n(1. d4\nd5 *", "bad_variation", 4),
        ("1. e4 ) *", "bad_variation", 3),
        ("(1. e4) *", "bad_variation", 3),
        (&long_comment, "too_large", 2),
        (&many_glyphs, "too_large", 2),
    ] {
        for last in ["1. c4 *", "1. c4 {fine} *"] {
            let games =
                read(format!("1. d4 *\n[Event \"bad\"]\n{bad}\n\n[Event \"next\"]\n{last}"));
            let [Ok(_), Err(error), Ok(next)] = &games[..] else { panic!("{bad:.60}: {games:?}") };
            assert_eq!((error.code(), error.line()), (code, Some(line)), "{bad:.60}: {error}");
            assert_eq!((next.tag("Event"), next.main_line().count()), (Some("next"), 1));
        }
    }
}

#[test]
fn an_endless_game_is_refused_and_a_failed_input_ends_the_reader() {
    let endless = "{".as_bytes().chain(io::repeat(b'a'));
    assert_eq!(Reader::new(endless).next().unwrap().unwrap_err().code(), "too_large");
    let mut games = Reader::new(io::repeat(0));
    assert!(games.next().unwrap().unwrap_err().io_error().is_some());
    assert!(games.next().is_none());
}

#[test]
fn damaged_utf_16_and_archives_are_errors_of_the_input() {
    let mut damaged: Vec<_> = "\u{feff}1. e4 {a\nb\n".encode_utf16().collect();
    damaged.extend([0xd800, u16::from(b'}')]);
    let damaged: Vec<_> = damaged.into_iter().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause, line) in
        [(&damaged[..], "not UTF-16LE", 3), (b"PK\x03\x04 e4 * d4", ".zip archive", 1)]
    {
        let [Err(error)] = &read(bytes)[..] else { panic!("{cause}") };
        assert!(error.io_error().is_some() && error.message().contains(cause), "{error}");
        assert_eq!(error.line(), Some(line));
    }
}

#[test]
fn random_games_come_back_and_end_as_the_referee_says() {
    let mut sampler = Sampler::new(6);
    for _ in 0..scaled(200) {
        let mut game = Game::from_position(sampler.start());
        while let Some(mv) =
            sampler.legal_move(game.position()).filter(|_| !game.status().is_over())
        {
            game.play(mv).unwrap();
        }
        let text = Record::from_game(&game).to_string();
        assert!(text.lines().all(|line| line.len() < 80), "{text}");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!((record.status(), record.end()), (game.status(), game.position()));
        assert_eq!(record.to_game().unwrap().history(), game.history());
    }
}

#[test]
fn draws_by_rule_are_reported_but_stop_no_recorded_move() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert_eq!(good(&shuffle)[0].status(), Status::FivefoldRepetition);
    let record = good(shuffle + "e4").remove(0);
    assert_eq!(record.status(), Status::Ongoing);
    assert_eq!(record.to_game().unwrap().history().len(), 17);
}

#[test]
fn a_game_that_goes_on_keeps_its_tags_and_notes() {
    let record =
        good("[Event \"A\"]\n[PlyCount \"2\"]\n1. e4 {one} (1. d4) e5 {two} 0-1").remove(0);
    let mut game = record.to_game().unwrap();
    assert_eq!((game.status(), game.winner()), (Status::Resigned, Some(Color::Black)));
    assert!(record.updated(&game).elements().eq(record.elements()));
    game.undo().and_then(|_| game.undo()).and_then(|_| game.play_text("c5")).unwrap();
    game.set_player(Color::White, "Ann\n]");
    let expected = "[Event \"A\"]\n[PlyCount \"2\"]\n[White \"Ann ]\"]\n[Result \"*\"]\n\n1. e4 {one} (1. d4) 1... c5 *\n\n";
    assert_eq!(record.updated(&game).to_string(), expected);
}

#[test]
fn a_record_refuses_what_it_could_not_write() {
    let mut record = Record::new(Position::startpos());
    let start = Position::startpos();
    let e4 = Element::Move(start.parse_move("e4").unwrap());
    assert_eq!(record.push(Element::VariationStart).unwrap_err().code(), "bad_variation");
    record.push(e4).unwrap();
    let before = record.clone();
    assert_eq!(record.push(e4).unwrap_err().code(), "no_piece");
    assert_eq!(record.push(Element::VariationEnd).unwrap_err().code(), "bad_variation");
    for name in ["", "a b", "x\"]", "fen"] {
        assert_eq!(record.set_tag(name, "").unwrap_err().code(), "bad_tag");
    }
    assert_eq!(record, before);
    record.push(Element::VariationStart).and_then(|()| record.push(e4)).unwrap();
    record.set_result(GameResult::Drawn);
    assert!(record.to_string().ends_with("[Result \"1/2-1/2\"]\n\n1. e4 (1. e4) 1/2-1/2\n\n"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn users_text_stays_text(text in r#"([{}\[\]"\\;%()* \né]|1-0|e4|\n\[A "b"\]){0,12}"#) {
        let mut record = Record::new(Position::startpos());
        record.set_tag("White", &text).unwrap();
        record.push(Element::Comment(&text)).unwrap();
        let games = good(record.to_string().repeat(2));
        let comments = games[1].elements().map(|element| match element {
            Element::Comment(text) => text,
            other => panic!("{other:?}"),
        });
        prop_assert_eq!(comments.collect::<Vec<_>>().join("\n"), text.clone());
        prop_assert_eq!((games.len(), games[0].tag("White")), (2, Some(&*text.replace('\n', " "))));
    }
}
