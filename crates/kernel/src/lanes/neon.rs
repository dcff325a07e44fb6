//! Two lanes. NEON is part of every 64-bit Arm target that has the standard library.

use std::arch::aarch64::*;

use super::{Lanes, MAX_WIDTH, Vector, intrinsics, operators};

#[derive(Clone, Copy)]
pub(crate) struct Neon(uint64x2_t);

operators!(Neon: BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64,
    Add add vaddq_u64, Sub sub vsubq_u64);

impl Lanes for Neon {
    intrinsics! {
        fn splat(value: u64) -> Self {
            Neon(vdupq_n_u64(value))
        }

        fn shift_left(self, bits: u32) -> Self {
            Neon(vshlq_u64(self.0, vdupq_n_s64(bits.into())))
        }

        fn shift_right(self, bits: u32) -> Self {
            Neon(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
        }

        fn swap_bytes(self) -> Self {
            Neon(vreinterpretq_u64_u8(vrev64q_u8(vreinterpretq_u8_u64(self.0))))
        }

        fn times(self, other: Self) -> Self {
            Neon(vmull_u32(vmovn_u64(self.0), vmovn_u64(other.0)))
        }

        fn if_any(self, test: Self) -> Self {
            self & Neon(vtstq_u64(test.0, test.0))
        }

        fn if_none(self, test: Self) -> Self {
            self & Neon(vceqzq_u64(test.0))
        }

        // A count in each byte.
        fn tally(self) -> Self {
            Neon(vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))
        }

        fn total(self) -> Self {
            Neon(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(self.0)))))
        }
    }
}

impl Vector for Neon {
    const WIDTH: usize = 2;

    intrinsics! {
        fn load(source: &[u64; MAX_WIDTH]) -> Self {
            Neon(vld1q_u64(source.as_ptr()))
        }

        fn store(self, target: &mut [u64; MAX_WIDTH]) {
            vst1q_u64(target.as_mut_ptr(), self.0)
        }

        fn store_packed(self, lanes: u32, target: &mut [u64; MAX_WIDTH]) {
            target[0] = vgetq_lane_u64::<0>(self.0);
            target[lanes as usize & 1] = vgetq_lane_u64::<1>(self.0);
        }

        fn times_low_halves(self, other: Self) -> Self {
            self.times(other)
        }

        fn nonzero(self) -> u32 {
            let bits = Neon(vld1q_u64([1, 2].as_ptr())).if_any(self);
            vaddvq_u64(bits.0) as u32
        }
    }
}
