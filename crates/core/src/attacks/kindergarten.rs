//! Slider look-ups by kindergarten bitboards. A multiplication gathers one line's occupancy into six
//! bits, which index a table of 4 KiB. That stays in the first-level cache, and needs no special instruction.

use super::lines::{LINES, both_ways};
use crate::{Bitboard, Square};

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// Stacks the ranks on the top one, dropping the a-file and the h-file, which never block.
const STACK_RANKS: u64 = A_FILE << 1;
/// Turns the a-file's six inner squares into the top six bits.
const GATHER_FILE: u64 = 0x0080_4020_1008_0400;

/// By column and gathered occupancy: the columns attacked, repeated on every rank.
static ACROSS: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let column = index / 64;
        let inner = index % 64;
        table[column][inner] = both_ways(Square::ALL[column], (0, 1), (inner as u64) << 1) * A_FILE;
        index += 1;
    }
    table
};

/// By row and gathered occupancy: the squares attacked on the a-file.
static ALONG: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let row = index / 64;
        let inner = (index % 64) as u64;
        let occupied = (inner.wrapping_mul(0x0000_0008_1020_4081) & A_FILE) << 8;
        table[row][gather_file(occupied)] = both_ways(Square::ALL[row * 8], (1, 0), occupied);
        index += 1;
    }
    table
};

#[inline]
const fn gather_file(occupied: u64) -> usize {
    ((occupied & A_FILE).wrapping_mul(GATHER_FILE) >> 58) as usize
}

#[inline]
fn across(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let inner = (occupied.bits() & line).wrapping_mul(STACK_RANKS) >> 58;
    ACROSS[from.column() as usize][inner as usize] & line
}

/// The squares that a bishop attacks.
#[cfg(any(test, not(target_pointer_width = "64")))]
#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [_, _, diagonal, anti_diagonal] = LINES[from.index()];
    Bitboard::from_bits(across(from, diagonal, occupied) | across(from, anti_diagonal, occupied))
}

/// The squares that a rook attacks.
#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let file = ALONG[from.row() as usize][gather_file(occupied.bits() >> from.column())];
    Bitboard::from_bits(across(from, LINES[from.index()][0], occupied) | file << from.column())
}
