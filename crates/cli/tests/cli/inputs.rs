//! Files as people bring them.

use std::io::Write;

use serde_json::Value;

use crate::common::*;

const GAME: &str = "[White \"Ann\"]\n\n1. e4 e5 2. Nf3 *\n\n";
const KINGS: &str = "k7/8/8/8/8/8/8/K7 w - - 0 1";

fn run_on(command: &str, name: &str, bytes: &[u8], flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    bitply(&[&[command, path.to_str().unwrap()], flags].concat())
}

#[test]
fn the_cases_give_their_answers() {
    let rows = include_str!("../../../../tests/cases/inputs.jsonl").lines();
    for row in rows.map(|row| serde_json::from_str::<Value>(row).unwrap()) {
        let text = |name: &str| row[name].as_str().unwrap();
        let encoding = encoding_rs::Encoding::for_label(text("encoding").as_bytes()).unwrap();
        let args = row["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let flags: Vec<_> = args.chain(["--json"]).collect();
        let run = match text("command") {
            "show" => bitply(&["show", "--fen", text("input"), "--json"]),
            command => run_on(command, "input", &encoding.encode(text("input")).0, &flags),
        };
        let shown = format!("{}: {}{}", text("kind"), run.out, run.err);
        assert_eq!(run.status, row["status"], "{shown}");
        assert!(row["says"].as_str().is_none_or(|words| shown.contains(words)), "{shown}");
        for name in ["checked", "fen"].into_iter().filter(|&name| row.get(name).is_some()) {
            assert_eq!(run.json()[name], row[name], "{shown}");
        }
        let Some(games) = row["games"].as_array() else { continue };
        assert_eq!(run.out.lines().count(), games.len(), "{shown}");
        for (line, expected) in run.out.lines().zip(games) {
            let game: Value = serde_json::from_str(line).unwrap();
            assert_eq!(game["moves"], expected["moves"], "{shown}");
            assert_eq!(game["warnings"][0].is_object(), expected["warns"] == true, "{shown}");
            for (name, value) in expected["tags"].as_object().into_iter().flatten() {
                assert_eq!(&game["tags"][name], value, "{shown}");
            }
        }
    }
}

/// Each archive has two members, as parallel compressors make them.
fn archives(text: &str) -> [(&'static str, Vec<u8>); 3] {
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bz2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    gz.write_all(text.as_bytes()).unwrap();
    bz2.write_all(text.as_bytes()).unwrap();
    let skipped_frame = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7];
    let zst = [&skipped_frame[..], &zstd::encode_all(text.as_bytes(), 3).unwrap()].concat();
    [("a.gz", gz.finish().unwrap()), ("a.bz2", bz2.finish().unwrap()), ("a.zst", zst)]
        .map(|(name, member)| (name, member.repeat(2)))
}

#[test]
fn archives_read_like_plain_files_whatever_their_name() {
    for (name, bytes) in archives(GAME) {
        for name in [name, "download"] {
            let run = run_on("pgn", name, &bytes, &["--rewrite"]);
            assert_eq!((run.status, run.out), (0, GAME.repeat(2)));
        }
    }
    for (name, bytes) in archives(&format!("{KINGS} ;D1 3\n")) {
        assert_eq!(run_on("suite", name, &bytes, &["--json"]).json()["checked"], 2);
    }
}

#[test]
fn a_cut_archive_is_status_2_after_the_games_before_the_cut() {
    for (name, bytes) in archives(GAME) {
        let run = run_on("pgn", name, &bytes[..bytes.len() / 2 + 14], &["--rewrite"]);
        assert_eq!((run.status, &*run.out), (2, GAME), "{name}");
        assert!(run.err.contains("cut or damaged"), "{}", run.err);
        assert_eq!(run_on("pgn", name, b"<html>", &[]).status, 2);
    }
}

#[test]
fn latin_1_gets_one_warning_and_an_unknown_code_page_is_refused() {
    let games = b"[White \"M\xfcller\"]\n1. e4 *\n".repeat(3);
    let run = run_on("pgn", "a.pgn", &games, &[]);
    assert_eq!((run.status, run.err.matches("--encoding").count()), (0, 1));
    assert_eq!(run_on("pgn", "a.pgn", &games, &["--strict"]).status, 1);
    assert_eq!(run_on("pgn", "a.pgn", &games, &["--encoding", "latin1"]).err, "");
    assert_eq!(run_on("pgn", "a.pgn", &games, &["--encoding", "klingon"]).status, 2);
}

#[test]
fn a_check_passes_without_a_reader_only_if_it_finished() {
    let wrong = format!("{KINGS} ;D1 4\n");
    for (arguments, input, status) in [
        ("suite -", format!("{KINGS} ;D1 3\n"), 0),
        ("suite -", wrong.clone(), 1),
        ("suite - --json", wrong.clone(), 1),
        ("suite -", wrong.repeat(9), 1),
        ("suite - absent.epd", format!("{KINGS} ;D1 3\n"), 2),
        ("pgn -", GAME.into(), 0),
        ("pgn -", format!("{GAME}1. e5 *"), 1),
        ("pgn - --json", GAME.repeat(1000), 2),
        ("perft 2 --divide", String::new(), 0),
    ] {
        let mut child = spawn(&words(arguments));
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let run = finish(child);
        assert_eq!((run.status, run.err.as_str()), (status, ""), "{arguments}");
    }
}

#[test]
fn the_moves_of_a_pasted_command_are_the_history() {
    let state =
        bitply(&["show", "--json", "--fen", "position startpos moves e2e4", "--moves", "e5"])
            .json();
    assert_eq!([&state["history"][0]["san"], &state["history"][1]["san"]], ["e4", "e5"]);
}
