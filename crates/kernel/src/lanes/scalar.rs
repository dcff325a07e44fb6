//! One lane, for any CPU.

use super::{Lanes, MAX_WIDTH, Vector, operators};

#[derive(Clone, Copy)]
pub(crate) struct Scalar(pub(crate) u64);

operators!(Scalar: BitAnd bitand u64::bitand, BitOr bitor u64::bitor, BitXor bitxor u64::bitxor,
    Add add u64::wrapping_add, Sub sub u64::wrapping_sub);

impl Lanes for Scalar {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Scalar(value)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Scalar(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Scalar(self.0 >> bits)
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Scalar(self.0.swap_bytes())
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Scalar(self.0.wrapping_mul(other.0))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Scalar(if test.0 != 0 { self.0 } else { 0 })
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        Scalar(if test.0 == 0 { self.0 } else { 0 })
    }

    #[inline(always)]
    fn tally(self) -> Self {
        Scalar(self.0.count_ones().into())
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
    }
}

impl Vector for Scalar {
    const WIDTH: usize = 1;
    const HAS_LONG_CODE: bool = true;

    #[inline(always)]
    fn load(source: &[u64; MAX_WIDTH]) -> Self {
        Scalar(source[0])
    }

    #[inline(always)]
    fn store(self, target: &mut [u64; MAX_WIDTH]) {
        target[0] = self.0;
    }

    #[inline(always)]
    fn store_packed(self, _: u32, target: &mut [u64; MAX_WIDTH]) {
        self.store(target);
    }

    #[inline(always)]
    fn times_low_halves(self, other: Self) -> Self {
        self.masked(u32::MAX.into()).times(other.masked(u32::MAX.into()))
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        (self.0 != 0).into()
    }
}
