use serde_json::json;

use crate::common::*;

const KINGS: &str = "k7/8/8/8/8/8/8/K7 w - - 0 1";

#[test]
fn a_right_suite_passes() {
    let wiki = concat!(env!("CARGO_MANIFEST_DIR"), "/../../perft-data/wiki.epd");
    let run = bitply(&["suite", wiki, "--max-depth", "4"]);
    assert!(
        run.status == 0 && run.out.contains("Passed: 24 counts checked in 6 positions"),
        "{}",
        run.out
    );
}

#[test]
fn a_wrong_count_gives_status_1() {
    let run =
        bitply_with_input(&words("suite - --json --max-depth 2"), &format!("\n{KINGS},3,10,54"));
    let failure = json!({
        "file": "-", "line": 2, "fen": KINGS, "chess960": false, "variant": "chess", "depth": 2, "expected": "10", "actual": "9",
    });
    let expected = json!({ "positions": 1, "checked": 2, "skipped": 1, "skipped_chess960": 0, "failed": 1, "failures": [failure], "errors": [] });
    assert_eq!((run.status, run.json()), (1, expected));
}

#[test]
fn bad_lines_and_files_give_status_2_and_the_rest_still_run() {
    let input = format!("1r2k3/8/8/8/8/8/8/4K3 w q - ;D1 5\n{KINGS} ;D1 3\n");
    let run = bitply_with_input(&words("suite no-such-file - --json"), &input);
    let object = run.json();
    let errors = run.json()["errors"].take();
    assert!(run.status == 2 && object["checked"] == 1 && errors[0]["file"] == "no-such-file");
    assert!(
        errors[1]["line"] == 1 && errors[1]["message"].as_str().unwrap().contains("--chess960")
    );
    assert_eq!(bitply_with_input(&words("suite - --chess960"), &input).status, 0);
}

#[test]
fn checking_nothing_is_never_a_pass() {
    for (input, cause) in
        [("# empty\n", "has no positions"), (&format!("{KINGS} ;D2 9"), "nothing was checked")]
    {
        let run = bitply_with_input(&words("suite - --max-depth 1"), input);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}
