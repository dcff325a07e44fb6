use std::fmt::Write;

use bitply_core::{Color, Move, Position};
use bitply_game::Line;

/// What a binding's `chess960` option does to a line: true makes it one of Chess960, and false
/// leaves it as it is.
#[expect(clippy::missing_panics_doc, reason = "Chess960 allows every position")]
pub fn or_chess960(line: Line, chess960: bool) -> Line {
    if !chess960 || line.position().is_chess960() {
        return line;
    }
    let start = line.start().to_setup().set_chess960(true).to_position();
    Line::replay(start.expect("Chess960 allows every position"), line.moves())
}

/// Adds a legal move to a line such as `1. d4 Nf6 2. c4`, with its number if it needs one.
pub fn append_san(line: &mut String, position: &Position, mv: Move) {
    let number = position.fullmove_number();
    // Writing to a string cannot fail.
    let _ = match (position.turn(), line.is_empty()) {
        (Color::White, true) => write!(line, "{number}."),
        (Color::White, false) => write!(line, " {number}."),
        (Color::Black, true) => write!(line, "{number}..."),
        (Color::Black, false) => Ok(()),
    };
    line.extend([" ", &position.san(mv)]);
}
