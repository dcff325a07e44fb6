//! The text of a FEN, built byte by byte.

use core::fmt::{self, Write};

use crate::{Bitboard, Color, Piece, Square};

/// ASCII text that is no longer than a FEN.
pub(super) struct Letters {
    bytes: [u8; 256],
    len: u8,
}

impl Letters {
    #[inline(always)]
    pub(super) fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    /// With no branch, since the gaps between pieces cannot be predicted.
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, byte: u8) {
        self.bytes[usize::from(self.len)] = byte;
        self.len += u8::from(is_wanted);
    }

    pub(super) fn push_number(&mut self, number: u32) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push(b'0' + (number % 10) as u8);
    }

    /// The first field of a FEN, without the pockets.
    #[inline(always)]
    pub(super) fn of_board(
        pieces: impl Iterator<Item = (Square, Piece)>,
        promoted: Bitboard,
    ) -> Letters {
        let mut text = Letters { bytes: [0; 256], len: 0 };
        let (mut row, mut column) = (7, 0);
        let end_rank = |text: &mut Letters, column: u8| text.push_if(column < 8, b'8' - column);
        for (square, piece) in pieces {
            while row > square.row() {
                end_rank(&mut text, column);
                text.push(b'/');
                (row, column) = (row - 1, 0);
            }
            text.push_if(column < square.column(), b'0' + square.column() - column);
            text.push(piece.letter() as u8);
            text.push_if(promoted.contains(square), b'~');
            column = square.column() + 1;
        }
        end_rank(&mut text, column);
        (0..row).for_each(|_| b"/8".iter().for_each(|&byte| text.push(byte)));
        text
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

impl Write for Letters {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.push(byte));
        Ok(())
    }
}

/// The pieces on some squares, in the order of a FEN.
#[inline(always)]
pub(super) fn in_order(
    squares: Bitboard,
    piece_at: impl Fn(Square) -> Option<Piece>,
) -> impl Iterator<Item = (Square, Piece)> {
    let flipped = Bitboard::from_bits(squares.bits().swap_bytes()).into_iter();
    flipped
        .map(|square| square.relative_to(Color::Black))
        .filter_map(move |square| Some((square, piece_at(square)?)))
}
