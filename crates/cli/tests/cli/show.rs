use serde_json::{Value, json};

use crate::common::*;

fn state(fen: &str, moves: &str) -> Value {
    bitply(&["show", "--json", "--fen", fen, "--moves", moves]).json()
}

#[test]
fn the_state_lets_a_gui_animate_each_move() {
    let mut state = state("r3k3/1P1p4/8/4P3/8/8/8/4K2R b K -", "d5 exd6 Kd7 O-O Kc6 bxa8=Q+");
    let history = state["history"].take();
    let legal = state["legal"].take();
    let en_passant = json!({ "uci": "e5d6", "san": "exd6", "from": "e5", "to": "d6", "captured": "pawn", "captured_on": "d5" });
    let castling = json!({ "uci": "e1g1", "san": "O-O", "from": "e1", "to": "g1", "rook_from": "h1", "rook_to": "f1" });
    assert_eq!(
        [&history[1], &history[3], &history[5]["promotion"]],
        [&en_passant, &castling, &json!("queen")]
    );
    assert_eq!(legal[0], json!({ "uci": "c6b5", "san": "Kb5", "from": "c6", "to": "b5" }));
    let expected = json!({
        "fen": "Q7/8/2kP4/8/8/8/8/5RK1 b - - 0 4", "turn": "black", "status": "check", "winner": null,
        "claimable": [], "checkers": ["a8"], "chess960": false, "variant": "chess",
        "board": { "f1": "R", "g1": "K", "d6": "P", "a8": "Q", "c6": "k" },
        "white": "White", "black": "Black", "can_redo": false, "legal": null, "history": null,
    });
    assert_eq!(state, expected);
}

#[test]
fn draws_by_rule_are_reported_but_not_enforced() {
    let bare_kings = state("k7/8/8/8/8/8/8/K7 w", "Kb1 --");
    assert_eq!(bare_kings["status"], "insufficient_material");
    assert_eq!(bare_kings["legal"].as_array().unwrap().len(), 5);
    assert_eq!(
        state("startpos", &"Nf3 Nf6 Ng1 Ng8 ".repeat(2))["claimable"],
        json!(["threefold_repetition"])
    );
    assert_eq!(state("startpos", &("Nf3 Nf6 Ng1 Ng8 ".repeat(6) + "e4"))["status"], "ongoing");
}

#[test]
fn text_and_svg_mark_the_last_move_and_the_check() {
    let text = bitply(&["show", "--moves", "f3 e5 g4 Qh4"]).out;
    for part in
        ["8  r  n  b [.] k", "P [q]\n", " K+ B", "Black wins by checkmate", "1. f3 e5 2. g4 Qh4#"]
    {
        assert!(text.contains(part), "{part} in\n{text}");
    }
    let svg = bitply(&["show", "--svg", "--moves", "f3 e5 g4 Qh4"]).out;
    assert!(
        svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && svg.contains("black queen on h4")
    );
    assert_eq!([svg.matches("<path ").count(), svg.matches("#e5625a").count()], [32, 1]);
    assert_eq!(bitply(&words("show --svg --json")).json()["error"]["code"], "usage");
}
