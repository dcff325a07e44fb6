//! Each square that a piece could reach on an empty board has a lane, and a table packs the legal
//! ones together. So no branch depends on the number of moves.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use crate::{
    Bitboard, Color, Move, MoveList, PieceKind, attacks,
    movegen::{MoveSet, Shape, Sink, list::Writer, set::PARALLEL},
};

/// A byte that a shuffle turns into zero.
const NOTHING: u8 = 0x80;

/// For each square, the squares that a piece attacks from it on an empty board, in order.
const fn reach(kind: PieceKind) -> [[u8; 16]; 64] {
    let attacks = attacks::on_empty_board(kind, Color::White);
    let mut table = [[NOTHING; 16]; 64];
    let mut from = 0;
    while from < 64 {
        let mut targets = attacks[from];
        let mut lane = 0;
        while let Some(to) = targets.first() {
            table[from][lane] = to as u8;
            targets = targets.without_first();
            lane += 1;
        }
        from += 1;
    }
    table
}

static KING: [[u8; 16]; 64] = reach(PieceKind::KING);
static KNIGHT: [[u8; 16]; 64] = reach(PieceKind::KNIGHT);
static BISHOP: [[u8; 16]; 64] = reach(PieceKind::BISHOP);
static ROOK: [[u8; 16]; 64] = reach(PieceKind::ROOK);

/// For each choice of eight 16-bit lanes, the shuffle that packs them together.
static PACK: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let chosen = index / 8;
        let lane = index % 8;
        let place = (chosen & ((1 << lane) - 1) as usize).count_ones();
        table[chosen][place as usize] = 0x0100 + 0x0202 * lane as u16;
        index += 1;
    }
    table
};

/// For each set of one rank's squares, their columns, as both origin and target of a move.
static COLUMNS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (set, place) = (index / 8, index % 8);
        table[set][place] = PARALLEL * (PACK[set][place] as u8 / 2) as u32;
        index += 1;
    }
    table
};

/// Holding one proves that the CPU has the features.
pub(super) struct PackingWriter<'a>(Writer<'a>);

impl PackingWriter<'_> {
    #[inline]
    #[target_feature(enable = "popcnt,avx2")]
    pub(super) fn new(list: &mut MoveList) -> PackingWriter<'_> {
        PackingWriter(list.writer())
    }

    /// Adds the `chosen` ones of eight moves, given as the low halves of their bits.
    #[inline]
    #[target_feature(enable = "popcnt,avx2")]
    fn add_chosen(&mut self, halves: __m128i, chosen: u8, set: MoveSet<'_>) {
        // SAFETY: any 16 bytes are a vector.
        let pack = unsafe { transmute::<[u16; 8], __m128i>(PACK[chosen as usize]) };
        let moves = _mm256_cvtepu16_epi32(_mm_shuffle_epi8(halves, pack));
        let moves = _mm256_add_epi32(moves, _mm256_set1_epi32(set.base as i32));
        // SAFETY: the store fills 8 of the room's slots, and no more are claimed.
        unsafe {
            _mm256_storeu_si256(self.0.room().as_mut_ptr().cast(), moves);
            self.0.advance(chosen.count_ones() as usize);
        }
    }

    #[inline]
    #[target_feature(enable = "popcnt,avx2")]
    fn add_piece<const LANES: usize>(&mut self, reach: &[[u8; 16]; 64], set: MoveSet<'_>) {
        let from = Move::from_bits(set.base).from();
        // SAFETY: any 16 bytes are a vector.
        let squares = unsafe { transmute::<[u8; 16], __m128i>(reach[from.index()]) };
        let chosen = lanes_in(set.targets, squares);
        let captured = look_up(set.mailbox, squares);
        self.add_chosen(_mm_unpacklo_epi8(squares, captured), chosen as u8, set);
        if LANES > 8 {
            self.add_chosen(_mm_unpackhi_epi8(squares, captured), (chosen >> 8) as u8, set);
        }
    }

    /// Adds the pawn pushes that end on some ranks.
    #[inline]
    #[target_feature(enable = "popcnt,avx2")]
    fn add_pushes<const RANKS: usize>(&mut self, first_row: u8, set: MoveSet<'_>) {
        let room = self.0.room();
        let mut count = 0;
        for row in (first_row..).take(RANKS) {
            let targets = (set.targets.bits() >> (8 * row)) as u8;
            let base = set.base.wrapping_add(PARALLEL * 8 * u32::from(row));
            // SAFETY: any 32 bytes are a vector, and each rank's store fills 8 slots, with or without moves.
            unsafe {
                let columns = transmute::<[u32; 8], __m256i>(COLUMNS[targets as usize]);
                let moves = _mm256_add_epi32(columns, _mm256_set1_epi32(base as i32));
                _mm256_storeu_si256(room[count..count + 8].as_mut_ptr().cast(), moves);
            }
            count += targets.count_ones() as usize;
        }
        // SAFETY: the stores wrote `count` slots.
        unsafe { self.0.advance(count) };
    }

    /// Always writes `USUAL` slots, so that only a larger set costs a mispredicted branch.
    #[inline(always)]
    fn add_captures(&mut self, mut set: MoveSet<'_>) {
        const USUAL: usize = 2;
        let count = set.len().min(USUAL);
        for slot in &mut self.0.room()[..USUAL] {
            slot.write(set.move_to(set.targets.first_or_a1()));
            set.targets = set.targets.without_first();
        }
        // SAFETY: the loop wrote at least `count` slots.
        unsafe { self.0.advance(count) };
        self.0.add_set(set);
    }
}

/// A bit for each lane whose square is in the set.
#[inline]
#[target_feature(enable = "avx2")]
fn lanes_in(set: Bitboard, squares: __m128i) -> i32 {
    let rows = _mm_and_si128(_mm_srli_epi16::<3>(squares), _mm_set1_epi8(7));
    let ranks = _mm_shuffle_epi8(_mm_cvtsi64_si128(set.bits() as i64), rows);
    let bits = _mm_shuffle_epi8(_mm_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), squares);
    !_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_and_si128(ranks, bits), _mm_setzero_si128()))
}

/// The piece on each square. A shuffle reaches only 16 bytes, so bits 4 and 5 choose among four.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(mailbox: &[u8; 64], squares: __m128i) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    let quarters = unsafe { transmute::<[u8; 64], [__m128i; 4]>(*mailbox) };
    let quarter = |index: usize| _mm_shuffle_epi8(quarters[index], squares);
    let bit_4 = _mm_slli_epi16::<3>(squares);
    let bit_5 = _mm_slli_epi16::<2>(squares);
    let half = |first| _mm_blendv_epi8(quarter(first), quarter(first + 1), bit_4);
    _mm_blendv_epi8(half(0), half(2), bit_5)
}

impl Sink for PackingWriter<'_> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        self.0.add_set(set);
    }

    #[inline(always)]
    fn add_shaped(&mut self, shape: Shape, set: MoveSet<'_>) {
        // SAFETY: the CPU has the features.
        unsafe {
            match shape {
                Shape::King => self.add_piece::<8>(&KING, set),
                Shape::Knight => self.add_piece::<8>(&KNIGHT, set),
                Shape::Bishop => self.add_piece::<16>(&BISHOP, set),
                Shape::Rook => self.add_piece::<16>(&ROOK, set),
                Shape::DoublePushes => self.add_pushes::<1>(set.targets.first_or_a1().row(), set),
                Shape::Pushes => self.add_pushes::<6>(1, set),
                Shape::Captures => self.add_captures(set),
            }
        }
    }
}
