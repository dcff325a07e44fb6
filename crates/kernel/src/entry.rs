//! The safe way into code that needs CPU features.

#![allow(unsafe_code)]

use std::ops::Range;

use crate::{Batch, KeyFactors, Keys, Tallies, Upcoming};

/// The kernel, compiled for one instruction set. Holding one proves that this CPU can run it.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(InstructionSet);

#[derive(Clone, Copy, Debug)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx512Bw,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Bmi2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Scalar,
}

/// Makes a method of each function of the crate's root. A `match` chooses the instruction set, and
/// not a pointer, so a program links only the functions that it calls.
macro_rules! entry_points {
    ($(fn $name:ident($($argument:ident: $Type:ty),*) -> $Output:ty;)*) => {
        impl Kernel {$(
            #[doc = concat!("See `crate::", stringify!($name), "`.")]
            pub fn $name(&self, $($argument: $Type),*) -> $Output {
                // SAFETY: `kernel_if!` checked the CPU.
                unsafe {
                    match self.0 {
                        #[cfg(target_arch = "x86_64")]
                        InstructionSet::Avx512 => avx512::$name($($argument),*),
                        #[cfg(target_arch = "x86_64")]
                        InstructionSet::Avx512Bw => avx512bw::$name($($argument),*),
                        #[cfg(target_arch = "x86_64")]
                        InstructionSet::Avx2 => avx2::$name($($argument),*),
                        #[cfg(target_arch = "x86_64")]
                        InstructionSet::Bmi2 => bmi2::$name($($argument),*),
                        #[cfg(target_arch = "aarch64")]
                        InstructionSet::Neon => neon::$name($($argument),*),
                        #[cfg(target_feature = "simd128")]
                        InstructionSet::Simd128 => simd128::$name($($argument),*),
                        #[cfg(not(target_feature = "simd128"))]
                        InstructionSet::Scalar => scalar::$name($($argument),*),
                    }
                }
            }
        )*}

        /// Compiles those functions into a module, for a vector type and some CPU features.
        macro_rules! compile {
            ($module:ident, $Vector:ty, $features:meta) => {
                mod $module {
                    use super::*;
                    use crate::lanes;
                    $(
                        #[$features]
                        pub(super) unsafe fn $name($($argument: $Type),*) -> $Output {
                            crate::$name::<$Vector>($($argument),*)
                        }
                    )*
                }
            };
        }
    };
}

entry_points! {
    fn count_moves(nodes: &Batch, totals: &mut [u64]) -> ();
    fn expand(nodes: &Batch, span: Range<usize>, children: &mut Batch) -> usize;
    fn sum_replies(nodes: &Batch, span: Range<usize>, children: &mut Batch, sums: &mut [u64], upcoming: &mut Upcoming) -> usize;
    fn hash(nodes: &Batch, depth: u32, factors: &KeyFactors, keys: &mut Keys) -> ();
    fn move_up(nodes: &mut Batch, start: usize, chosen: u64, to: usize) -> ();
    fn tally_leaves(nodes: &Batch, start: usize, scratch: &mut Batch, totals: &mut [Tallies]) -> usize;
}

/// Declares a function that gives the kernel for a vector type, if the CPU has some features.
macro_rules! kernel_if {
    ($(#[$doc:meta])* $visibility:vis fn $function:ident, $module:ident, $Set:ident, $Vector:ty $(, $feature:tt)*) => {
        compile!($module, $Vector, cfg_attr(true, $(target_feature(enable = $feature),)* inline(never)));

        $(#[$doc])*
        $visibility fn $function() -> Option<Kernel> {
            let is_detected = true $(&& std::arch::is_x86_feature_detected!($feature))*;
            is_detected.then_some(Kernel(InstructionSet::$Set))
        }
    };
}

#[cfg(target_arch = "x86_64")]
kernel_if!(
    /// AVX-512 with VPOPCNTDQ, if this CPU has it.
    pub fn avx512_with_popcount, avx512, Avx512, lanes::avx512::Avx512<true>,
    "avx512f", "avx512bw", "avx512dq", "avx512vpopcntdq", "popcnt"
);

#[cfg(target_arch = "x86_64")]
kernel_if!(
    /// AVX-512 as Skylake has it.
    pub fn avx512_without_popcount, avx512bw, Avx512Bw, lanes::avx512::Avx512<false>,
    "avx512f", "avx512bw", "avx512dq", "popcnt"
);

#[cfg(target_arch = "x86_64")]
kernel_if!(
    /// AVX2, if this CPU has it.
    pub fn avx2, avx2, Avx2, lanes::avx2::Avx2, "avx2", "popcnt"
);

#[cfg(target_arch = "aarch64")]
kernel_if!(
    /// NEON, which every 64-bit Arm has.
    pub fn neon, neon, Neon, lanes::neon::Neon
);

#[cfg(target_feature = "simd128")]
kernel_if!(
    /// WebAssembly cannot ask for a feature at run time, so the build decides.
    pub fn simd128, simd128, Simd128, lanes::simd128::Simd128
);

#[cfg(target_arch = "x86_64")]
kernel_if!(fn scalar_with_bmi2, bmi2, Bmi2, lanes::scalar::Scalar, "popcnt", "bmi1", "bmi2");

#[cfg(not(target_feature = "simd128"))]
kernel_if!(fn plain_scalar, scalar, Scalar, lanes::scalar::Scalar);

/// One lane, on any CPU.
#[cfg(not(target_feature = "simd128"))]
pub fn scalar() -> Option<Kernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = scalar_with_bmi2() {
        return Some(kernel);
    }
    plain_scalar()
}
