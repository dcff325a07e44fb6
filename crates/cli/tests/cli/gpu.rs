use std::process::Command;

use bitply_perft::Adapter;

use crate::common::*;

fn adapter() -> Adapter {
    Adapter::all().into_iter().next().expect("there is no GPU adapter")
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_output_names_the_adapter() {
    let adapter = adapter();
    let object = bitply(&words("perft 5 --divide --json --backend gpu --hash 8")).json();
    assert_eq!(object["divide"], bitply(&words("perft 5 --divide --json")).json()["divide"]);
    assert_eq!(object["backend"], "gpu");
    assert_eq!(object["adapter"], adapter.name());
    assert_eq!(object["software_adapter"], adapter.is_software());
    assert_eq!(object["hash_mib"], 8);

    let run = bitply_with_input(
        &words("suite - --backend gpu --adapter 0"),
        "k7/8/8/8/8/8/8/K7 w ;D3 54",
    );
    assert!(run.status == 0 && run.out.contains(adapter.name()), "{}", run.out);
    assert_eq!(run.out.contains("software adapter"), adapter.is_software());
}

#[test]
#[ignore = "needs a GPU adapter"]
fn bench_has_a_row_for_a_chosen_adapter() {
    let adapter = adapter();
    let object = bitply(&words("bench --quick --json --adapter 0")).json();
    let last = object["results"].as_array().unwrap().last().unwrap();
    assert!(
        last["backend"] == "gpu" && last["adapter"] == adapter.name() && last["correct"] == true
    );
}

#[test]
fn what_it_cannot_do_is_refused_before_a_journal_is_started() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    for (flags, code) in [
        ("--backend gpu --stats", "unsupported_on_gpu"),
        ("--backend gpu --method full", "unsupported_on_gpu"),
        ("--adapter 0", "bad_adapter"),
    ] {
        let start = ["perft", "--json", "--checkpoint", journal.to_str().unwrap()];
        let run = bitply(&[&start[..], &words(flags)].concat());
        assert!(run.status == 2 && run.json()["error"]["code"] == code, "{}", run.out);
        assert!(!journal.exists());
    }
}

#[test]
fn no_adapter_is_an_error_and_no_count() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bitply"));
    // The build has no OpenGL, so this hides every adapter.
    let output =
        command.args(words("perft 3 --backend gpu")).env("WGPU_BACKEND", "gl").output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("gpu back end"));
}
