//! The safe way into code that needs CPU features.

#![allow(unsafe_code)]

use crate::{Batch, Tallies, lanes};

/// The kernel, compiled for one instruction set. Holding one proves that this CPU can run it.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    count_moves: unsafe fn(&Batch, &mut [u64]),
    expand: unsafe fn(&Batch, usize, &mut Batch) -> usize,
    sum_replies: unsafe fn(&Batch, usize, &mut Batch, &mut [u64]) -> usize,
    tally_leaves: unsafe fn(&Batch, usize, &mut Batch, &mut [Tallies]) -> usize,
}

impl Kernel {
    /// See `crate::count_moves`.
    pub fn count_moves(&self, nodes: &Batch, totals: &mut [u64]) {
        // SAFETY: `kernel_if!` checked the CPU.
        unsafe { (self.count_moves)(nodes, totals) }
    }

    /// See `crate::expand`.
    pub fn expand(&self, nodes: &Batch, start: usize, children: &mut Batch) -> usize {
        // SAFETY: `kernel_if!` checked the CPU.
        unsafe { (self.expand)(nodes, start, children) }
    }

    /// See `crate::sum_replies`.
    pub fn sum_replies(
        &self,
        nodes: &Batch,
        start: usize,
        children: &mut Batch,
        sums: &mut [u64],
    ) -> usize {
        // SAFETY: `kernel_if!` checked the CPU.
        unsafe { (self.sum_replies)(nodes, start, children, sums) }
    }

    /// See `crate::tally_leaves`.
    pub fn tally_leaves(
        &self,
        nodes: &Batch,
        start: usize,
        scratch: &mut Batch,
        totals: &mut [Tallies],
    ) -> usize {
        // SAFETY: `kernel_if!` checked the CPU.
        unsafe { (self.tally_leaves)(nodes, start, scratch, totals) }
    }
}

/// Compiles the kernel for a vector type and CPU features, and gives it only if the CPU has them.
macro_rules! kernel_if {
    ($Type:ty $(, $feature:tt)*) => {{
        $(#[target_feature(enable = $feature)])*
        fn count_moves(nodes: &Batch, totals: &mut [u64]) {
            crate::count_moves::<$Type>(nodes, totals);
        }

        $(#[target_feature(enable = $feature)])*
        fn expand(nodes: &Batch, start: usize, children: &mut Batch) -> usize {
            crate::expand::<$Type>(nodes, start, children)
        }

        $(#[target_feature(enable = $feature)])*
        fn sum_replies(nodes: &Batch, start: usize, children: &mut Batch, sums: &mut [u64]) -> usize {
            crate::sum_replies::<$Type>(nodes, start, children, sums)
        }

        $(#[target_feature(enable = $feature)])*
        fn tally_leaves(nodes: &Batch, start: usize, scratch: &mut Batch, totals: &mut [Tallies]) -> usize {
            crate::tally_leaves::<$Type>(nodes, start, scratch, totals)
        }

        let detected = true $(&& std::arch::is_x86_feature_detected!($feature))*;
        detected.then_some(Kernel { count_moves, expand, sum_replies, tally_leaves })
    }};
}

/// AVX-512 with VPOPCNTDQ, if this CPU has it.
#[cfg(target_arch = "x86_64")]
pub fn avx512_with_popcount() -> Option<Kernel> {
    kernel_if!(
        lanes::avx512::Avx512<true>,
        "avx512f",
        "avx512bw",
        "avx512dq",
        "avx512vpopcntdq",
        "popcnt"
    )
}

/// AVX-512 as Skylake has it.
#[cfg(target_arch = "x86_64")]
pub fn avx512_without_popcount() -> Option<Kernel> {
    kernel_if!(lanes::avx512::Avx512<false>, "avx512f", "avx512bw", "avx512dq", "popcnt")
}

/// AVX2, if this CPU has it.
#[cfg(target_arch = "x86_64")]
pub fn avx2() -> Option<Kernel> {
    kernel_if!(lanes::avx2::Avx2, "avx2", "popcnt")
}

/// NEON, which every 64-bit Arm has.
#[cfg(target_arch = "aarch64")]
pub fn neon() -> Option<Kernel> {
    kernel_if!(lanes::neon::Neon)
}

/// WebAssembly cannot ask for a feature at run time, so the build decides.
#[cfg(target_feature = "simd128")]
pub fn simd128() -> Option<Kernel> {
    kernel_if!(lanes::simd128::Simd128)
}

/// One lane, on any CPU.
#[cfg(not(target_feature = "simd128"))]
pub fn scalar() -> Option<Kernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = kernel_if!(lanes::scalar::Scalar, "popcnt", "bmi1", "bmi2") {
        return Some(kernel);
    }
    kernel_if!(lanes::scalar::Scalar)
}
