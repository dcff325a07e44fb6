//! Two lanes, in WebAssembly. Node 20 and current browsers all have its 128-bit vectors.

use std::arch::wasm32::*;

use super::{Lanes, MAX_WIDTH, Vector, intrinsics, operators};

#[derive(Clone, Copy)]
pub(crate) struct Simd128(v128);

operators!(Simd128: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor,
    Add add u64x2_add, Sub sub u64x2_sub);

impl Lanes for Simd128 {
    intrinsics! {
        fn splat(value: u64) -> Self {
            Simd128(u64x2(value, value))
        }

        fn shift_left(self, bits: u32) -> Self {
            Simd128(u64x2_shl(self.0, bits))
        }

        fn shift_right(self, bits: u32) -> Self {
            Simd128(u64x2_shr(self.0, bits))
        }

        fn swap_bytes(self) -> Self {
            Simd128(u8x16_swizzle(self.0, u64x2(0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f)))
        }

        fn times(self, other: Self) -> Self {
            Simd128(u32x4_mul(self.0, other.0))
        }

        fn if_any(self, test: Self) -> Self {
            Simd128(v128_andnot(self.0, u64x2_eq(test.0, Self::zero().0)))
        }

        fn if_none(self, test: Self) -> Self {
            self & Simd128(u64x2_eq(test.0, Self::zero().0))
        }

        // A count in each byte.
        fn tally(self) -> Self {
            Simd128(u8x16_popcnt(self.0))
        }

        fn total(self) -> Self {
            let halves = Simd128(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self.0)));
            halves.masked(u32::MAX.into()) + halves.shift_right(32)
        }
    }
}

impl Vector for Simd128 {
    const WIDTH: usize = 2;

    intrinsics! {
        fn load(source: &[u64; MAX_WIDTH]) -> Self {
            Simd128(v128_load(source.as_ptr().cast()))
        }

        fn store(self, target: &mut [u64; MAX_WIDTH]) {
            v128_store(target.as_mut_ptr().cast(), self.0)
        }

        fn store_packed(self, lanes: u32, target: &mut [u64; MAX_WIDTH]) {
            target[0] = u64x2_extract_lane::<0>(self.0);
            target[lanes as usize & 1] = u64x2_extract_lane::<1>(self.0);
        }

        fn times_low_halves(self, other: Self) -> Self {
            let [a, b] = unroll!(2, |side| u32x4_shuffle::<0, 2, 0, 2>([self, other][side].0, self.0));
            Simd128(u64x2_extmul_low_u32x4(a, b))
        }

        fn nonzero(self) -> u32 {
            u32::from(u64x2_bitmask(u64x2_eq(self.0, Self::zero().0))) ^ 3
        }

        fn any(self) -> bool {
            v128_any_true(self.0)
        }
    }
}
