//! What `js/queries.ts` builds chess.js's calls on, for a `Game` and for a `Position`.

use std::fmt::Write;

use bitply_core::{Color, Move, PieceKind, Position as Board};
use bitply_glue::sorted_moves;
use wasm_bindgen::prelude::*;

use crate::{game::Game, objects, position::Position};

/// Gives a class the same queries, for the position and the legal moves that it has.
macro_rules! queries {
    ($Class:ident, |$this:ident| $position:expr, $legal:expr) => {
        #[wasm_bindgen]
        impl $Class {
            #[wasm_bindgen(js_name = __fen, skip_typescript)]
            pub fn written_fen(&self) -> String {
                let $this = self;
                $position.fen().to_string()
            }

            #[wasm_bindgen(js_name = __isWhitesTurn, skip_typescript)]
            pub fn is_whites_turn(&self) -> bool {
                let $this = self;
                $position.turn() == Color::White
            }

            #[wasm_bindgen(js_name = __row, skip_typescript)]
            pub fn row(&self, row: u8) -> u32 {
                let $this = self;
                objects::row($position, row)
            }

            /// The UCI text of each legal move, or of those from one square. -1 is any square.
            #[wasm_bindgen(js_name = __uci, skip_typescript)]
            pub fn uci_texts(&self, from: i32) -> JsValue {
                let $this = self;
                uci_texts($position, &$legal, from)
            }

            #[wasm_bindgen(js_name = __moves, skip_typescript)]
            pub fn listed_moves(&self, from: i32, kind: i32, verbose: bool) -> JsValue {
                let $this = self;
                listed_moves($position, &$legal, from, kind, verbose)
            }
        }
    };
}

queries!(Game, |game| game.inner.position(), game.inner.legal_moves());
queries!(Position, |position| position.current(), position.current().legal_moves());

#[wasm_bindgen]
impl Game {
    /// 0 if the game goes on, 1 if it is won, and 2 if it is drawn or a draw can be claimed.
    #[wasm_bindgen(js_name = __ending, skip_typescript)]
    pub fn ending(&self) -> u8 {
        match self.inner.status().is_over() {
            true => 1 + u8::from(self.inner.winner().is_none()),
            false => 2 * u8::from(!self.inner.claimable_draws().is_empty()),
        }
    }
}

fn is_from(mv: Move, from: i32) -> bool {
    from < 0 || mv.from() as i32 == from && !mv.is_drop()
}

fn uci_texts(position: &Board, legal: &[Move], from: i32) -> JsValue {
    let mut words = Vec::with_capacity(2 * legal.len());
    for &mv in legal.iter().filter(|&&mv| is_from(mv, from)) {
        objects::add_text(&mut words, &position.uci(mv));
    }
    objects::read_texts(&words)
}

/// The SAN of the moves from a square and of a kind, or with `verbose` their objects. -1 is any.
fn listed_moves(position: &Board, legal: &[Move], from: i32, kind: i32, verbose: bool) -> JsValue {
    let is_wanted =
        |&mv: &Move| is_from(mv, from) && (kind < 0 || mv.piece().kind().index() as i32 == kind);
    let wanted: Vec<_> = legal.iter().copied().filter(is_wanted).collect();
    let moves = sorted_moves(&wanted, as_in_chess_js);
    if verbose {
        let mut listed = Listed::default();
        moves.for_each(|mv| listed.add(position, mv));
        return listed.finish();
    }
    let mut words = Vec::with_capacity(2 * wanted.len());
    moves.for_each(|mv| objects::add_text(&mut words, &position.san(mv)));
    objects::read_texts(&words)
}

/// Moves that are to become chess.js's objects. JavaScript fills in the FEN before each.
#[derive(Default)]
pub struct Listed {
    words: Vec<u32>,
    fens: String,
}

impl Listed {
    pub fn add(&mut self, position: &Board, mv: Move) {
        objects::add_move(&mut self.words, position, mv);
        // Writing to a string cannot fail.
        let _ = writeln!(self.fens, "{}", position.after(mv).fen());
    }

    pub fn finish(self) -> JsValue {
        objects::read_listed(&self.words, &self.fens)
    }
}

/// chess.js lists by origin from a8 to h1, and castling last. A pawn's pushes come first. Otherwise the
/// directions go clockwise from the north-west, each from near to far. A ported search then breaks ties alike.
fn as_in_chess_js(mv: Move) -> u16 {
    let (from, to) = (mv.from(), mv.to());
    if let Some(side) = mv.castling_side() {
        return u16::MAX - 1 + side as u16;
    }
    let up = to.row() as i8 - from.row() as i8;
    let right = to.column() as i8 - from.column() as i8;
    let direction = match mv.piece().kind() {
        PieceKind::PAWN if right == 0 => 0,
        PieceKind::KNIGHT if up > 0 => (right + 2) as u16,
        PieceKind::KNIGHT => (7 - right) as u16,
        _ => [[7, 6, 5], [8, 0, 4], [1, 2, 3]][(up.signum() + 1) as usize]
            [(right.signum() + 1) as usize],
    };
    let distance = up.unsigned_abs().max(right.unsigned_abs()).into();
    let last = mv.promotion().map_or(distance, |kind| kind.index() as u16);
    (from.relative_to(Color::Black) as u16) << 7 | direction << 3 | last
}
