//! Four lanes.

use std::arch::x86_64::*;

use super::{Lanes, MAX_WIDTH, Vector, intrinsics, operators};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(__m256i);

/// The low four bits of each byte.
pub(super) const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
/// A byte for each number below 16, with its population count.
pub(super) const NIBBLE_COUNTS: [i64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];

/// For each set of lanes, the shuffle of 32-bit halves that brings them to the front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut index = 0;
    while index < 16 * 8 {
        let lanes = index / 8;
        let half = index % 8;
        if lanes >> (half / 2) & 1 != 0 {
            let earlier = (lanes & ((1_usize << (half / 2)) - 1)).count_ones() as usize;
            table[lanes][2 * earlier + half % 2] = half as u32;
        }
        index += 1;
    }
    table
};

operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256, Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64);

impl Avx2 {
    intrinsics! {
        fn all_ones_if_zero(self) -> Self {
            Avx2(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
        }
    }
}

impl Lanes for Avx2 {
    intrinsics! {
        fn splat(value: u64) -> Self {
            Avx2(_mm256_set1_epi64x(value as i64))
        }

        fn shift_left(self, bits: u32) -> Self {
            Avx2(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0))
        }

        fn shift_right(self, bits: u32) -> Self {
            Avx2(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0))
        }

        fn swap_bytes(self) -> Self {
            let order = _mm_set_epi64x(0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607);
            Avx2(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(order)))
        }

        fn times(self, other: Self) -> Self {
            Avx2(_mm256_mul_epu32(self.0, other.0))
        }

        fn if_any(self, test: Self) -> Self {
            self & !test.all_ones_if_zero()
        }

        fn if_none(self, test: Self) -> Self {
            self & test.all_ones_if_zero()
        }

        // A count in each byte, looked up by nibble.
        fn tally(self) -> Self {
            let counts = _mm_set_epi64x(NIBBLE_COUNTS[1], NIBBLE_COUNTS[0]);
            let counts = _mm256_broadcastsi128_si256(counts);
            Avx2(_mm256_shuffle_epi8(counts, self.masked(NIBBLES).0))
                + Avx2(_mm256_shuffle_epi8(counts, self.shift_right(4).masked(NIBBLES).0))
        }

        fn total(self) -> Self {
            Avx2(_mm256_sad_epu8(self.0, _mm256_setzero_si256()))
        }
    }
}

impl Vector for Avx2 {
    const WIDTH: usize = 4;
    const HAS_LONG_CODE: bool = true;

    intrinsics! {
        fn load(source: &[u64; MAX_WIDTH]) -> Self {
            Avx2(_mm256_loadu_si256(source.as_ptr().cast()))
        }

        fn store(self, target: &mut [u64; MAX_WIDTH]) {
            _mm256_storeu_si256(target.as_mut_ptr().cast(), self.0)
        }

        fn store_packed(self, lanes: u32, target: &mut [u64; MAX_WIDTH]) {
            let packing = _mm256_loadu_si256(PACKINGS[lanes as usize & 15].as_ptr().cast());
            Avx2(_mm256_permutevar8x32_epi32(self.0, packing)).store(target)
        }

        fn times_low_halves(self, other: Self) -> Self {
            self.times(other)
        }

        fn nonzero(self) -> u32 {
            _mm256_movemask_pd(_mm256_castsi256_pd(self.all_ones_if_zero().0)) as u32 ^ 15
        }
    }
}
