//! `--variant` on each command that takes it.

use crate::{common::*, debug::debug};

fn json(line: &str) -> serde_json::Value {
    bitply(&words(&format!("{line} --json"))).json()
}

#[test]
fn perft_counts_a_variant_in_each_form() {
    let count = json("perft 4 --variant racingKings --divide --each --threads 3 --hash 1");
    assert_eq!([&count["variant"], &count["nodes"]], ["racingkings", "296242"]);
    assert_eq!(count["divide"].as_object().unwrap().len(), 21);
    assert!(
        json("perft 1 --variant crazyhouse --fen k7/8/8/8/8/8/8/K7[N] --divide")["divide"]["N@e4"]
            == "1"
    );
    assert!(bitply(&words("perft 2 --variant 3check")).out.contains("3+3 0 1 (Three-check)"));
}

#[test]
fn what_a_variant_cannot_do_is_refused_before_a_journal_is_started() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    for (flag, words) in
        [("--backend=gpu", "the gpu back end counts"), ("--unique", "--unique counts")]
    {
        let run = bitply(&[
            "perft",
            "3",
            "--variant=atomic",
            flag,
            "--checkpoint",
            journal.to_str().unwrap(),
        ]);
        assert!(
            run.status == 2
                && run.err.contains(&format!("{words} only standard chess, not Atomic")),
            "{}",
            run.err
        );
    }
    assert!(!journal.exists());
    let run = bitply(&words("show --variant shogi"));
    assert!(
        run.status == 2 && run.err.contains("the variants are chess, crazyhouse"),
        "{}",
        run.err
    );
}

#[test]
fn a_generated_suite_is_read_back() {
    for format in ["", " --json"] {
        let line = format!("suite - --variant horde --generate 3{format}");
        let suite = bitply_with_input(&words(&line), "startpos\n").out;
        // JSON names its own variant.
        let flags = if format.is_empty() { "suite - --variant horde" } else { "suite -" };
        let run = bitply_with_input(&words(flags), &suite);
        assert!(suite.contains("1274") && run.status == 0, "{suite}{}", run.err);
    }
}

#[test]
fn show_and_play_draw_pockets_and_name_the_ending() {
    let shown = bitply(&["show", "--variant", "crazyhouse", "--moves", "e4 d5 exd5"]).out;
    assert!(shown.contains("White's pocket: P\nBlack's pocket: empty"), "{shown}");
    let played =
        bitply_with_input(&words("play --variant atomic"), "Nf3 a6 Ne5 a5 Nxf7\nnew\nfen\n").out;
    assert!(
        played.contains("White wins by explosion of the king") && played.contains("(Atomic)"),
        "{played}"
    );
}

#[test]
fn debug_agrees_with_a_right_engine_in_each_variant() {
    let engine = shlex::try_join([env!("CARGO_BIN_EXE_bitply"), "uci"]).unwrap();
    for variant in bitply_core::Variant::ALL {
        let run =
            bitply(&["debug", "--engine", &engine, "--variant", variant.name(), "--depth", "2"]);
        assert_eq!(run.status, 0, "{variant}: {}{}", run.out, run.err);
    }
}

#[test]
fn debug_names_a_missing_drop_and_refuses_an_engine_without_the_variant() {
    let (status, found) =
        debug("--engine", "crazyhouse,no-knight-drops", &["--variant", "crazyhouse"]);
    assert!(
        status == 1
            && found["kind"] == "missing_move"
            && found["move"].as_str().unwrap().starts_with("N@"),
        "{found}"
    );
    assert!(found["reproduce"].as_str().unwrap().contains("--variant crazyhouse"));
    for quirks in ["none", "crazyhouse"] {
        let (status, found) = debug("--engine", quirks, &["--variant", "atomic"]);
        assert!(status == 2 && found["error"]["code"] == "unsupported_variant", "{found}");
    }
}

#[test]
fn a_generated_suite_reads_back_with_no_flag() {
    for format in ["", " --json"] {
        for (rules, start) in
            [("atomic", "startpos"), ("antichess", "960:5"), ("crazyhouse", "kiwipete")]
        {
            let generate = format!("suite - --generate 4 --variant {rules}{format}");
            let suite = bitply_with_input(&words(&generate), start).out;
            let run = bitply_with_input(&words("suite - --json"), &suite);
            assert_eq!((run.status, &run.json()["checked"]), (0, &4.into()), "{suite}");
            if format.is_empty() {
                assert_eq!(bitply_with_input(&words("suite - --generate 4"), &suite).out, suite);
            }
        }
    }
}
