//! Filling a list with AVX-512, which writes up to sixteen moves in each store.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use super::{
    MoveSet, Sink, ThreatSource, legal,
    list::{SET_ROOM, Writer},
    set::PARALLEL,
};
use crate::{Color, Move, MoveList, PieceKind, PieceSet, Position, attacks};

#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vbmi,avx512vbmi2")]
pub(super) fn fill<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: impl ThreatSource,
    list: &mut MoveList,
) {
    legal::generate_by_color::<S, MODE>(position, threats, &mut WideWriter(list.writer()));
}

/// One vector holds this many moves.
const MOVES_IN_STORE: usize = 16;

// A set of one piece is written with one store, unchecked. The generator hands over a queen as a
// bishop and as a rook, and a pinned one's moves lie on one line, which is fewer. So no such set is
// larger than what a knight, a bishop, a rook or a king attacks on an empty board.
const _: () = {
    assert!(
        MOVES_IN_STORE * size_of::<Move>() == size_of::<__m512i>() && MOVES_IN_STORE <= SET_ROOM
    );
    let kinds = [PieceKind::KNIGHT, PieceKind::BISHOP, PieceKind::ROOK, PieceKind::KING];
    let mut kind = 0;
    while kind < kinds.len() {
        let targets = attacks::on_empty_board(kinds[kind], Color::White);
        let mut square = 0;
        while square < 64 {
            assert!(targets[square].len() <= MOVES_IN_STORE);
            square += 1;
        }
        kind += 1;
    }
};

/// Built only by [`fill`], so holding one proves that the CPU has the features.
struct WideWriter<'a>(Writer<'a>);

const SQUARE_NUMBERS: __m512i = {
    // SAFETY: squares are bytes, and any 64 bytes are a vector.
    unsafe { transmute(crate::Square::ALL) }
};

impl Sink for WideWriter<'_> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        // Only pawns, and more than sixteen of them, have a set too big for one vector.
        if set.stride == PARALLEL && set.len() > MOVES_IN_STORE {
            core::hint::cold_path();
            return self.0.add_set(set);
        }
        debug_assert!(set.len() <= MOVES_IN_STORE);
        // SAFETY: the CPU has the features. The store fills `MOVES_IN_STORE` of the room's slots, and
        // by the assertion above no more are claimed.
        unsafe {
            _mm512_storeu_si512(self.0.room().as_mut_ptr().cast(), sixteen_moves(set));
            self.0.advance(set.len());
        }
    }

    #[inline(always)]
    fn add_move(&mut self, mv: Move) {
        self.0.add_move(mv);
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2")]
fn sixteen_moves(set: MoveSet<'_>) -> __m512i {
    const EACH_MOVE: __mmask64 = 0x1111_1111_1111_1111;
    // SAFETY: any 64 bytes are a vector.
    let (mailbox, spread) = unsafe {
        let spread: [u32; 16] = core::array::from_fn(|lane| lane as u32 * 0x0101_0101);
        (transmute::<[u8; 64], __m512i>(*set.mailbox), transmute::<[u32; 16], __m512i>(spread))
    };
    // The target goes into its own byte, the captured piece's, and for pawns the origin's.
    let bytes = if set.stride == PARALLEL { 0b111 } else { 0b011 };
    // On Zen the zeroing form waits for its destination register, which chains each set to the one before.
    let targets = _mm512_mask_compress_epi8(SQUARE_NUMBERS, set.targets.bits(), SQUARE_NUMBERS);
    let targets = _mm512_maskz_permutexvar_epi8(EACH_MOVE * bytes, spread, targets);
    let with_captures = _mm512_mask_permutexvar_epi8(targets, EACH_MOVE << 1, targets, mailbox);
    _mm512_add_epi32(with_captures, _mm512_set1_epi32(set.base as i32))
}
