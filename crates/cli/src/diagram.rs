//! The board as text.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use bitply_core::{Bitboard, Color, Move, PieceKind, Position, Square, Variant};

use crate::format::FAINT;

/// Each square sets both its colours, so the board looks the same on a light and a dark terminal.
const LIGHT_AND_DARK: [u8; 2] = [137, 94];
const LAST_MOVE: [u8; 2] = [100, 64];
const CHECK: u8 = 160;
const WHITE_AND_BLACK: [u8; 2] = [231, 16];

/// Brackets mark the last move, and a king in check has a `+`, so colour is never needed.
pub fn draw(
    out: &mut impl Write,
    position: &Position,
    last_move: Option<Move>,
    bottom: Color,
) -> io::Result<()> {
    let checked = position.is_check().then(|| position.king(position.turn()));
    let was_used = |square| {
        last_move.is_some_and(|mv| !mv.is_null() && [mv.from(), mv.to()].contains(&square))
    };
    let turned = if bottom == Color::White { 56 } else { 7 };
    let squares = Square::ALL.map(|square| Square::ALL[square.index() ^ turned]);
    for rank in squares.chunks(8) {
        write!(out, "{FAINT}{} {FAINT:#}", rank[0].rank())?;
        for &square in rank {
            let shade = usize::from(Bitboard::DARK.contains(square));
            let (ground, before, after) = match square {
                _ if checked == Some(square) => (CHECK, ' ', '+'),
                _ if was_used(square) => (LAST_MOVE[shade], '[', ']'),
                _ => (LIGHT_AND_DARK[shade], ' ', ' '),
            };
            let (ink, symbol) = match position.piece_at(square) {
                Some(piece) => (WHITE_AND_BLACK[piece.color().index()], piece.letter()),
                None => (ground, '.'),
            };
            let style = Style::new()
                .bold()
                .fg_color(Some(Ansi256Color(ink).into()))
                .bg_color(Some(Ansi256Color(ground).into()));
            write!(out, "{style}{before}{symbol}{after}{style:#}")?;
        }
        writeln!(out)?;
    }
    let files: String = squares[..8].iter().map(|square| format!("  {}", square.file())).collect();
    writeln!(out, "{FAINT} {files}{FAINT:#}")?;
    Color::ALL.into_iter().try_for_each(|color| describe_side(out, position, color))
}

/// The pocket of Crazyhouse, or the checks left of Three-check.
fn describe_side(out: &mut impl Write, position: &Position, color: Color) -> io::Result<()> {
    if position.variant() == Variant::Crazyhouse {
        let pieces = PieceKind::STANDARD.into_iter().rev().map(|kind| kind.of(color));
        let letters: String = pieces
            .map(|piece| format!(" {}", piece.letter()).repeat(position.in_pocket(piece).into()))
            .collect();
        writeln!(out, "{color}'s pocket:{}", if letters.is_empty() { " empty" } else { &letters })?;
    }
    position
        .checks_left(color)
        .map_or(Ok(()), |checks| writeln!(out, "{color}'s checks left: {checks}"))
}
