//! `perft --each`, `--unique`, `--estimate` and `--recheck`, and `bench --repeat`.

use std::fs;

use serde_json::json;

use crate::common::*;

#[test]
fn rows_have_the_fixed_names() {
    let both = bitply(&words("perft 3 --each --unique --json")).json();
    assert_eq!(both["depths"][2], json!({ "depth": 3, "nodes": "8902", "positions": "5362" }));
    let unique = bitply(&words("perft 2 --unique --json")).json();
    assert_eq!(unique["depths"][1], json!({ "depth": 2, "positions": "400" }));
    let stats = bitply(&words("perft 3 --each --stats --divide --json")).json();
    assert_eq!(stats["depths"][2]["stats"]["checks"], "12");
    assert_eq!(stats["divide_stats"]["e2e4"]["captures"], "6");
    assert_eq!(stats["divide"]["e2e4"], "600");
    let text = bitply(&words("perft 3 --each --unique")).out;
    assert!(text.contains("\n3      8,902      5,362\n"), "{text}");
}

#[test]
fn the_rows_before_an_overflow_are_kept() {
    let flags = ["perft", "64", "--each", "--fen", "k7/8/8/8/8/8/8/K7 w"];
    let run = bitply(&flags);
    assert!(run.status == 2 && run.out.contains("\n40 "), "{}", run.out);
    let object = bitply(&[&flags[..], &["--json"]].concat()).json();
    assert!(
        object["error"]["code"] == "overflow" && object["depths"][39]["depth"] == 40,
        "{object}"
    );
}

#[cfg(unix)]
#[test]
fn the_rows_before_ctrl_c_are_kept() {
    use std::{io::Read, process::Command};

    for flags in ["--progress", "--progress --json"] {
        let mut child = spawn(&words(&format!("perft 20 --each --threads 1 --hash 1 {flags}")));
        // The first progress line comes after a second, from a row that is still being counted.
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
        let out = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(out.contains(if flags == "--progress" { "8,902" } else { "\"8902\"" }), "{out}");
    }
}

#[test]
fn a_recheck_takes_the_count_from_the_journal() {
    for count in ["3 --fen kiwipete --stats", "3 --fen 960:0", "4 --variant atomic --moves e4"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let run = |flags: &str| {
            bitply(
                &[
                    words(&format!("perft --json {flags} --checkpoint")),
                    vec![path.to_str().unwrap()],
                ]
                .concat(),
            )
            .json()
        };
        let (counted, rechecked) = (run(count), run("--recheck all"));
        assert!(
            ["fen", "chess960", "variant", "depth"]
                .iter()
                .all(|&key| counted[key] == rechecked[key]),
            "{rechecked}"
        );
        assert_eq!(rechecked["differences"], json!([]));
        assert_eq!(run("5 --recheck all")["error"]["code"], "journal_mismatch");
    }
}

#[test]
fn an_estimate_cannot_be_taken_for_a_count() {
    let object = bitply(&words("perft 13 --estimate 20000 --seed 3 --json")).json();
    let error = object["standard_error"].as_f64().unwrap();
    assert!((object["estimate"].as_f64().unwrap() - 1.981_066_775e18).abs() < 4.0 * error);
    assert!(error < 4e16 && object.get("nodes").is_none());
    let text = bitply(&words("perft 1 --estimate 10")).out;
    assert!(text.contains("about 2.0000e1, not an exact count") && !text.contains("Nodes"));
    for flags in ["perft 3 --estimate 1", "perft 3 --estimate 9 --divide", "perft 3 --recheck"] {
        assert_eq!(bitply(&words(flags)).status, 2, "{flags}");
    }
}

#[test]
fn a_recheck_names_a_wrong_unit_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let run =
        |flags| bitply(&[words(flags), vec!["--checkpoint", path.to_str().unwrap()]].concat());
    assert_eq!(run("perft 4 --recheck").status, 2);
    assert!(!path.exists());
    assert_eq!(run("perft 4 --threads 1").status, 0);
    assert_eq!(run("perft 4 --recheck 5 --json").json()["rechecked"], 5);
    assert_eq!(run("perft 4 --recheck --backend scalar").status, 0);

    // A miscount, unlike damage, has a good checksum.
    let journal = fs::read_to_string(&path).unwrap();
    let mut lines: Vec<_> = journal.lines().map(String::from).collect();
    let header_checksum = u32::from_str_radix(lines[0].rsplit(' ').next().unwrap(), 16).unwrap();
    let mut checksum = crc32fast::Hasher::new_with_initial(header_checksum);
    checksum.update(b"2 1234");
    lines[3] = format!("2 1234 {:08x}", checksum.finalize());
    let miscounted = lines.join("\n") + "\n";
    fs::write(&path, &miscounted).unwrap();

    let recheck = run("perft 4 --recheck all --json");
    assert_eq!(recheck.status, 1);
    let differences = recheck.json()["differences"].as_array().unwrap().clone();
    assert_eq!(differences.len(), 1);
    assert_eq!((&differences[0]["unit"], &differences[0]["recorded"]), (&json!(2), &json!("1234")));
    assert!(run("perft 4 --recheck").out.contains("unit 2 differs"));
    assert_eq!(fs::read_to_string(&path).unwrap(), miscounted);
}

#[test]
fn bench_gives_the_median_of_its_runs() {
    let result = bitply(&words("bench --quick --repeat 3 --json")).json()["results"][0].clone();
    assert_eq!(result["seconds"], result["runs"][1]);
    assert!(result["spread"].as_f64().unwrap() >= 0.0);
}
