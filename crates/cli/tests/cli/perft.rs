use bitply_perft::{Adapter, Backend};
use serde_json::json;

use crate::common::*;

#[test]
fn text_is_grouped_and_has_no_colour_in_a_pipe() {
    let run = bitply(&words("perft 3 --divide"));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert!(
        run.out.starts_with("a2a3: 380\na2a4: 420\n") && run.out.contains("\nNodes     8,902\n")
    );
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn json_has_the_fixed_names() {
    let mut object =
        bitply(&words("perft 2 --divide --json --threads 3 --hash 2 --backend scalar")).json();
    assert!(object["seconds"].take().is_f64());
    assert_eq!(object["divide"].take()["g1f3"], "20");
    let expected = json!({
        "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "chess960": false, "variant": "chess", "depth": 2,
        "nodes": "400", "seconds": null, "backend": "scalar", "method": "fast", "threads": 3, "hash_mib": 2,
        "divide": null,
    });
    assert_eq!(object, expected);
}

#[test]
fn names_and_methods() {
    for (name, method, nodes) in [
        ("startpos", "fast", "8902"),
        ("Kiwipete", "list", "97862"),
        ("position3", "full", "2812"),
        ("position4", "reference", "9467"),
        ("position5", "fast", "62379"),
        ("position6", "fast", "89890"),
    ] {
        assert_eq!(
            bitply(&["perft", "3", "--json", "--fen", name, "--method", method]).json()["nodes"],
            nodes
        );
    }
    assert_eq!(bitply(&words("perft 0 --divide --json")).json()["nodes"], "1");
}

#[test]
fn moves_may_be_numbered_and_mixed() {
    let object =
        bitply(&["perft", "1", "--json", "--moves", "1.e2e4 a6 2. e5 2... d5 3. exd6 e.p. --"])
            .json();
    assert_eq!(object["fen"], "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR w KQkq - 1 4");
}

#[test]
fn castling_is_king_takes_rook_only_in_chess960() {
    for (flags, castling) in [("", "e1g1"), (" --chess960", "e1h1")] {
        let object =
            bitply(&words(&format!("perft 1 --divide --json --fen kiwipete{flags}"))).json();
        assert_eq!(object["divide"][castling], "1");
    }
}

#[test]
fn bad_input_gets_its_cause_and_status_2() {
    let lacking = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    for (args, code, cause) in [
        (vec!["--fen", "kiwi"], "bad_fen", "the names are startpos"),
        (vec!["--fen", "1r2k3/8/8/8/8/8/8/4K3 w q -"], "bad_fen", "pass --chess960"),
        (vec!["--moves", "e4 e5 Ra5"], "path_blocked", "move 3 of --moves, Ra5: the pawn on a2"),
        (vec!["--moves", "\x1b[2J"], "bad_notation", "is not a move"),
        (vec!["65"], "too_deep", "limit of 64"),
        (vec!["-1"], "usage", "DEPTH"),
        (vec!["--threads", "1025"], "bad_threads", "1 to 1024"),
        (vec!["--hash", "999999999"], "cache_too_large", "memory that is free"),
        (vec!["--backend", lacking], "backend_unavailable", "cannot run"),
        (vec!["--method", "best"], "usage", "fast, list, full, reference"),
    ] {
        let run = bitply(&[&["perft"], &args[..]].concat());
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args:?}");
        assert!(run.err.contains(cause) && !run.err.contains('\x1b'), "{}", run.err);

        let run = bitply(&[&["perft", "--json"], &args[..]].concat());
        let error = &run.json()["error"];
        assert!(
            run.status == 2
                && error["code"] == code
                && error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_long_run_reports_progress_on_request() {
    let line = error_line_of_long_run(&words("perft 12 --hash 0 --threads 1 --progress"), 0);
    assert!(line.starts_with("depth 12: 0.0% after") && line.contains("remaining"), "{line}");
}

#[test]
fn help_has_examples() {
    for command in
        ["--help", "perft --help", "suite --help", "bench --help", "show --help", "debug --help"]
    {
        let run = bitply(&words(command));
        assert!(run.status == 0 && run.out.contains("Examples:\n  bitply "), "{command}");
    }
}

#[test]
fn bench_checks_four_counts_on_each_back_end() {
    let run = bitply(&words("bench --quick --json"));
    let results = run.json()["results"].as_array().unwrap().clone();
    let has_card = Adapter::all().iter().any(|adapter| !adapter.is_software());
    let rows = Backend::available().count() + usize::from(has_card);
    assert_eq!((run.status, results.len()), (0, 4 * rows));
    assert!(results.iter().all(|result| result["correct"] == true));
    assert_eq!(run.json()["version"], env!("CARGO_PKG_VERSION"));
    assert!(run.json()["cpu"].is_string() || !cfg!(target_arch = "x86_64"));
}

#[cfg(target_os = "linux")]
#[test]
fn bench_prints_no_driver_noise_on_a_server() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_bitply"));
    let output = command.args(["bench", "--quick"]).env_remove("XDG_RUNTIME_DIR").output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn stats_have_the_fixed_names() {
    let expected = json!({
        "captures": "34", "en_passants": "0", "castles": "0", "promotions": "0", "checks": "12",
        "discovered_checks": "0", "double_checks": "0", "checkmates": "0",
    });
    let object = bitply(&words("perft 3 --stats --divide --json")).json();
    assert_eq!((&object["stats"], &object["divide"]["a2a3"]), (&expected, &json!("380")));
    assert!(bitply(&words("perft 4 --stats")).out.contains("\nCaptures             1,576\n"));
}
