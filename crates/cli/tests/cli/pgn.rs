use serde_json::{Value, json};

use crate::common::{bitply, bitply_with_input};

const GAMES: &str = "[White \"A\x1b[2J\"]\n1. f3 e5 2. g4 Qh4 0-1\n\n1. e4\nKe7 *\n\n1.d4{fine}*";

#[test]
fn json_has_a_line_for_each_game_and_goes_on_after_a_bad_one() {
    let run = bitply_with_input(&["pgn", "-", "--json"], GAMES);
    let lines: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.status, lines.len()), (1, 3));
    assert_eq!([&lines[0]["status"], &lines[0]["tags"]["White"]], ["checkmate", "A\x1b[2J"]);
    assert_eq!(
        (&lines[1]["error"]["code"], &lines[1]["error"]["line"]),
        (&json!("own_piece"), &json!(5))
    );
    assert_eq!(lines[2]["moves"], json!(["d2d4"]));
}

#[test]
fn text_names_the_place_and_the_cause() {
    let run = bitply_with_input(&["pgn", "-"], GAMES);
    assert!(run.out.contains("-:5: move 1... Ke7: the king on e8 cannot capture"), "{}", run.out);
    assert!(
        run.out.ends_with("2 games replayed, with 5 half-moves; 1 refused\n")
            && run.out.contains("A\\u{1b}[2J")
    );
    assert_eq!(bitply_with_input(&["pgn", "-"], "1. e4 *").status, 0);
    for unreadable in ["no-such.pgn", "."] {
        let run = bitply(&["pgn", unreadable]);
        assert!(run.status == 2 && run.err.contains("cannot be read"), "{}", run.err);
        assert!(!run.out.contains("cannot be read"));
    }
}

#[test]
fn rewriting_keeps_errors_out_of_the_text() {
    let run = bitply_with_input(&["pgn", "-", "--rewrite"], GAMES);
    assert_eq!(run.out, "[White \"A\x1b[2J\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n1. d4 {fine} *\n\n");
    assert!(run.status == 1 && run.err.contains("-:5:"));
}

#[test]
fn an_export_warns_of_each_change_to_the_text() {
    let long = format!("1. e4 {{{}}} *", "x".repeat(90));
    for (game, words) in [
        ("1. e4 {a { b} *", "a brace"),
        (&long, "breaks a word"),
        ("1. e4 ($1) *", "drops a glyph"),
        ("[Round \"1\"]\n[Round \"2\"]\n1. e4 *", "several tags"),
    ] {
        let run = bitply_with_input(&["pgn", "--export", "-"], game);
        assert!(
            run.status == 0 && run.err.contains("-:1: ") && run.err.contains(words),
            "{}",
            run.err
        );
        assert_eq!(bitply_with_input(&["pgn", "--export", "--strict", "-"], game).status, 1);
    }
    assert_eq!(
        bitply_with_input(&["pgn", "--export", "--strict", "-"], "1. e4 $1 {a b} *").err,
        ""
    );
}

#[test]
fn any_number_of_threads_prints_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    std::fs::write(&file, format!("{GAMES}\n\n").repeat(8000)).unwrap();
    for form in ["--strict", "--json", "--rewrite"] {
        let [one, many] = ["1", "5"].map(|threads| {
            let run = bitply(&["pgn", file.to_str().unwrap(), form, "--threads", threads]);
            (run.status, run.out, run.err)
        });
        assert!(one == many && one.0 == 1 && one.1.len() > 400_000, "{form}");
    }
}

#[test]
fn filters_choose_the_games_that_are_printed() {
    let games =
        "[WhiteElo \"900\"] 1. e5 *\n[WhiteElo \"2600\"] 1. e4 *\n[WhiteElo \"2700\"] 1. d4 *";
    let filters = ["--tag", "WhiteElo>=2500", "--position", "startpos moves d4"];
    let run = bitply_with_input(&[&["pgn", "-", "--rewrite"], &filters[..]].concat(), games);
    assert_eq!((run.status, &*run.out), (0, "[WhiteElo \"2700\"]\n\n1. d4 *\n\n"));
    assert!(run.err.contains("1 of 3 games matched"), "{}", run.err);
    for flag in ["--tag", "--position", "--material", "--threads"] {
        let run = bitply(&["pgn", "-", flag, "0"]);
        assert!(run.status == 2 && run.err.contains(&format!("{flag}: ")), "{}", run.err);
    }
}
