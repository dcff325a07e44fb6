//! The state object: all that a frontend needs to draw a game, knowing no rules.
//!
//! It is sent after each move, so it is written straight to bytes. Only the players' names can hold
//! a character that JSON escapes.

use std::io::Write;

use bitply_core::{Color, Move, Position, Square};
use bitply_game::Game;

/// Writes states, and keeps the text of the history from one to the next.
#[derive(Default)]
pub struct StateWriter {
    start: Position,
    moves: Vec<Move>,
    /// For each move, the position after it and where its text ends.
    steps: Vec<(Position, usize)>,
    history: Vec<u8>,
}

impl StateWriter {
    /// `legal` is the position's moves, which a caller may list even though a draw is reported.
    pub fn write(&mut self, out: &mut Vec<u8>, game: &Game, legal: &mut [Move]) {
        self.follow(game);
        let position = game.position();
        let winner = game.winner().map_or("null".into(), |winner| format!("\"{}\"", winner.name()));
        let (fen, turn, status) = (position.fen(), game.turn().name(), game.status().code());
        // Writing to a vector cannot fail.
        let _ = write!(
            out,
            r#"{{"fen":"{fen}","turn":"{turn}","status":"{status}","winner":{winner},"claimable":["#
        );
        list(out, game.claimable_draws(), |out, claim| quoted(out, claim.code().as_bytes()));
        out.extend(br#"],"checkers":["#);
        list(out, position.checkers(), |out, square| quoted(out, &name(square)));
        let _ = write!(out, r#"],"chess960":{},"board":{{"#, position.is_chess960());
        list(
            out,
            Color::ALL.into_iter().flat_map(|color| position.pieces(color)),
            |out, (piece, square)| {
                let [file, rank] = name(square);
                out.extend([b'"', file, rank, b'"', b':', b'"', piece.letter() as u8, b'"']);
            },
        );
        out.push(b'}');
        for color in Color::ALL {
            let _ = write!(out, r#","{}":"#, color.name());
            let _ = serde_json::to_writer(&mut *out, game.player(color));
        }
        let _ = write!(out, r#","can_redo":{},"legal":["#, game.can_redo());
        legal.sort_by_key(|&mv| u16::from_be_bytes([mv.from() as u8, mv.to() as u8]));
        list(out, legal, |out, mv| describe(out, position, *mv));
        out.extend(br#"],"history":["#);
        out.extend(&self.history);
        out.extend(b"]}");
    }

    fn follow(&mut self, game: &Game) {
        let alike =
            self.moves.iter().zip(game.history()).take_while(|(ours, theirs)| ours == theirs);
        let kept = if self.start == *game.start() { alike.count() } else { 0 };
        self.start = game.start().clone();
        self.moves.truncate(kept);
        self.steps.truncate(kept);
        self.history.truncate(self.steps.last().map_or(0, |&(_, end)| end));
        for &mv in &game.history()[kept..] {
            let before = self.steps.last().map_or(&self.start, |(position, _)| position);
            self.history.extend((!self.moves.is_empty()).then_some(b','));
            describe(&mut self.history, before, mv);
            self.steps.push((before.after(mv), self.history.len()));
            self.moves.push(mv);
        }
    }
}

fn describe(out: &mut Vec<u8>, position: &Position, mv: Move) {
    out.extend(br#"{"uci":"#);
    quoted(out, position.uci(mv).as_bytes());
    field(out, "san", position.san(mv).as_bytes());
    field(out, "from", &name(mv.from()));
    field(out, "to", &name(mv.to()));
    if let Some((piece, square)) = mv.captured().zip(mv.captured_on()) {
        field(out, "captured", piece.kind().to_string().as_bytes());
        field(out, "captured_on", &name(square));
    }
    if let Some(kind) = mv.promotion() {
        field(out, "promotion", kind.to_string().as_bytes());
    }
    if let Some((from, to)) = mv.castling_rook() {
        field(out, "rook_from", &name(from));
        field(out, "rook_to", &name(to));
    }
    out.push(b'}');
}

fn name(square: Square) -> [u8; 2] {
    [square.file() as u8, b'0' + square.rank()]
}

#[inline(always)]
fn field(out: &mut Vec<u8>, name: &str, value: &[u8]) {
    out.push(b',');
    quoted(out, name.as_bytes());
    out.push(b':');
    quoted(out, value);
}

#[inline(always)]
fn quoted(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
}

fn list<T>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Vec<u8>, T)) {
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item);
    }
}
