use std::{fs, path::Path, thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use crate::common::*;

fn arguments<'a>(flags: &'a str, journal: &'a Path) -> Vec<&'a str> {
    [words(flags), vec!["--json", "--checkpoint", journal.to_str().unwrap()]].concat()
}

fn records(journal: &Path) -> usize {
    fs::read(journal)
        .map_or(0, |bytes| bytes.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1))
}

fn assert_same_counts(resumed: &Value, flags: &str) {
    let whole = bitply(&words(&format!("{flags} --json"))).json();
    assert!(
        whole["nodes"].is_string()
            && ["nodes", "divide", "stats"].iter().all(|&key| resumed[key] == whole[key]),
        "{resumed}"
    );
}

#[test]
fn kills_at_random_moments_lose_only_the_units_in_flight() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, flags) in
        [("nodes", "perft 8 --divide"), ("stats", "perft 8 --fen position3 --divide --stats")]
    {
        let journal = folder.path().join(name);
        for round in 0..8 {
            let before = records(&journal);
            let slow = format!("{flags} --hash 0 --backend scalar --threads {}", 1 + round % 3);
            let mut child = spawn(&arguments(&slow, &journal));
            wait_until(|| {
                round % 2 == 0 || records(&journal) > before || child.try_wait().unwrap().is_some()
            });
            thread::sleep(Duration::from_micros(random.random_range(0..60_000)));
            child.kill().unwrap();
            child.wait().unwrap();
            assert!(records(&journal) >= before);
        }
        let kept = records(&journal);
        let resumed = bitply(&arguments(flags, &journal)).json();
        assert!(
            kept >= 4 && resumed["resumed_units"] == kept && records(&journal) > kept,
            "{kept}: {resumed}"
        );
        assert_same_counts(&resumed, flags);
    }
}

#[test]
fn the_progress_of_a_resumed_count_includes_the_finished_units() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let flags = "perft 8 --hash 0 --threads 1";
    let mut first = spawn(&arguments(flags, &journal));
    wait_until(|| records(&journal) >= 8);
    first.kill().unwrap();
    first.wait().unwrap();
    // There are 400 units, one for each position at ply 2.
    let finished_percent = records(&journal) as f64 / 4.0;

    let slow = format!("{flags} --method reference --progress");
    let line = error_line_of_long_run(&arguments(&slow, &journal), 1);
    let percent: f64 = line.split([' ', '%']).nth(2).unwrap().parse().unwrap();
    assert!(percent > finished_percent - 0.1, "{line}");
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_the_same_command_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "perft 8 --fen position3";
    let journal = folder.path().join("journal");
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_bitply"),
    ]);
    let output = limited.args(arguments(flags, &journal)).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stdout).unwrap().contains("cannot be written"));

    let resumed = bitply(&arguments(flags, &journal)).json();
    assert!(resumed["resumed_units"].as_u64() > Some(10));
    assert_same_counts(&resumed, flags);
}

#[test]
fn another_file_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [journal, notes, busy] = ["journal", "notes", "busy"].map(|name| folder.path().join(name));
    assert_eq!(bitply(&arguments("perft 3", &journal)).status, 0);
    fs::write(&notes, "my notes").unwrap();
    for (flags, file, code) in [
        ("perft 4", &journal, "journal_mismatch"),
        ("perft 3 --fen kiwipete", &journal, "journal_mismatch"),
        ("perft 3 --stats", &journal, "journal_mismatch"),
        ("perft 3", &notes, "bad_journal"),
    ] {
        let before = fs::read(file).unwrap();
        let run = bitply(&arguments(flags, file));
        assert!(run.status == 2 && run.json()["error"]["code"] == code, "{}", run.out);
        assert_eq!(fs::read(file).unwrap(), before);
    }
    assert_eq!(bitply(&arguments("perft 3", folder.path())).json()["error"]["code"], "bad_journal");

    let mut first = spawn(&arguments("perft 14 --hash 0 --threads 1", &busy));
    wait_until(|| fs::metadata(&busy).is_ok_and(|file| file.len() > 0));
    let second = bitply(&arguments("perft 14", &busy));
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(second.json()["error"]["code"], "journal_in_use");
}

#[test]
fn a_journal_in_use_can_be_rechecked() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    assert_eq!(bitply(&arguments("perft 4", &journal)).status, 0);
    let writer = fs::File::open(&journal).unwrap();
    writer.lock().unwrap();
    assert_eq!(bitply(&arguments("perft 4", &journal)).status, 2);
    // On Windows, a lock keeps readers out too.
    if cfg!(unix) {
        assert_eq!(bitply(&arguments("perft --recheck 5", &journal)).json()["rechecked"], 5);
    }
}

#[test]
fn distinct_positions_have_no_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let run = bitply(&arguments("perft 3 --unique", &journal));
    assert_eq!(
        (run.status, &run.json()["error"]["code"], journal.exists()),
        (2, &"usage".into(), false)
    );
}
