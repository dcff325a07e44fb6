//! Bishop look-ups for 64-bit machines, by magic bitboards. The table has 41 KiB.
//!
//! A rook's table would have 800 KiB, and costs more in cache misses than it saves. PEXT would serve
//! only code that is compiled for BMI2, and is slow on Zen 1 and 2.

#![allow(unsafe_code)]

use super::lines::both_ways;
use crate::{Bitboard, Square};

const SLOTS: usize = 5248;
/// Nothing lies behind the edge of the board, so a piece there never blocks.
const INNER: u64 = 0x007e_7e7e_7e7e_7e00;

/// The squares that a bishop attacks.
#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let slot = MAGICS[from.index()].slot(occupied.bits());
    // SAFETY: the shift leaves a slot within the square's own part of the table.
    Bitboard::from_bits(unsafe { *ATTACKS.get_unchecked(slot) })
}

#[derive(Clone, Copy)]
struct Magic {
    blockers: u64,
    factor: u64,
    shift: u32,
    /// The square's first slot in [`ATTACKS`].
    start: usize,
}

impl Magic {
    #[inline(always)]
    const fn slot(&self, occupied: u64) -> usize {
        self.start + ((occupied & self.blockers).wrapping_mul(self.factor) >> self.shift) as usize
    }
}

const fn by_rays(square: usize, occupied: u64) -> u64 {
    both_ways(Square::ALL[square], (1, 1), occupied)
        | both_ways(Square::ALL[square], (1, -1), occupied)
}

static MAGICS: [Magic; 64] = {
    let mut table = [Magic { blockers: 0, factor: 0, shift: 0, start: 0 }; 64];
    let mut start = 0;
    let mut square = 0;
    while square < 64 {
        let blockers = by_rays(square, 0) & INNER;
        table[square] =
            Magic { blockers, factor: FACTORS[square], shift: blockers.count_zeros(), start };
        start += 1 << blockers.count_ones();
        square += 1;
    }
    assert!(start == SLOTS);
    table
};

static ATTACKS: [u64; SLOTS] = {
    let mut table = [0; SLOTS];
    let mut square = 0;
    while square < 64 {
        let magic = &MAGICS[square];
        let mut occupied = magic.blockers;
        loop {
            table[magic.slot(occupied)] = by_rays(square, occupied);
            if occupied == 0 {
                break;
            }
            occupied = (occupied - 1) & magic.blockers;
        }
        square += 1;
    }
    table
};

/// Found by trying sparse random numbers, until no two occupancies with different attacks shared a slot.
#[rustfmt::skip]
const FACTORS: [u64; 64] = [
    0x09100248004c0042, 0x001007980081898c, 0x0084a90202020508, 0x0004250200810080,
    0x0801104000000000, 0x8002081a0a000008, 0x0014108808880300, 0x0008404404a84040,
    0x0010042082040900, 0x0000080244040021, 0x2400040802004a20, 0x8000844040808008,
    0x0804440421010106, 0x1001010c20c40220, 0x2000820201200900, 0x0101004110882001,
    0xa244209021020408, 0x0020c08401041104, 0x3802000102020203, 0x0208280404001000,
    0x0006000c01610004, 0x0010814108200204, 0x1801000048025040, 0x8220210200840443,
    0x00200400a1442442, 0x2004042422084800, 0x0804100039050020, 0x0610040280401020,
    0x30010010b1004010, 0x085c820009012280, 0x0002208004040100, 0x880a104040940088,
    0x0208082602401490, 0x0000889880200200, 0x0004403000d80048, 0x0000200500080090,
    0x0040010200830184, 0x0010110200011049, 0x0048280040888200, 0x4501010100020054,
    0x0018040220880800, 0x1040809048803000, 0x0042008020808408, 0x2419244010410200,
    0x0002840082001020, 0x8011100509104200, 0x1b20012102000100, 0x04028c8202002082,
    0x5102010108404902, 0x8020410498200008, 0x069c210041108400, 0x28000e0084040120,
    0x0002084004884028, 0x08008420040102d5, 0x4c04044408220000, 0x0102840840810100,
    0x2002018608210400, 0x00041c404c442004, 0x805000808c0a9820, 0x0400100082104410,
    0x0208800010020880, 0x018400050408a200, 0x0240421021012100, 0x1021418404608600,
];
