//! `debug` and `suite --engine`, against a real child process with planted bugs.

use std::{path::Path, process::Command};

use bitply_core::Position;
use serde_json::Value;

use crate::common::*;

pub fn faulty(quirks: &str) -> String {
    let name = format!("faulty_engine{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(env!("CARGO_BIN_EXE_bitply")).with_file_name("examples").join(name);
    assert!(path.exists(), "build the examples too: cargo test -p bitply");
    shlex::try_join([path.to_str().unwrap(), quirks]).unwrap()
}

pub fn debug(mode: &str, quirks: &str, flags: &[&str]) -> (i32, Value) {
    let run = bitply(&[&["debug", "--json", mode, &faulty(quirks)], flags].concat());
    (run.status, run.json())
}

pub fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_else(|| panic!("no {key} in {object}"))
}

/// Pastes a finding's "Reproduce" line into a shell, and expects the same finding.
pub fn check_reproduces(found: &Value) {
    let line = format!("{} --json", text(found, "reproduce"));
    #[cfg(unix)]
    let output = Command::new("sh").args(["-c", &line]).output();
    #[cfg(windows)]
    let output = std::os::windows::process::CommandExt::raw_arg(
        &mut Command::new("cmd"),
        format!("/c \"{line}\""),
    )
    .output();
    let again: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert!(["kind", "fen", "move"].iter().all(|&key| again[key] == found[key]), "{line}: {again}");
}

#[test]
fn each_planted_bug_is_located_and_its_line_reproduces_it() {
    for (bug, kind, reason) in [
        ("pinned-en-passant", "illegal_move", "would expose the king to the queen on h4"),
        ("castles-through-check", "illegal_move", "castle across f1"),
        ("kept-right", "state", "no longer has the right to castle"),
        ("no-underpromotion", "missing_move", "promotes to a bishop"),
        ("duplicate", "duplicate_move", "listed twice"),
        ("bad-unmake", "unmake", "look at the unmake"),
        ("fen-drops-en-passant", "fen", "FEN reader takes the en passant square"),
        ("only-queens,bare-promotions", "missing_move", "promotes to a"),
        ("no-legality", "illegal_move", "may not test whether a move leaves the king in check"),
    ] {
        for mode in ["--engine", "--script"] {
            let (status, found) = debug(mode, bug, &[]);
            assert!(
                status == 1 && found["agree"] == false && found["kind"] == kind,
                "{bug} {mode}: {found}"
            );
            assert!(text(&found, "reason").contains(reason), "{found}");

            let mut position = Position::from_fen(text(&found, "root")).unwrap();
            for mv in found["moves"].as_array().unwrap() {
                position.make(position.parse_move(mv.as_str().unwrap()).unwrap());
            }
            assert_eq!(position.fen().with_skipped_square().to_string(), text(&found, "fen"));
            assert_eq!(
                position.parse_move(text(&found, "move")).is_ok(),
                !["illegal_move", "state"].contains(&kind)
            );

            check_reproduces(&found);
        }
    }
}

#[test]
fn a_deep_difference_is_followed_down_and_keeps_its_en_passant_square() {
    let (_, found) =
        debug("--engine", "pinned-en-passant", &["--fen", "position3", "--moves", "Rb1 Rg5 Rb4"]);
    assert_eq!(found["kind"], "illegal_move");
    assert!(
        found["moves"].as_array().unwrap().len() > 3 && !text(&found, "fen").contains(" - - "),
        "{found}"
    );

    let run = bitply(&["debug", "--engine", &faulty("kept-right"), "--fen", "kiwipete"]);
    assert!(
        run.out.starts_with("Make fault: ")
            && run.out.contains("   a  b  c")
            && run.out.contains(" debug --engine "),
        "{}",
        run.out
    );
}

#[test]
fn a_right_engine_agrees_however_it_spells() {
    for style in ["none", "loud", "takes-rook,no-total"] {
        let (status, found) = debug("--engine", style, &["--depth", "2"]);
        assert!(found["nodes_per_second"].as_u64() > Some(0), "{found}");
        assert!(
            status == 0 && found["agree"] == true && found["checked"].as_u64() > Some(60),
            "{style}: {found}"
        );
    }
    let ourselves = shlex::try_join([env!("CARGO_BIN_EXE_bitply"), "uci"]).unwrap();
    assert_eq!(bitply(&["debug", "--engine", &ourselves, "--chess960"]).status, 0);
}

#[test]
fn a_broken_program_gets_a_report_with_the_position() {
    for (quirk, code, cause, timeout) in [
        ("crash", "engine_died", "died (", "20"),
        ("hang", "engine_timeout", "--timeout of 2s", "2"),
        ("flood", "engine_flood", "far more lines", "60"),
        ("endless-line", "engine_flood", "1 MiB", "60"),
    ] {
        for mode in ["--engine", "--script"] {
            let (status, found) = debug(mode, quirk, &["--fen", "position5", "--timeout", timeout]);
            let message = text(&found["error"], "message");
            assert!(status == 2 && found["error"]["code"] == code, "{found}");
            assert!(message.contains(cause) && message.contains("rnbq1k1r/pp1Pbppp"), "{message}");
        }
    }
    assert_eq!(debug("--engine", "wrong-total", &[]).1["error"]["code"], "engine_nonsense");
    assert_eq!(
        bitply(&words("debug --json --engine ./no-such-engine")).json()["error"]["code"],
        "engine_not_started"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind_by_a_timeout_or_ctrl_c() {
    use std::fs;

    for (timeout, status) in [("2", 2), ("60", 130)] {
        let folder = tempfile::tempdir().unwrap();
        let marker = folder.path().join("pids");
        let engine = faulty(&format!("hang,spawns={}", marker.display()));
        let child =
            spawn(&["debug", "--engine", &engine, "--fen", "position5", "--timeout", timeout]);
        wait_until(|| fs::read_to_string(&marker).is_ok_and(|pids| pids.ends_with('\n')));
        if status == 130 {
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        }
        assert_eq!(finish(child).status, status);
        for pid in fs::read_to_string(&marker).unwrap().split_whitespace() {
            wait_until(|| {
                fs::read_to_string(format!("/proc/{pid}/stat"))
                    .map_or(true, |stat| stat.contains(") Z "))
            });
        }
    }
}

#[test]
fn suite_checks_an_engine_and_points_to_debug() {
    let suite = "k7/8/8/8/8/8/8/K7 w - - ;D1 3\n8/P7/8/8/8/8/8/K1k5 w - - ;D1 5\nk7/8/8/8/8/8/8/K7 w - - ;D2 9";
    let check =
        |quirk| bitply_with_input(&["suite", "-", "--json", "--engine", &faulty(quirk)], suite);
    assert_eq!(check("none").status, 0);

    let run = check("no-underpromotion");
    let failure = &run.json()["failures"][0];
    assert!(run.status == 1 && failure["line"] == 2 && failure["actual"] == "4", "{failure}");
    let line = shlex::split(text(failure, "debug")).unwrap();
    assert!(
        bitply(&line[1..].iter().map(String::as_str).collect::<Vec<_>>())
            .out
            .contains("a7a8b is missing")
    );

    let run = check("crash");
    assert!(run.status == 2 && run.json()["errors"][0]["line"] == 2, "{}", run.out);
}

#[test]
fn the_fen_reader_and_the_position_command_get_their_own_blame() {
    for (quirks, kind, reason) in [
        ("fen-drops-castling", "fen", "FEN reader takes the castling rights"),
        ("fen-drops-castling,total", "fen", "FEN reader takes the castling rights"),
        ("fen-drops-en-passant,total", "fen", "moves d7d5"),
        ("ignores-moves", "position_moves", "cannot play one"),
        ("plays-queens", "position_moves", "plays a promotion"),
        ("leaves-rook", "position_moves", "plays castling"),
        ("forgets-en-passant,total", "position_moves", "plays a double push"),
    ] {
        let (status, found) = debug("--engine", quirks, &["--depth", "2"]);
        assert!(status == 1 && found["kind"] == kind, "{quirks}: {found}");
        assert!(text(&found, "reason").contains(reason), "{found}");
        check_reproduces(&found);
    }
    assert_eq!(debug("--engine", "ignores-moves", &["--fen", "kiwipete", "--depth", "2"]).0, 0);
}

#[test]
fn the_plainest_rule_is_reported_first() {
    let (_, found) = debug("--engine", "no-legality", &[]);
    assert_eq!(found["extra"], serde_json::json!(["e1d1", "e1d2"]));
    let (_, found) = debug("--engine", "only-queens,bare-promotions", &[]);
    assert!(
        found["extra"] == serde_json::json!([]) && found["missing"].as_array().unwrap().len() == 3
    );
}

#[test]
fn an_inferred_move_comes_with_both_counts() {
    let (_, found) = debug("--engine", "pinned-en-passant,total", &[]);
    assert!(
        found["inferred"] == true && found["actual"] == "7" && found["expected"] == "6",
        "{found}"
    );
    assert!(text(&found, "reason").contains("counts 7 moves here, and there are 6"), "{found}");
    assert_eq!(debug("--engine", "pinned-en-passant", &[]).1["inferred"], false);
}

#[test]
fn all_gives_the_smallest_example_of_each_kind() {
    let (status, found) = debug(
        "--engine",
        "no-underpromotion,castles-through-check,ignores-moves",
        &["--all", "--depth", "2"],
    );
    let findings = found["findings"].as_array().unwrap();
    let kinds: Vec<_> = findings.iter().map(|finding| text(finding, "kind")).collect();
    assert_eq!((status, kinds), (1, vec!["missing_move", "illegal_move", "position_moves"]));
    assert!(text(&findings[0], "fen").starts_with("8/1P6/8/8/8/7k/8/K7 "), "{found}");
    findings.iter().for_each(check_reproduces);

    let (status, found) = debug("--engine", "ignores-pins,crash", &["--all", "--depth", "1"]);
    assert!(
        status == 1 && found["kind"] == "illegal_move" && found["error"]["code"] == "engine_died",
        "{found}"
    );
}

#[test]
fn random_positions_find_rare_bugs() {
    for bug in ["pinned-en-passant", "castles-through-check", "kept-right"] {
        assert_eq!(debug("--engine", bug, &["--random", "300", "--depth", "2"]).0, 1, "{bug}");
    }
    let (status, found) = debug("--engine", "none", &["--random", "20", "--seed", "7"]);
    assert!(status == 0 && found["positions"] == 20, "{found}");
}

#[test]
fn an_option_reaches_the_engine_and_stays_one_command() {
    let (status, found) = debug("--engine", "none", &["--option", "Quirk=duplicate"]);
    assert!(status == 1 && found["kind"] == "duplicate_move", "{found}");
    check_reproduces(&found);
    assert_eq!(
        debug("--engine", "none", &["--option", "Quirk=x\nquit"]).1["error"]["code"],
        "usage"
    );
    let run = bitply(&["debug", "--engine", &faulty("none"), "--option", "Hsah=1", "--depth", "1"]);
    assert!(run.status == 0 && run.err.contains("option named \"Hsah\""), "{}", run.err);
}

#[test]
fn suite_skips_chess960_and_reports_each_position_once() {
    let promotion = "8/P7/8/8/8/8/8/K1k5 w - -";
    let suite = format!(
        "1r3kr1/8/8/8/8/8/8/1R3KR1 w GBgb - ;D1 24 ;D2 468\n{promotion} ;D2 33 ;D1 5 ;D3 222"
    );
    let check = |flags: &str| {
        let engine = faulty("no-underpromotion");
        bitply_with_input(&[words(flags), vec!["--engine", &engine]].concat(), &suite)
    };
    let report = check("suite - --json").json();
    assert!(report["skipped_chess960"] == 1 && report["failed"] == 1, "{report}");
    assert!(report["failures"][0]["depth"] == 1 && report["skipped"] == 4, "{report}");
    assert!(check("suite -").out.contains("Skipped 1 Chess960 position:"));
    assert_eq!(check("suite - --json --chess960").json()["skipped_chess960"], 0);
}

#[test]
fn a_right_total_from_a_separate_counter_does_not_clear_the_generator() {
    for style in ["bulk", "total"] {
        let quirks = format!("no-underpromotion,separate-counter,{style}");
        let (_, found) = debug("--engine", &quirks, &["--fen", "8/1P6/8/8/8/7k/8/K7 w"]);
        assert!(found["kind"] == "missing_move" && found["move"] == "b7b8b", "{found}");
        assert!(text(&found, "reason").contains("separate counter"), "{found}");
        check_reproduces(&found);
    }
}

#[test]
fn a_pseudo_legal_last_ply_is_named_and_can_be_allowed_for() {
    let hints = |bug| text(&debug("--engine", bug, &[]).1, "reason").contains("--pseudo-legal");
    assert!(hints("pseudo-legal-leaves") && !hints("ignores-pins"));
    let flags = ["--pseudo-legal", "--depth", "2"];
    for quirks in ["pseudo-legal-leaves", "pseudo-legal-leaves,total"] {
        let (status, found) = debug("--engine", quirks, &flags);
        assert_eq!(status, 0, "{found}");
    }
    let (_, found) = debug("--engine", "pseudo-legal-leaves,no-underpromotion", &flags);
    assert_eq!(found["move"], "b7b8b");
    check_reproduces(&found);
}

#[test]
fn a_script_takes_placeholders() {
    let run = |arguments: &str| {
        bitply(&["debug", "--script", &format!("{} {arguments}", faulty("fen-drops-en-passant"))])
    };
    assert!(run("{depth} {fen} {moves}").out.starts_with("FEN reader fault"));
    assert!(run("{depth} {fen}").out.starts_with("Generator or FEN reader fault"));
    assert!(run("{fen}").err.contains("needs both {depth} and {fen}"));

    let own = format!(
        "'{}' perft {{depth}} --fen {{fen}} --moves {{moves}} --divide",
        env!("CARGO_BIN_EXE_bitply")
    );
    let run = bitply(&["debug", "--script", &own, "--fen", "kiwipete", "--depth", "2"]);
    assert_eq!(run.status, 0, "{}", run.err);
}

#[test]
fn a_slow_handshake_is_waited_for_and_transcribed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("transcript.txt");
    for quirk in ["late-uciok", "deaf-at-first"] {
        let flags = ["--depth", "1", "--progress", "--transcript", file.to_str().unwrap()];
        let run = bitply(&[&["debug", "--engine", &faulty(quirk)], &flags[..]].concat());
        assert!(run.status == 0 && run.out.contains("--random"), "{quirk}: {}", run.err);
        assert!(run.err.starts_with("depth 1, position 1 of"), "{}", run.err);
        let transcript = std::fs::read_to_string(&file).unwrap();
        assert!(transcript.contains("> go perft 1\n") && transcript.contains("< e2e4: 1\n"));
    }
}
