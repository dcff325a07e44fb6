//! Filling a list with AVX-512: all eight directions of the threats at once, and up to sixteen
//! moves for each store.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use super::{
    MoveSet, Sink, Threats, legal,
    list::{SET_ROOM, Writer},
    set::PARALLEL,
};
use crate::{Bitboard, Color, Move, MoveList, PieceKind, PieceSet, Position, attacks};

#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vbmi,avx512vbmi2")]
pub(super) fn fill<S: PieceSet, const MODE: u8>(position: &Position<S>, list: &mut MoveList) {
    legal::generate::<S, MODE>(position, threats(position), &mut WideWriter(list.writer()));
}

/// One step in each lane, as a rotation and the squares that it can land on.
#[derive(Clone, Copy)]
struct Steps {
    rotation: __m512i,
    landing: __m512i,
}

impl Steps {
    const fn new(steps: [(i8, i8); 8], sign: i8) -> Steps {
        let mut rotation = [0_u64; 8];
        let mut landing = [0_u64; 8];
        let mut index = 0;
        while index < 8 * 64 {
            let lane = index / 64;
            let square = crate::Square::ALL[index % 64];
            let rows = steps[lane].0 * sign;
            let columns = steps[lane].1 * sign;
            rotation[lane] = (rows * 8 + columns) as u64;
            if let Some(to) = square.offset(rows, columns) {
                landing[lane] |= Bitboard::of(to).bits();
            }
            index += 1;
        }
        // SAFETY: both sides are 128 bytes of plain integers.
        let [rotation, landing] =
            unsafe { transmute::<[[u64; 8]; 2], [__m512i; 2]>([rotation, landing]) };
        Steps { rotation, landing }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn once(self, from: __m512i) -> __m512i {
        _mm512_and_si512(_mm512_rolv_epi64(from, self.rotation), self.landing)
    }

    /// A Kogge-Stone fill: the squares that `from` reaches through `empty`, and the blockers.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn slide(self, mut from: __m512i, empty: Bitboard) -> __m512i {
        let mut open = _mm512_and_si512(splat(empty), self.landing);
        let mut rotation = self.rotation;
        for _ in 0..3 {
            from = _mm512_or_si512(from, _mm512_and_si512(open, _mm512_rolv_epi64(from, rotation)));
            open = _mm512_and_si512(open, _mm512_rolv_epi64(open, rotation));
            rotation = _mm512_add_epi64(rotation, rotation);
        }
        self.once(from)
    }
}

const RAYS: [(i8, i8); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const DIAGONAL_LANES: __mmask8 = 0xf0;
const OUTWARD: Steps = Steps::new(RAYS, 1);
const INWARD: Steps = Steps::new(RAYS, -1);
const JUMPS: Steps =
    Steps::new([(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)], 1);

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(squares: Bitboard) -> __m512i {
    _mm512_set1_epi64(squares.bits() as i64)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn union(lanes: __m512i) -> Bitboard {
    Bitboard::from_bits(_mm512_reduce_or_epi64(lanes) as u64)
}

/// In each lane, a ray out from the king meets the enemy's rays coming in on a pinned piece.
#[inline]
#[target_feature(enable = "avx512f")]
fn threats<S: PieceSet>(position: &Position<S>) -> Threats {
    let enemies = position.by_color(!position.turn());
    let king = position.by_kind(PieceKind::KING) - enemies;
    let empty = !position.occupied();
    let sliders = _mm512_mask_blend_epi64(
        DIAGONAL_LANES,
        splat(position.orthogonal_sliders() & enemies),
        splat(position.diagonal_sliders() & enemies),
    );
    let incoming = INWARD.slide(sliders, empty | king);
    let outgoing = OUTWARD.slide(splat(king), empty);
    let jumps = JUMPS.once(splat(position.by_kind(PieceKind::KNIGHT) & enemies));

    let mut threats = Threats::of_pawns_and_king(position);
    threats.danger |= union(_mm512_or_si512(incoming, jumps));
    threats.pinned = union(_mm512_and_si512(incoming, outgoing));
    let checks = _mm512_test_epi64_mask(outgoing, sliders);
    if checks != 0 {
        threats.check_mask &=
            Bitboard::from_bits(_mm512_mask_reduce_and_epi64(checks, outgoing) as u64);
    }
    threats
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
    let targets = _mm512_maskz_compress_epi8(set.targets.bits(), SQUARE_NUMBERS);
    let targets = _mm512_maskz_permutexvar_epi8(EACH_MOVE * bytes, spread, targets);
    let with_captures = _mm512_mask_permutexvar_epi8(targets, EACH_MOVE << 1, targets, mailbox);
    _mm512_add_epi32(with_captures, _mm512_set1_epi32(set.base as i32))
}
