//! The board as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use bitply_core::{Color, Move, Position, Square};

use crate::format::{BAD, FAINT, STRONG};

const BLACK_PIECE: Style = AnsiColor::Cyan.on_default();

/// Brackets mark the last move, and a king in check has a `+`, so colour is never needed.
pub fn draw(out: &mut impl Write, position: &Position, last_move: Option<Move>) -> io::Result<()> {
    let checked = position.is_check().then(|| position.king(position.turn()));
    let was_used = |square| {
        last_move.is_some_and(|mv| !mv.is_null() && [mv.from(), mv.to()].contains(&square))
    };
    for rank in Square::ALL.chunks(8).rev() {
        write!(out, "{FAINT}{} {FAINT:#}", rank[0].rank())?;
        for &square in rank {
            let (style, symbol) = match position.piece_at(square) {
                None => (FAINT, '.'),
                Some(piece) if checked == Some(square) => (BAD, piece.letter()),
                Some(piece) if piece.color() == Color::White => (STRONG, piece.letter()),
                Some(piece) => (BLACK_PIECE, piece.letter()),
            };
            let (before, after) = match square {
                _ if checked == Some(square) => (" ", "+"),
                _ if was_used(square) => ("[", "]"),
                _ if square.file() == 'h' => (" ", ""),
                _ => (" ", " "),
            };
            write!(out, "{before}{style}{symbol}{style:#}{after}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{FAINT}   a  b  c  d  e  f  g  h{FAINT:#}")
}
