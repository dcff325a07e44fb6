//! Loads the cache's buckets while the kernel counts other nodes.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use crate::lanes::Vector;

/// One cache line of the table of counts: four entries of two words.
pub type Bucket = [[AtomicU64; 2]; 4];

/// The buckets that will be probed next, and have not been prefetched yet.
#[derive(Default)]
pub struct Upcoming<'a>(pub &'a [&'a Bucket]);

impl Upcoming<'_> {
    /// Prefetches so many buckets, if there are so many.
    #[inline(always)]
    pub fn prefetch(&mut self, count: usize) {
        let (first, rest) = self.0.split_at(count.min(self.0.len()));
        first.iter().for_each(|&bucket| prefetch(bucket));
        self.0 = rest;
    }

    /// A prefetch holds up the CPU until its page is found. Those waits overlap in a burst of 8 to 16.
    /// A longer burst overflows the CPU's queue, which then drops prefetches.
    #[inline(always)]
    pub(crate) fn prefetch_burst<V: Vector>(&mut self) {
        self.prefetch((2 * V::WIDTH).max(8));
    }
}

/// Starts to load a value into the CPU's cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
