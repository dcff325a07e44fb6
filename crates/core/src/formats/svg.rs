//! The board as a picture that needs no chess font and loads nothing.

use core::fmt::{self, Write};

use crate::{Bitboard, Color, Move, Position, Square};

const SIDE: u32 = 48;
const MARGIN: u32 = 20;

/// The foot that all pieces share.
const FOOT: &str = "M11 42v-2q0-3 3-3h20q3 0 3 3v2z";
/// From pawn to king, each within one square.
const SHAPES: [&str; 6] = [
    "M16 37q5-5 5-12h-4q0-3 4-4a6 6 0 1 1 6 0q4 1 4 4h-4q0 7 5 12z",
    "M15 37q0-7 8-13q-4 0-6 2q-2 3-5 1q-3-2-1-5q3-4 5-9l3-2l1-5l4 4q13 2 11 27zM18 16.5h.5",
    "M17 37q3-3 3-7q-5-3-4-8t8-11q7 6 8 11t-4 8q0 4 3 7zM20 30h8M27 17l-4 6M24 11a2.2 2.2 0 1 1 .01 0z",
    "M15 37l2-17l-3-3v-8h5v4h2.5v-4h5v4h2.5v-4h5v8l-3 3l2 17zM17 20h14",
    "M15 37l1-5l-7-18l8 9l0-13l5 12l2-15l2 15l5-12l0 13l8-9l-7 18l1 5zM16 32h16",
    "M15 37l1-5q-9-9-4-13q5-4 12 2q7-6 12-2q5 4-4 13l1 5zM16 32h16M24 21v11M22.5 19v-7h-3v-3h3v-3h3v3h3v3h-3v7z",
];

fn corner(square: Square) -> (u32, u32) {
    (MARGIN + SIDE * u32::from(square.column()), MARGIN + SIDE * u32::from(7 - square.row()))
}

impl Position {
    /// The board as an SVG picture, with any check marked, and the squares of `last_move`.
    ///
    /// It needs no font for its pieces, and loads nothing. How it looks may change between releases.
    ///
    /// ```
    /// let picture = bitply_core::Position::startpos().svg(None).to_string();
    /// assert!(picture.starts_with("<svg "));
    /// ```
    pub fn svg(&self, last_move: Option<Move>) -> impl fmt::Display {
        fmt::from_fn(move |out| draw(out, self, last_move))
    }
}

fn draw(out: &mut impl Write, position: &Position, last_move: Option<Move>) -> fmt::Result {
    let size = 8 * SIDE + 2 * MARGIN;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="{size}" height="{size}" role="img">"#
    )?;
    // A FEN that we wrote has no character that XML treats specially.
    writeln!(out, "<title>{}</title>", position.fen())?;
    writeln!(out, r##"<rect width="{size}" height="{size}" rx="6" fill="#33302c"/>"##)?;
    draw_squares(out, position, last_move)?;
    draw_coordinates(out)?;
    for (piece, square) in Color::ALL.into_iter().flat_map(|color| position.pieces(color)) {
        let (x, y) = corner(square);
        let shape = SHAPES[piece.kind().index()];
        let fill = if piece.color() == Color::White { "#fdfdf8" } else { "#4a4744" };
        writeln!(
            out,
            r##"<path d="{shape}{FOOT}" transform="translate({x} {y})" fill="{fill}" stroke="#141312" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"><title>{piece} on {square}</title></path>"##
        )?;
    }
    writeln!(out, "</svg>")
}

fn draw_squares(out: &mut impl Write, position: &Position, last_move: Option<Move>) -> fmt::Result {
    let used = last_move
        .filter(|mv| !mv.is_null())
        .map_or(Bitboard::EMPTY, |mv| Bitboard::of(mv.from()) | mv.to());
    for square in Square::ALL {
        let fill = match (used.contains(square), Bitboard::DARK.contains(square)) {
            _ if position.is_check() && square == position.king_unchecked(position.turn()) => {
                "#e5625a"
            }
            (false, false) => "#eedcbc",
            (false, true) => "#b58b66",
            (true, false) => "#dfe08a",
            (true, true) => "#b5b24e",
        };
        let (x, y) = corner(square);
        writeln!(out, r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>"#)?;
    }
    Ok(())
}

fn draw_coordinates(out: &mut impl Write) -> fmt::Result {
    writeln!(
        out,
        r##"<g font-family="sans-serif" font-size="12" text-anchor="middle" fill="#e8e2d6">"##
    )?;
    for square in Square::ALL.into_iter().step_by(9) {
        let (x, y) = corner(square);
        writeln!(
            out,
            r#"<text x="{}" y="{}">{}</text>"#,
            x + SIDE / 2,
            MARGIN + 8 * SIDE + 14,
            square.file()
        )?;
        writeln!(
            out,
            r#"<text x="{}" y="{}">{}</text>"#,
            MARGIN / 2,
            y + SIDE / 2 + 4,
            square.rank()
        )?;
    }
    writeln!(out, "</g>")
}
