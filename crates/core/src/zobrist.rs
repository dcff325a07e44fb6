//! The numbers behind position keys, from a fixed SplitMix64 sequence.

use crate::{Bitboard, Square};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: a bijection that keeps 0 at 0.
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const fn number(index: usize) -> u64 {
    mix((index as u64 + 1).wrapping_mul(GOLDEN_GAMMA))
}

/// By piece code and square. The numbers of code 0, no piece, serve other ends.
static PIECES: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut index = 64;
    while index < 64 * 64 {
        table[index / 64][index % 64] = number(index);
        index += 1;
    }
    table
};

pub(crate) const BLACK_TO_MOVE: u64 = number(8);

#[inline]
pub(crate) fn piece(code: u8, square: Square) -> u64 {
    PIECES[code as usize & 63][square.index()]
}

#[inline]
pub(crate) fn en_passant(square: Square) -> u64 {
    number(square.column() as usize)
}

#[inline]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    mix(rooks.bits())
}
