//! The few vector operations that the kernel is written in, once for each instruction set.
//!
//! Everything here and in the kernel is `#[inline(always)]`: code only gets a CPU feature by being
//! inlined into the entry point that enables it.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
mod flow;
#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
pub(crate) mod scalar;
#[cfg(target_feature = "simd128")]
pub(crate) mod simd128;
pub(crate) mod trace;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

pub(crate) use flow::{Flow, Variable, each_square, when_any, when_rare};

/// The most lanes of any back end.
pub const MAX_WIDTH: usize = 8;

/// A `u64` in each lane: a bitboard, or a count. Sums and differences wrap.
pub(crate) trait Lanes:
    Copy
    + Flow
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    fn splat(value: u64) -> Self;

    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn swap_bytes(self) -> Self;
    /// The product, which must be below 2^32.
    fn times(self, other: Self) -> Self;

    /// `self` in the lanes where `test` is not zero, and zero in the others.
    fn if_any(self, test: Self) -> Self;
    /// `self` in the lanes where `test` is zero, and zero in the others.
    fn if_none(self, test: Self) -> Self;

    /// A population count that may be left in pieces. Up to 31 can be added before [`Lanes::total`].
    fn tally(self) -> Self;
    fn total(self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.tally().total()
    }

    #[inline(always)]
    fn masked(self, mask: u64) -> Self {
        self & Self::splat(mask)
    }

    /// All bits below the lowest set one, if there is only one.
    #[inline(always)]
    fn below(self) -> Self {
        self - Self::splat(1)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.below()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & !self.below()
    }
}

/// Lanes in a CPU's register, which can be loaded, stored and looked at.
pub(crate) trait Vector: Lanes {
    const WIDTH: usize;
    /// Whether `sum_replies` takes so many instructions that it outgrows a CPU's cache of decoded ones.
    const HAS_LONG_CODE: bool = false;

    fn load(source: &[u64; MAX_WIDTH]) -> Self;
    fn store(self, target: &mut [u64; MAX_WIDTH]);
    /// Stores the lanes named by a result of [`Vector::nonzero`] side by side, then junk.
    fn store_packed(self, lanes: u32, target: &mut [u64; MAX_WIDTH]);
    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u32;
    /// The whole product of the two lanes' low 32 bits.
    fn times_low_halves(self, other: Self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero() != 0
    }
}

/// Implements the operators of a one-field vector type by naming a function for each.
macro_rules! operators {
    ($Type:ident: $($operators:tt)*) => { operators!([] $Type: $($operators)*); };
    ($Type:ident<$FLAG:ident>: $($operators:tt)*) => {
        operators!([const $FLAG: bool] $Type<$FLAG>: $($operators)*);
    };
    ($generics:tt $Type:ty: $($Trait:ident $method:ident $function:path),*) => {
        $(operators!($generics $Type, $Trait, fn $method(self, other: Self) -> Self {
            // SAFETY: the type is used only under the entry points that enable its features.
            Self(unsafe { $function(self.0, other.0) })
        });)*
        operators!($generics $Type, Not, fn not(self) -> Self { self ^ Self::splat(!0) });
    };
    ([$($generics:tt)*] $Type:ty, $Trait:ident, $method:item) => {
        impl<$($generics)*> std::ops::$Trait for $Type {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe)]
            $method
        }
    };
}
use operators;

/// Writes the methods of an implementation whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt $(-> $Output:ty)? $body:block)*) => {
        $(#[inline(always)]
        #[allow(unused_unsafe)]
        fn $name $parameters $(-> $Output)? {
            // SAFETY: the type is used only under the entry points that enable its features, and
            // loads and stores stay within the `MAX_WIDTH` lanes that their references cover.
            unsafe { $body }
        })*
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use intrinsics;
