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
        let label = text("encoding").replace("latin-1", "latin1");
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        let args = row["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let flags: Vec<_> = args.chain(["--json"]).collect();
        let run = match text("command") {
            "show" => bitply(&[&["show", "--fen", text("input")], &*flags].concat()),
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
fn another_archive_gets_one_error_that_says_how_to_pipe_it_in() {
    let [(_, gzip), ..] = archives(GAME);
    // A frame with a window of 2 GiB, as `zstd --long=31` writes.
    let wide_window = b"\x28\xb5\x2f\xfd\x00\xa8\x01\x00\x00";
    for (name, start, cause, unpacker) in [
        ("a.zip", &b"PK\x03\x04"[..], "a .zip archive", "unzip -p"),
        ("download", b"\xfd7zXZ\0", "a .xz archive", "xz -dc"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "a .7z archive", "7z x -so"),
        ("a.tar.gz", &gzip, "a .tar archive", "tar -xOf"),
        ("a.zst", wide_window, "window is larger than the limit of 128 MiB", "zstd -dc --long=31"),
    ] {
        let bytes = [start, &b"\xfe junk *\n".repeat(50)].concat();
        for (command, flags) in [
            ("pgn", &[][..]),
            ("pgn", &["--encoding", "utf-8"]),
            ("suite", &[]),
            ("suite", &["--generate", "1"]),
        ] {
            let run = run_on(command, name, &bytes, flags);
            let shown = run.out + &run.err;
            assert_eq!((run.status, shown.matches("error:").count()), (2, 1), "{shown}");
            let pipe = format!("{unpacker} FILE | bitply {command} -");
            assert!(shown.contains(cause) && shown.contains(&pipe), "{shown}");
        }
    }
}

#[test]
fn a_byte_that_is_not_in_the_named_encoding_is_an_error_with_its_line() {
    let games = [GAME.repeat(5000).as_bytes(), b"1. e4 {two\nM\xfcller} *"].concat();
    let run = run_on("pgn", "a.pgn", &games, &["--encoding", "utf-8", "--rewrite"]);
    assert_eq!((run.status, run.out), (2, GAME.repeat(5000)));
    assert!(run.err.contains("a.pgn:20002: ") && run.err.contains("not UTF-8"), "{}", run.err);

    for (encoding, bad) in
        [("utf-8", &b"\xc3"[..]), ("shift_jis", b"\x81 "), ("windows-1253", b"\xaa")]
    {
        let suite = [format!("{KINGS} ;D1 3\n\n# ").as_bytes(), bad].concat();
        let run = run_on("suite", "a.epd", &suite, &["--encoding", encoding, "--json"]);
        assert!(run.status == 2 && run.json()["errors"][0]["line"] == 3, "{}", run.out);
    }
    let replaced_before = "[White \"M\u{fffd}ller\"] *".as_bytes();
    assert_eq!(run_on("pgn", "a.pgn", replaced_before, &["--encoding", "utf-8"]).status, 0);
}

#[test]
fn latin_1_gets_one_warning_and_an_unknown_code_page_is_refused() {
    let games = b"[White \"M\xfcller\"]\n1. e4 *\n".repeat(3);
    let run = run_on("pgn", "a.pgn", &games, &[]);
    assert_eq!((run.status, run.err.matches("--encoding").count()), (0, 1));
    assert_eq!(run_on("pgn", "a.pgn", &games, &["--strict"]).status, 1);
    assert_eq!(run_on("pgn", "a.pgn", &games, &["--encoding", "Latin-1"]).err, "");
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
        ("suite - --generate 1", KINGS.into(), 2),
        ("suite - --generate 1", format!("{KINGS}\n").repeat(9), 2),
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
