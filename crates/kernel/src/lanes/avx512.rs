//! Eight lanes.

use std::arch::x86_64::*;

use super::{
    Lanes, MAX_WIDTH, Vector,
    avx2::{NIBBLE_COUNTS, NIBBLES},
    intrinsics, operators,
};

/// Skylake and Cascade Lake have no vector population count, and use a table in its place.
#[derive(Clone, Copy)]
pub(crate) struct Avx512<const HAS_POPCOUNT: bool>(__m512i);

operators!(Avx512<HAS_POPCOUNT>: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512, Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64);

impl<const HAS_POPCOUNT: bool> Lanes for Avx512<HAS_POPCOUNT> {
    intrinsics! {
        fn splat(value: u64) -> Self {
            Avx512(_mm512_set1_epi64(value as i64))
        }

        fn shift_left(self, bits: u32) -> Self {
            Avx512(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0))
        }

        fn shift_right(self, bits: u32) -> Self {
            Avx512(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0))
        }

        fn swap_bytes(self) -> Self {
            let order = _mm_set_epi64x(0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607);
            Avx512(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(order)))
        }

        fn times(self, other: Self) -> Self {
            Avx512(_mm512_mul_epu32(self.0, other.0))
        }

        fn if_any(self, test: Self) -> Self {
            Avx512(_mm512_maskz_mov_epi64(_mm512_test_epi64_mask(test.0, test.0), self.0))
        }

        fn if_none(self, test: Self) -> Self {
            Avx512(_mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0))
        }

        fn tally(self) -> Self {
            if HAS_POPCOUNT {
                return Avx512(_mm512_popcnt_epi64(self.0));
            }
            let counts = _mm512_broadcast_i32x4(_mm_set_epi64x(NIBBLE_COUNTS[1], NIBBLE_COUNTS[0]));
            Self(_mm512_shuffle_epi8(counts, self.masked(NIBBLES).0))
                + Self(_mm512_shuffle_epi8(counts, self.shift_right(4).masked(NIBBLES).0))
        }

        fn total(self) -> Self {
            if HAS_POPCOUNT { self } else { Avx512(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) }
        }
    }
}

impl<const HAS_POPCOUNT: bool> Vector for Avx512<HAS_POPCOUNT> {
    const WIDTH: usize = 8;

    intrinsics! {
        fn load(source: &[u64; MAX_WIDTH]) -> Self {
            Avx512(_mm512_loadu_si512(source.as_ptr().cast()))
        }

        fn store(self, target: &mut [u64; MAX_WIDTH]) {
            _mm512_storeu_si512(target.as_mut_ptr().cast(), self.0)
        }

        // Not the compressing store, which Zen 4 runs in microcode.
        fn store_packed(self, lanes: u32, target: &mut [u64; MAX_WIDTH]) {
            Self(_mm512_mask_compress_epi64(self.0, lanes as u8, self.0)).store(target)
        }

        fn times_low_halves(self, other: Self) -> Self {
            self.times(other)
        }

        fn nonzero(self) -> u32 {
            _mm512_test_epi64_mask(self.0, self.0).into()
        }
    }
}
