//! The state object: all that a frontend needs to draw a game, knowing no rules.
//!
//! A state has some forty small objects, and only the players' names can need escaping. So it is
//! written directly, in a third of the time that serde takes.

use std::io::Write;

use bitply_core::{Color, Move, PieceKind, PieceSet, Position, Square, Standard, Variant};
use bitply_game::Game;

use crate::{History, by_squares, sorted_moves};

/// Makes states as JSON. One is sent after each move, so the history's text is kept for the next.
#[derive(Default)]
pub struct States {
    history: History<u8>,
    json: Vec<u8>,
}

impl States {
    /// `legal` is the position's moves, which a caller may list even though a draw is reported.
    #[expect(clippy::missing_panics_doc, reason = "only text is written")]
    pub fn of(&mut self, game: &Game, legal: &[Move]) -> &str {
        let position = game.position();
        self.json.clear();
        let mut out = Json(&mut self.json);
        out.raw("{").key("fen").shown(format_args!("\"{}\",", position.fen()));
        out.key("turn").text(game.turn().name()).key("status").text(game.status().code());
        match game.winner() {
            Some(winner) => out.key("winner").text(winner.name()),
            None => out.key("winner").raw("null,"),
        };
        out.key("claimable").raw("[");
        game.claimable_draws().into_iter().for_each(|claim| _ = out.text(claim.code()));
        out.close("]").key("checkers").squares(position.checkers().into_iter());
        out.key("chess960").flag(position.is_chess960());
        out.key("variant").text(position.variant().name());
        out.variant_fields(position);
        out.key("board").raw("{");
        for (piece, square) in Color::ALL.into_iter().flat_map(|color| position.pieces(color)) {
            let [file, rank] = name(square);
            out.0.extend([b'"', file, rank, b'"', b':', b'"', piece.letter() as u8, b'"', b',']);
        }
        out.close("}");
        for color in Color::ALL {
            out.key(color.name());
            serde_json::to_writer(&mut *out.0, game.player(color)).expect("it goes to memory");
            out.raw(",");
        }
        out.key("can_redo").flag(game.can_redo()).key("legal").raw("[");
        sorted_moves(legal, by_squares).for_each(|mv| write_move(out.0, position, mv));
        out.close("]").key("history").raw("[");
        out.0.extend(self.history.follow(game, write_move));
        out.close("]").close("}");
        self.json.pop();
        str::from_utf8(&self.json).expect("only text is written")
    }
}

/// All that a legal move does.
fn write_move(json: &mut Vec<u8>, position: &Position, mv: Move) {
    let mut out = Json(json);
    out.raw("{\"uci\":").text(&position.uci(mv)).raw("\"san\":").text(&position.san(mv));
    out.raw("\"from\":").square(mv.from()).raw("\"to\":").square(mv.to());
    if let Some((piece, square)) = mv.captured().zip(mv.captured_on()) {
        out.key("captured").text(kind_name(piece.kind())).key("captured_on").square(square);
    }
    if let Some(kind) = mv.promotion() {
        out.key("promotion").text(kind_name(kind));
    }
    if let Some((from, to)) = mv.castling_rook() {
        out.key("rook_from").square(from).key("rook_to").square(to);
    }
    if mv.is_drop() {
        out.key("drop").text(kind_name(mv.piece().kind()));
    }
    out.close("}");
}

/// A standard kind's name, such as `knight`.
#[inline]
pub fn kind_name(kind: PieceKind) -> &'static str {
    Standard::definition(kind).map_or("piece", |definition| definition.name())
}

#[inline(always)]
fn name(square: Square) -> [u8; 2] {
    [square.file() as u8, b'0' + square.rank()]
}

/// Each value is written with a comma after it. Closing a list or an object takes the last one back.
struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    #[inline(always)]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend(text.as_bytes());
        self
    }

    fn shown(&mut self, text: std::fmt::Arguments) -> &mut Self {
        // Writing to memory cannot fail.
        let _ = self.0.write_fmt(text);
        self
    }

    #[inline(always)]
    fn key(&mut self, key: &str) -> &mut Self {
        self.raw("\"").raw(key).raw("\":")
    }

    /// A text that needs no escaping.
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.raw("\"").raw(text).raw("\",")
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.raw(if flag { "true," } else { "false," })
    }

    #[inline(always)]
    fn square(&mut self, square: Square) -> &mut Self {
        let [file, rank] = name(square);
        self.0.extend([b'"', file, rank, b'"', b',']);
        self
    }

    fn squares(&mut self, squares: impl Iterator<Item = Square>) -> &mut Self {
        self.raw("[");
        squares.for_each(|square| _ = self.square(square));
        self.close("]")
    }

    #[inline(always)]
    fn close(&mut self, bracket: &str) -> &mut Self {
        self.0.pop_if(|last| *last == b',');
        self.raw(bracket).raw(",")
    }

    /// What a variant has beside the board.
    fn variant_fields(&mut self, position: &Position) {
        if position.variant() == Variant::Crazyhouse {
            self.key("pockets").raw("{");
            for color in Color::ALL {
                self.key(color.name()).raw("{");
                for &kind in &PieceKind::STANDARD[..5] {
                    let count = position.in_pocket(kind.of(color));
                    self.key(kind_name(kind)).shown(format_args!("{count},"));
                }
                self.close("}");
            }
            self.close("}").key("promoted").squares(position.promoted().into_iter());
        }
        if let [Some(white), Some(black)] = Color::ALL.map(|color| position.checks_left(color)) {
            self.key("checks_left").shown(format_args!("{{\"white\":{white},\"black\":{black}}},"));
        }
    }
}
