//! The commands that ask for a search.

use std::time::Duration;

use bitply_core::{Move, Position};
use bitply_game::Line;

/// `fen` is `None` for the word `startpos`.
pub fn position_command(fen: Option<&str>, moves: &str) -> String {
    let start = fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves " })
}

/// What to send an engine for a line. Few engines take a null move, so the moves begin after the last one.
pub fn start_and_moves(line: &Line) -> (Position, Vec<Move>) {
    let mut moves = line.moves();
    let skipped = moves.iter().rposition(|mv| mv.is_null()).map_or(0, |index| index + 1);
    let start = moves.drain(..skipped).fold(line.start(), |start, mv| start.after(mv));
    (start, moves)
}

#[derive(Clone)]
pub struct Request {
    pub line: Line,
    /// The words of `go` that take a number, such as `depth`. With none, the search runs until it is stopped.
    pub limits: Vec<(String, u64)>,
    /// The longest that the search should take.
    pub time: Option<Duration>,
    /// From 1.
    pub lines: usize,
    /// The different legal moves that may be chosen. Empty for all.
    pub root_moves: Vec<Move>,
}

impl Request {
    pub(crate) fn candidates(&self) -> Vec<Move> {
        if self.root_moves.is_empty() {
            self.line.position().legal_moves().to_vec()
        } else {
            self.root_moves.clone()
        }
    }

    pub(crate) fn commands(&self) -> [String; 2] {
        let (start, moves) = start_and_moves(&self.line);
        let texts = |moves: &[Move]| {
            Vec::from_iter(moves.iter().map(|&mv| start.uci(mv).to_string())).join(" ")
        };
        let fen = (start != Position::startpos()).then(|| start.fen().to_string());
        let mut go = vec!["go".into()];
        go.extend(self.limits.iter().map(|(name, value)| format!("{name} {value}")));
        go.extend(self.limits.is_empty().then(|| "infinite".into()));
        go.extend(
            (!self.root_moves.is_empty())
                .then(|| format!("searchmoves {}", texts(&self.root_moves))),
        );
        [position_command(fen.as_deref(), &texts(&moves)), go.join(" ")]
    }
}
