use core::fmt::{self, Write};

use arrayvec::ArrayString;

use super::{
    letters::{Letters, in_order},
    read::outermost_rook,
    variant_fields::write_pockets,
};
use crate::{
    Bitboard, CastlingSide, Color, PieceKind, PieceSet, Position, Setup, Square, Standard, Variant,
};

/// No FEN that we write is longer. In Crazyhouse the board and the pockets take up to 135 characters,
/// the next three fields 11, and the clocks 21.
pub const LONGEST_FEN: usize = 167;

/// A position's FEN, to be displayed. See [`Position::fen`].
pub struct Fen<'a, S = Standard> {
    position: &'a Position<S>,
    skipped_square: bool,
    castling_files: bool,
}

impl<S: PieceSet> Position<S> {
    /// The position as X-FEN, with an en passant square only where the capture is legal.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let mut position = Position::startpos();
    /// position.make(position.parse_move("e4")?);
    /// assert!(position.fen().to_string().ends_with("b KQkq - 0 1"));
    /// assert!(position.fen().with_skipped_square().to_string().ends_with("b KQkq e3 0 1"));
    /// # Ok::<(), bitply_core::MoveError>(())
    /// ```
    pub fn fen(&self) -> Fen<'_, S> {
        Fen { position: self, skipped_square: false, castling_files: false }
    }
}

impl<S: PieceSet> Fen<'_, S> {
    /// Writes the en passant square after any double push, as the PGN standard does.
    #[must_use]
    pub fn with_skipped_square(self) -> Self {
        Fen { skipped_square: true, ..self }
    }

    /// Writes every castling right as its rook's file, as Shredder does. Read back, such a FEN is
    /// Chess960.
    #[must_use]
    pub fn with_castling_files(self) -> Self {
        Fen { castling_files: true, ..self }
    }

    fn castling_letter(&self, color: Color, side: CastlingSide) -> Option<char> {
        let position = self.position;
        let rook = position.castling_rook(color, side)?;
        let rooks = position.by_piece(PieceKind::ROOK.of(color));
        let letter = match side {
            _ if self.castling_files => rook.file(),
            _ if side.outermost(position.king_unchecked(color), rooks) != Some(rook) => rook.file(),
            CastlingSide::KingSide => 'k',
            CastlingSide::QueenSide => 'q',
        };
        Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
    }
}

impl<S: PieceSet> fmt::Display for Fen<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position;
        let pieces = in_order(position.occupied(), |square| position.piece_at(square));
        let mut text = Letters::of_board(pieces, position.promoted());
        if position.variant() == Variant::Crazyhouse {
            write_pockets(&mut text, |piece| position.in_pocket(piece))?;
        }
        text.write_str(turn_field(position.turn()))?;
        if position.castling_rooks().is_empty() {
            text.push(b'-');
        }
        for color in Color::ALL {
            let letters = CastlingSide::ALL.map(|side| self.castling_letter(color, side));
            letters.into_iter().flatten().for_each(|letter| text.push(letter as u8));
        }
        match if self.skipped_square { position.skipped_square() } else { position.en_passant() } {
            Some(square) => write!(text, " {square}")?,
            None => text.write_str(" -")?,
        }
        if let [Some(white), Some(black)] = Color::ALL.map(|color| position.checks_left(color)) {
            write!(text, " {white}+{black}")?;
        }
        for number in [position.halfmove_clock(), position.fullmove_number()] {
            text.push(b' ');
            text.push_number(number);
        }
        f.pad(text.as_str())
    }
}

impl<S: PieceSet> fmt::Debug for Fen<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Setup {
    /// The setup as X-FEN, whether or not it can be played. A castling right off the back ranks
    /// cannot be written, and is left out.
    pub fn fen(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let is_crazyhouse = self.variant() == Variant::Crazyhouse;
            let promoted = if is_crazyhouse { self.promoted() } else { Bitboard::EMPTY };
            let pieces = in_order(Bitboard::FULL, |square| self.piece_at(square));
            f.write_str(Letters::of_board(pieces, promoted).as_str())?;
            if is_crazyhouse {
                write_pockets(f, |piece| self.in_pocket(piece))?;
            }
            f.write_str(turn_field(self.turn()))?;
            let mut letters = ArrayString::<16>::new();
            for color in Color::ALL {
                let squares = (0..8).rev().map(|column| Square::at(color.row(0), column));
                for rook in squares.filter(|&square| self.castling_rooks().contains(square)) {
                    let letter = match CastlingSide::ALL
                        .map(|side| outermost_rook(self, color, side) == rook)
                    {
                        [true, _] => 'k',
                        [_, true] => 'q',
                        _ => rook.file(),
                    };
                    letters.push(if color == Color::White {
                        letter.to_ascii_uppercase()
                    } else {
                        letter
                    });
                }
            }
            f.write_str(if letters.is_empty() { "-" } else { &letters })?;
            match self.skipped_square() {
                Some(square) => write!(f, " {square}")?,
                None => f.write_str(" -")?,
            }
            if self.variant() == Variant::ThreeCheck {
                write!(
                    f,
                    " {}+{}",
                    self.checks_left(Color::White),
                    self.checks_left(Color::Black)
                )?;
            }
            write!(f, " {} {}", self.halfmove_clock(), self.fullmove_number())
        })
    }
}

fn turn_field(turn: Color) -> &'static str {
    if turn == Color::White { " w " } else { " b " }
}
