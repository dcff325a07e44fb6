//! The threats, four directions at a time.

use core::arch::x86_64::*;

use crate::{Bitboard, PieceKind, PieceSet, Position, Square, movegen::Threats};

#[inline]
#[target_feature(enable = "avx2")]
fn splat(squares: Bitboard) -> __m256i {
    _mm256_set1_epi64x(squares.bits() as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(lanes: __m256i) -> Bitboard {
    let half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    Bitboard::from_bits(_mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64)
}

/// A Kogge-Stone fill along the rank, the file and both diagonals, towards h8 or away from it.
#[inline]
#[target_feature(enable = "avx2")]
fn slide<const UP: bool>(mut from: __m256i, empty: Bitboard) -> __m256i {
    let shift = |squares, by| match UP {
        true => _mm256_sllv_epi64(squares, by),
        false => _mm256_srlv_epi64(squares, by),
    };
    let [east, west] = [Square::A1, Square::H1].map(|edge| !Bitboard::file_of(edge).bits() as i64);
    let landing = match UP {
        true => _mm256_setr_epi64x(east, !0, east, west),
        false => _mm256_setr_epi64x(west, !0, west, east),
    };
    let step = _mm256_setr_epi64x(1, 8, 9, 7);
    let mut open = _mm256_and_si256(splat(empty), landing);
    let mut stride = step;
    for _ in 0..3 {
        from = _mm256_or_si256(from, _mm256_and_si256(open, shift(from, stride)));
        open = _mm256_and_si256(open, shift(open, stride));
        stride = _mm256_add_epi64(stride, stride);
    }
    _mm256_and_si256(shift(from, step), landing)
}

/// In each lane, a ray out from the king meets the enemy's rays coming in on a pinned piece.
/// Each caller has its own `COPY`, since the compiler inlines so large a function only if it has one caller.
#[inline]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
pub(super) fn threats<S: PieceSet, const COPY: u8>(position: &Position<S>) -> Threats {
    let us = position.turn();
    let enemies = position.by_color(!us);
    let king = position.by_kind(PieceKind::KING) - enemies;
    let empty = !position.occupied();
    let sliders = _mm256_blend_epi32::<0xf0>(
        splat(position.orthogonal_sliders() & enemies),
        splat(position.diagonal_sliders() & enemies),
    );
    let incoming = [slide::<false>(sliders, empty | king), slide::<true>(sliders, empty | king)];
    let outgoing = [slide::<true>(splat(king), empty), slide::<false>(splat(king), empty)];
    let pins = |side: usize| _mm256_and_si256(incoming[side], outgoing[side]);
    let outside_check_ray = |side: usize| {
        let checkers = _mm256_and_si256(outgoing[side], sliders);
        let is_calm = _mm256_cmpeq_epi64(checkers, _mm256_setzero_si256());
        _mm256_xor_si256(_mm256_or_si256(outgoing[side], is_calm), splat(Bitboard::FULL))
    };

    Threats {
        danger: position.leaper_attacks(!us) | union(_mm256_or_si256(incoming[0], incoming[1])),
        pinned: union(_mm256_or_si256(pins(0), pins(1))),
        check_mask: Threats::leapers_check_mask(position, us)
            - union(_mm256_or_si256(outside_check_ray(0), outside_check_ray(1))),
    }
}
