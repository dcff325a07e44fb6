//! `debug` and `suite` with engines that do not answer as Stockfish does.

use serde_json::{Value, json};

use crate::{
    common::*,
    debug::{check_reproduces, faulty, text},
};

const CONSOLE: [&str; 2] = ["--position-command", "setboard {fen}"];
const STYLES: [&str; 26] = [
    "san",
    "long",
    "colour",
    "stderr",
    "log",
    "bulk",
    "bulk,stderr,no-total",
    "total",
    "total,log",
    "total-first",
    "info",
    "takes-fen,total",
    "info,unflushed",
    "wordy",
    "sum",
    "sum,total",
    "notes,no-total",
    "console,sum,total",
    "script,sum,total",
    "console",
    "console,total",
    "console,san,no-total",
    "console,bulk,stderr",
    "script,san,stderr",
    "script,bulk",
    "script,total",
];

fn program(quirks: &str) -> Vec<String> {
    let mode = if quirks.contains("script") { "--script" } else { "--engine" };
    let console = CONSOLE.into_iter().filter(|_| quirks.contains("console"));
    [mode.into(), faulty(quirks)].into_iter().chain(console.map(String::from)).collect()
}

fn debug(quirks: &str, flags: &[&str]) -> (i32, Value) {
    let program = program(quirks);
    let program: Vec<_> = program.iter().map(String::as_str).collect();
    let run = bitply(&[&["debug", "--json"], &program[..], flags].concat());
    (run.status, run.json())
}

fn sorted(moves: &Value) -> Vec<&str> {
    let mut texts: Vec<_> = moves.as_array().unwrap().iter().filter_map(Value::as_str).collect();
    texts.sort_unstable();
    texts
}

#[test]
fn a_right_engine_agrees_in_every_style() {
    for style in STYLES.into_iter().chain(["castles-in-words", "bare-promotions"]) {
        let (status, found) = debug(style, &["--depth", "2"]);
        assert!(status == 0 && found["checked"].as_u64() > Some(60), "{style}: {found}");
    }
    assert_eq!(debug("console", &["--moves", "e4 d5", "--depth", "2"]).0, 0);
}

#[test]
fn the_perft_command_is_found() {
    for (style, command) in [
        ("none", "go perft {depth}"),
        ("searches", "perft {depth}"),
        ("perft-depth", "perft depth {depth}"),
        ("loud", "divide {depth}"),
        ("takes-fen,total", "perft {depth} {fen}"),
    ] {
        let (status, found) = debug(&format!("duplicate,{style}"), &[]);
        assert!(status == 1 && found["perft_command"] == command, "{style}: {found}");
        check_reproduces(&found);
    }
}

#[test]
fn a_failure_quotes_the_engine_and_names_one_flag() {
    for (quirks, said, flag, other_flag) in [
        (
            "no-perft",
            "\"divide 2\" it said \"Unknown command\"",
            "--perft-command",
            "--position-command",
        ),
        ("console,patient", "Unknown command: isready", "--position-command", "--perft-command"),
        ("console", "died", "--position-command", "--perft-command"),
    ] {
        let run = bitply(&["debug", "--engine", &faulty(quirks)]);
        assert!(run.status == 2 && run.err.contains(said), "{}", run.err);
        assert!(run.err.contains("--script"), "{}", run.err);
        assert!(run.err.contains(flag) && !run.err.contains(other_flag), "{}", run.err);
    }
}

#[test]
fn other_lines_do_not_hide_a_fault() {
    for style in ["sum", "sum,total", "notes,no-total", "wordy"] {
        let (status, found) = debug(&format!("no-underpromotion,{style}"), &[]);
        assert!(status == 1 && found["move"] == "b7b8b", "{style}: {found}");
    }
}

#[test]
#[ignore = "slow"]
fn wrong_moves_are_named_in_every_style() {
    for style in STYLES {
        for (bug, fen, kind, list, moves) in [
            (
                "pinned-en-passant",
                "8/8/8/8/k3p2Q/8/3P4/3K4 w",
                "illegal_move",
                "extra",
                &["e4d3"][..],
            ),
            (
                "castles-through-check",
                "k4r2/8/8/8/8/8/8/4K2R w K",
                "illegal_move",
                "extra",
                &["e1g1"],
            ),
            ("duplicate", "k7/8/8/8/4p3/8/3P4/K7 w", "duplicate_move", "extra", &["e4d3"]),
            (
                "no-underpromotion",
                "1n6/P7/8/8/4k3/8/8/K7 w",
                "missing_move",
                "missing",
                &["a7a8b", "a7b8b"],
            ),
        ] {
            let (status, found) = debug(&format!("{bug},{style}"), &["--fen", fen, "--depth", "2"]);
            assert!(status == 1 && found["kind"] == kind, "{bug} {style}: {found}");
            assert_eq!(sorted(&found[list]), moves, "{bug} {style}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn make_and_unmake_are_told_apart_only_where_a_request_can() {
    for style in STYLES {
        let is_given_fens = style.contains("console") || style.contains("takes-fen");
        for (bug, fen, kind) in [
            ("kept-right", "k7/1b6/8/8/8/8/8/4K2R b K", "state"),
            ("bad-unmake", "4k2r/8/8/8/8/8/8/K7 w k", "unmake"),
        ] {
            let (status, found) = debug(&format!("{bug},{style}"), &["--fen", fen]);
            let kind = if is_given_fens { "make_or_unmake" } else { kind };
            assert!(status == 1 && found["kind"] == kind, "{bug} {style}: {found}");
        }
    }
}

#[test]
fn all_wrong_moves_are_listed_or_else_both_totals() {
    let flags = ["--fen", "k3r3/1P6/8/8/8/8/4N3/4K3 b", "--moves", "Ka7"];
    let (_, found) = debug("ignores-pins,no-underpromotion", &flags);
    assert_eq!(sorted(&found["extra"]), ["e2c1", "e2c3", "e2d4", "e2f4", "e2g1", "e2g3"]);
    assert_eq!(sorted(&found["missing"]), ["b7b8b"]);

    let (status, found) = debug("ignores-pins,total", &flags);
    assert!(status == 1 && found["kind"] == "wrong_count" && found["move"].is_null(), "{found}");
    assert_eq!([&found["actual"], &found["expected"]], ["14", "8"]);
    assert_eq!(sorted(&found["legal"]).len(), 8);
}

#[test]
fn a_misunderstanding_is_never_a_verdict() {
    for (quirks, words) in [
        ("castles-in-words,no-total", &["could not be read", "castles: 1", "--perft-command"][..]),
        ("knight-is-k", &["could not be read", "k: 1"]),
        ("total,inner-nodes", &["could not be read", "Nodes searched: 420", "inner nodes"]),
        ("ignores-fen", &["counts the start position", "--position-command"]),
        ("leftover", &["rightly once started again"]),
    ] {
        let (status, found) = debug(quirks, &[]);
        assert_eq!(status, 2, "{quirks}: {found}");
        let message = text(&found["error"], "message");
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn suite_goes_on_after_a_crash_or_a_hang() {
    let suite = "8/P7/8/8/8/8/8/K1k5 w - - ;D1 5 ;D2 33\nk7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 9";
    for quirks in ["crash", "hang,info", "crash,script", "crash,console", "crash,console,no-total"]
    {
        let program = program(quirks);
        let mut args = words("suite - --json --timeout 3");
        args.extend(program.iter().map(String::as_str));
        let run = bitply_with_input(&args, suite);
        let report = run.json();
        let seen =
            json!([report["positions"], report["checked"], report["skipped"], report["failed"]]);
        assert!(run.status == 2 && seen == json!([2, 2, 1, 0]), "{quirks}: {report}");
        assert_eq!(report["errors"][0]["line"], 1);
    }
}

#[test]
fn a_generated_suite_reads_back() {
    let positions =
        "\u{feff}# mine\r\nstartpos\r\n\r\n7k/8/8/8/8/8/8/K7 w - - id \"x\"; hmvc 3;\n960:0\n";
    let run = bitply_with_input(&words("suite - --generate 2"), positions);
    let lines: Vec<_> = run.out.lines().collect();
    assert!(run.status == 0 && lines[0].ends_with(" KQkq - 0 1 ;D1 20 ;D2 400"), "{}", run.err);
    assert_eq!(lines[1], "7k/8/8/8/8/8/8/K7 w - - 3 1 ;D1 3 ;D2 9 ;id \"x\"");
    let as_json = bitply_with_input(&words("suite - --generate 2 --json"), positions);
    let rows = as_json.json();
    assert!(
        rows[2]["id"] == "x" && rows[2]["chess960"] == false && rows[4]["chess960"] == true,
        "{rows}"
    );
    for suite in [&run.out, &as_json.out] {
        let checked = bitply_with_input(&words("suite - --json"), suite);
        assert!(checked.status == 0 && checked.json()["checked"] == 6, "{}", checked.out);
    }

    let run = bitply_with_input(&words("suite - --generate 1"), "nonsense\nkiwipete");
    assert!(run.status == 2 && run.err.contains("-:1: bad FEN"), "{}", run.err);
    assert!(run.out.ends_with(";D1 48\n"));
}
