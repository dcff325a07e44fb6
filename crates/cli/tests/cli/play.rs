use std::fs;

use crate::common::bitply_with_input;

/// Asserts that the output has these parts, in this order.
fn assert_plays(script: &str, parts: &[&str]) {
    let run = bitply_with_input(&["play", "--white", "Ann"], script);
    assert_eq!((run.status, &*run.err), (0, ""));
    let mut rest = &*run.out;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{rest}")).1;
    }
}

#[test]
fn moves_are_marked_and_refusals_explained() {
    assert_plays(
        "1. e4 f7f5\nQh5\ng6 Ke3\na6\nmoves g7\nmoves e4\nundo\nredo\nflip\nhello\nhistory",
        &[
            "8  r  n  b  q  k+ b  n  r",
            "[Q]\n",
            "2. Qh5+   Black to move, in check",
            "refused: Ke3: the king on e1 cannot move to e3",
            "leaves the king in check from the queen on h5",
            "The pawn on g7 has g6\n",
            "cannot move on Black's turn",
            "1... f5   White to move",
            "2. Qh5+",
            "   h  g  f  e  d  c  b  a\n",
            "neither a move nor a command",
            "1. e4 f5 2. Qh5+\n",
        ],
    );
}

#[test]
fn games_end_by_agreement_claim_resignation_and_mate() {
    assert_plays(
        "accept\ndraw\ndecline\ndraw\ne4\naccept\ndraw\naccept\nnew\nclaim\nNf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8\nclaim\nundo\nresign\nnew\nf3 e5 g4 Qh4\na3",
        &[
            "no draw is on offer",
            "Ann (White) offers a draw",
            "no draw is on offer",
            "draw by agreement",
            "no draw can be claimed",
            "can be claimed by threefold repetition",
            "draw by claim",
            "Black wins by resignation",
            "Black wins by checkmate",
            "the game is over",
        ],
    );
}

#[test]
fn saving_replaces_a_file_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game 2");
    let name = path.display();
    let text = || fs::read_to_string(&path).unwrap();
    assert_plays(
        &format!("e4\nsave {name}\ne5\nsave \"{name}\"\nsave {name}/x\nundo\nsave! {name}"),
        &["Saved", "exists; type save!", "cannot save", "Saved"],
    );
    assert!(text().contains("[White \"Ann\"]") && text().ends_with("1. e4 *\n\n"));

    fs::write(&path, text() + "1. d4 {kept} *\n1. e5 *").unwrap();
    assert_plays(
        &format!(
            "load {name}\nload {name} 3\nload {name} 4\nhistory\nload {name} 2\nd5\nsave! {name}"
        ),
        &[
            "It has more",
            "line 12: move 1. e5",
            "there is no game 4",
            "1. e4\n",
            "Loaded game 2",
            "Saved",
        ],
    );
    assert!(text().ends_with("1. d4 {kept} 1... d5 *\n\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_game_whose_save_failed_fails_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad] = ["game", "missing/game"]
        .map(|name| format!("save! {}", folder.path().join(name).display()));
    for (lines, status) in [(vec![&*bad], 2), (vec![&bad, &good], 0), (vec![&bad, "new", &good], 2)]
    {
        let run = bitply_with_input(&["play"], &format!("e4\n{}\n", lines.join("\n")));
        assert_eq!((run.status, run.err.contains("was not saved")), (status, status == 2));
    }
}
