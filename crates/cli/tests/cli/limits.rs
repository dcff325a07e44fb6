//! Each limit, and long input, in a process that may not take much memory or processor time.

#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::common::{Run, finish};

const FEN: &str = "k7/8/8/8/8/8/8/K7 w - -";

/// Runs `input | bitply arguments`, keeping the last lines of the output.
fn capped(mib: u32, input: &str, arguments: &str) -> Run {
    let script = format!(
        "({input}) 2>/dev/null | (ulimit -v {}; ulimit -t 60; \"$0\" {arguments} 2>&1; echo \"status $?\") | tail -n 4",
        mib << 10
    );
    let mut shell = Command::new("sh");
    // Otherwise glibc reserves 64 MiB of addresses for each thread.
    shell.env("MALLOC_ARENA_MAX", "1");
    finish(
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_bitply")])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

fn assert_says(run: Run, words: &str, status: u8) {
    assert!(
        run.out.contains(words) && run.out.ends_with(&format!("status {status}\n")),
        "{words}: {:.900}",
        run.out
    );
}

#[test]
fn each_limit_is_refused_by_name() {
    let [endless_line, long_line] =
        ["yes | tr -d '\\n'", "head -c 200000000 /dev/zero | tr '\\0' x"];
    for (input, arguments, words, status) in [
        ("true", "perft 65", "limit of 64", 2),
        ("true", "perft --threads 1025", "to 1024", 2),
        ("true", "perft --hash 99999999", "memory that is free", 2),
        ("true", "perft --hash 200", "refused the memory", 2),
        ("true", &format!("perft 64 --threads 1 --fen '{FEN}'"), "128 bits", 2),
        ("true", &format!("show --fen {}", "8/".repeat(600)), "1 KiB", 2),
        (endless_line, "suite -", "1 MiB", 2),
        ("cat /dev/zero", "suite -", "not text", 2),
        ("cat /dev/zero", "pgn -", "not text", 2),
        (long_line, "serve", "1 MiB", 0),
        (long_line, "uci", "1 MiB", 0),
        (long_line, "play", "1 MiB", 0),
        ("head -c 40000000 /dev/zero | tr '\\0' x", "pgn -", "16 MiB", 1),
        ("echo e4; yes '$1' | head -c 40000000", "pgn -", "16 MiB", 1),
        ("yes 'e4 (' | head -n 999999", "pgn -", "no closing )", 1),
    ] {
        assert_says(capped(192, input, arguments), words, status);
    }
}

#[test]
fn input_far_larger_than_memory_streams_through() {
    let padding = "x".repeat(2000);
    let repeated = |line: String| format!("yes '{line}' | head -n 50000");
    let games = repeated(format!("1. e4 {{{padding}}} e5 *"));
    assert_says(capped(48, &games, "pgn - --quiet"), "50,000 games", 0);
    let counts = repeated(format!("{FEN} ;D1 3 # {padding}"));
    assert_says(capped(48, &counts, "suite - --json"), "\"checked\":50000", 0);
    let requests = repeated(format!(
        r#"{{"jsonrpc":"2.0","id":1,"method":"new","params":{{"white":"{padding}"}}}}"#
    ));
    assert_says(capped(48, &requests, "serve"), "\"ongoing\"", 0);
}

#[test]
fn memory_follows_the_largest_game() {
    for (words, flag) in
        [("Nf3 Nf6 Ng1 Ng8", "--json"), ("{}", "--export"), ("[a\"\"]", "--rewrite")]
    {
        let game = format!("yes '{words}' | head -n {}; echo '*'", 4_000_000 / (words.len() + 1));
        assert_says(capped(64, &game, &format!("pgn - {flag}")), "*", 0);
    }
}
