//! The numbers behind position keys, from a fixed SplitMix64 sequence.

use crate::{Bitboard, PieceSet, Square};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: a bijection that keeps 0 at 0.
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub(crate) const fn number(index: usize) -> u64 {
    mix((index as u64 + 1).wrapping_mul(GOLDEN_GAMMA))
}

/// By piece code and square. The numbers of code 0, no piece, serve other ends.
const fn piece_numbers<const CODES: usize>() -> [[u64; 64]; CODES] {
    let mut table = [[0; 64]; CODES];
    let mut index = 64;
    while index < CODES * 64 {
        table[index / 64][index % 64] = number(index);
        index += 1;
    }
    table
}

/// A program with only the standard pieces links only the first, which is a quarter of the size.
static STANDARD_PIECES: [[u64; 64]; 16] = piece_numbers();
static ALL_PIECES: [[u64; 64]; 64] = piece_numbers();

pub(crate) const BLACK_TO_MOVE: u64 = number(8);

#[inline]
pub(crate) fn piece<S: PieceSet>(code: u8, square: Square) -> u64 {
    match S::EXTRA {
        [] => STANDARD_PIECES[code as usize & 15][square.index()],
        _ => ALL_PIECES[code as usize & 63][square.index()],
    }
}

#[inline]
pub(crate) fn en_passant(square: Square) -> u64 {
    number(square.column() as usize)
}

#[inline]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    mix(rooks.bits())
}
