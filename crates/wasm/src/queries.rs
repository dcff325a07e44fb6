//! What `js/queries.ts` builds chess.js's calls on. Each answer is one string or number, because
//! every value that crosses into JavaScript takes time.

use std::fmt::Write;

use bitply_core::{CastlingSide, Color, Move, Piece, PieceKind, Position, Square};
use wasm_bindgen::prelude::*;

use crate::{convert::widget_target, game::Game};

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = __fen, skip_typescript)]
    pub fn fen(&self) -> String {
        self.inner.position().fen().to_string()
    }

    #[wasm_bindgen(js_name = __isWhitesTurn, skip_typescript)]
    pub fn is_whites_turn(&self) -> bool {
        self.inner.turn() == Color::White
    }

    /// One rank's pieces at four bits each, from file a: 0 for none, or else 1 + the piece's index.
    #[wasm_bindgen(js_name = __row, skip_typescript)]
    pub fn row(&self, row: u8) -> u32 {
        let piece = |column| self.inner.position().piece_at(Square::from_row_column(row, column)?);
        (0..8)
            .map(|column| piece(column).map_or(0, |piece| piece.index() as u32 + 1) << (4 * column))
            .sum()
    }

    /// 0 if the game goes on, 1 if it is won, and 2 if it is drawn or a draw can be claimed.
    #[wasm_bindgen(js_name = __ending, skip_typescript)]
    pub fn ending(&self) -> u8 {
        match self.inner.status().is_over() {
            true => 1 + u8::from(self.inner.winner().is_none()),
            false => 2 * u8::from(!self.inner.claimable_draws().is_empty()),
        }
    }

    /// A line for each legal move from a square of a kind, where those are given. It holds the SAN,
    /// and with `verbose` more fields after commas.
    #[wasm_bindgen(js_name = __moves, skip_typescript)]
    pub fn moves(&self, from: Option<u8>, kind: Option<u8>, verbose: bool) -> String {
        let position = self.inner.position();
        let is_wanted = |mv: &&Move| {
            from.is_none_or(|from| mv.from() as u8 == from && !mv.is_drop())
                && kind.is_none_or(|kind| mv.piece().kind().index() == usize::from(kind))
        };
        let mut lines = String::with_capacity(256);
        for &mv in self.inner.legal_moves().iter().filter(is_wanted) {
            lines.push_str(&position.san(mv));
            if verbose {
                write_details(&mut lines, position, mv);
            }
            lines.push('\n');
        }
        lines
    }
}

/// The UCI text, both squares, the three kinds, chess.js's flags and the FEN after the move.
fn write_details(line: &mut String, position: &Position, mv: Move) {
    let letter =
        |kind: Option<PieceKind>| kind.map(|kind| kind.of(Color::Black).letter()).into_iter();
    // Writing to a string cannot fail.
    let _ = write!(line, ",{},{},{}", position.uci(mv), mv.from(), widget_target(position, mv));
    for kind in [Some(mv.piece().kind()), mv.captured().map(Piece::kind), mv.promotion()] {
        line.extend([','].into_iter().chain(letter(kind)));
    }
    let after = position.after(mv);
    let is_en_passant = mv.captured_on().is_some_and(|square| square != mv.to());
    let flags = [
        (
            'n',
            mv.captured().is_none()
                && mv.castling_side().is_none()
                && after.skipped_square().is_none(),
        ),
        ('c', mv.captured().is_some() && !is_en_passant),
        ('b', after.skipped_square().is_some()),
        ('e', is_en_passant),
        ('p', mv.promotion().is_some()),
        ('k', mv.castling_side() == Some(CastlingSide::KingSide)),
        ('q', mv.castling_side() == Some(CastlingSide::QueenSide)),
    ];
    line.push(',');
    line.extend(flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag));
    let _ = write!(line, ",{}", after.fen());
}
