use std::io::{BufRead, BufReader, Write};

use crate::common::*;

fn answers(commands: &str) -> String {
    let run = bitply_with_input(&["uci"], commands);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out.split_once('\n').unwrap().1.into()
}

#[test]
fn perft_output_is_stockfishs_and_a_running_count_outlasts_quit() {
    let kings = answers(
        "setoption name Hash value 1\r\nposition fen k7/8/8/8/8/8/8/K7 w - - 0 1 moves a1b1\r\ngo perft 2\r\n",
    );
    assert_eq!(kings, "a8a7: 5\na8b7: 5\na8b8: 5\n\nNodes searched: 15\n\n");
    assert!(
        answers("go perft 7\nquit\ngo perft 1\n").ends_with("\nNodes searched: 3195901860\n\n")
    );
}

#[test]
fn handshake_board_and_chess960() {
    let text = answers(
        "uci\nisready\nsetoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo perft 1\nucinewgame\nd\n",
    );
    for part in [
        "option name Threads",
        "uciok\nreadyok\n",
        "e1h1: 1\n",
        " | r | n | b | q |",
        "Fen: rnbqkbnr/",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn bad_commands_and_searches_are_answered_plainly() {
    for (command, answer) in [
        ("go infinite", "bestmove 0000"),
        ("go perft 65", "limit of 64"),
        ("go perft", "write go perft DEPTH"),
        ("setoption name Threads value 0", "from 1 to 1024"),
        (
            "position startpos moves e2e5\ngo perft 1",
            "move 1, \"e2e5\": the pawn on e2 cannot move to e5\n\n",
        ),
        ("position fen nonsense", "bad FEN"),
        ("position", "write position startpos"),
        ("position kiwipete moves 1. O-O, O-O 2. Ke2", "move 3, \"Ke2\""),
        ("fly", "unknown command \"fly\""),
        (&"x".repeat(3 << 20), "limit of 1 MiB"),
    ] {
        let text = answers(&format!("{command}\nposition startpos\ngo perft 1\n"));
        assert!(text.contains(answer) && text.matches("Nodes searched").count() == 1, "{text}");
    }
}

#[test]
fn isready_and_stop_work_during_a_count() {
    let mut child = spawn(&["uci"]);
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
    writeln!(input, "go perft 20\nisready").unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "readyok");
    writeln!(input, "stop\ngo perft 3\nquit").unwrap();
    let rest: Vec<_> = lines.map(Result::unwrap).collect();
    assert_eq!(
        [&rest[0], &rest[rest.len() - 2]],
        ["info string the count was stopped", "Nodes searched: 8902"]
    );
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn under_the_name_stockfish_it_speaks_uci() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("stockfish");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_bitply"), &link).unwrap();
    let output = std::process::Command::new(link).output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b", a perft counter\n"));
}
