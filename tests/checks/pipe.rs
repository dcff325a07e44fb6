use bitply_core::Position;
use bitply_protocol::pipe::{self, Codes, Options};
use pretty_assertions::assert_eq;

use crate::common::position;

/// The replies after the board.
fn replies(start: Position, requests: &str, options: Options) -> String {
    let mut output = Vec::new();
    let board = start.board_text().to_string();
    pipe::serve(requests.as_bytes(), &mut output, start, options).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.strip_prefix(&board).unwrap().replace('\0', " ").trim().into()
}

#[test]
fn messages_end_at_a_nul_or_a_newline() {
    let requests =
        format!("e2e4\0e7e5\r\n\ng1f3\n\0b8c6\0\n\0{}\0a2a3\0\0a7a6", "e2e4".repeat(1 << 19));
    assert_eq!(replies(Position::startpos(), &requests, Options::new()), "0 0 0 0 5 0 5 0");
    assert_eq!(replies(Position::startpos(), "e2e4\0quit\0e7e5\0", Options::new()), "0");
}

#[test]
fn special_moves_stay_legal_unless_the_game_is_plain() {
    for (fen, request, usual, plain) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1g1", "0", "6"),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1h1", "3", "3"),
        ("4k3/8/8/8/8/8/8/R3K2R w K", "e1c1", "6", "6"),
        ("4kr2/8/8/8/8/8/8/R3K2R w KQ", "e1g1", "4", "6"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "0", "6"),
        ("7k/8/8/3pP3/8/8/5q2/7K w - d6", "e5d6", "0", "6"),
        ("7k/8/4p3/3pP3/8/8/5q2/7K w - d6", "e5d6", "0", "0"),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a7a8", "1", "1"),
    ] {
        let reply = |plain| replies(position(fen), request, Options::new().plain(plain));
        assert_eq!([reply(false), reply(true)], [usual, plain], "{fen}");
    }
}

#[test]
fn other_draws_do_not_end_the_game() {
    let requests = "a1a2\0h8h7\0a2a1\0h7h8\0".repeat(40);
    let replies =
        replies(position("7k/8/8/8/8/8/8/K7 w"), &requests, Options::new().codes(Codes::Extended));
    assert_eq!(replies, ["0"; 160].join(" "));
}
