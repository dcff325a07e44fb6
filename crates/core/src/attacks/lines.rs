//! The ranks, files and diagonals through squares.

use super::ray;
use crate::{Bitboard, Square};

pub(super) const fn both_ways(from: Square, step: (i8, i8), occupied: u64) -> u64 {
    let occupied = Bitboard::from_bits(occupied);
    ray(from, step, occupied).bits() | ray(from, (-step.0, -step.1), occupied).bits()
}

/// The rank, file, diagonal and anti-diagonal through each square, without the square.
pub(super) static LINES: [[u64; 4]; 64] = {
    let mut table = [[0; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let step = [(0, 1), (1, 0), (1, 1), (1, -1)][index % 4];
        table[index / 4][index % 4] = both_ways(Square::ALL[index / 4], step, 0);
        index += 1;
    }
    table
};

/// For each pair of squares, which of the first one's [`LINES`] has the second. 4 is none.
static AXIS: [[u8; 64]; 64] = {
    let mut table = [[4; 64]; 64];
    let mut index = 0;
    while index < 64 * 64 * 4 {
        let a = index / 256;
        let b = index / 4 % 64;
        let axis = index % 4;
        if LINES[a][axis] >> b & 1 != 0 {
            table[a][b] = axis as u8;
        }
        index += 1;
    }
    table
};

/// The whole rank, file or diagonal through two different squares, or else the empty set.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    match LINES[a.index()].get(AXIS[a.index()][b.index()] as usize) {
        Some(&line) => Bitboard::from_bits(line) | a,
        None => Bitboard::EMPTY,
    }
}

/// The squares strictly between two on one rank, file or diagonal, or else the empty set.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    let span = (!0_u64 << a.index()) ^ (!0_u64 << b.index());
    (line(a, b) & Bitboard::from_bits(span)) - a - b
}
