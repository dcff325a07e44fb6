//! The choice of a back end, and what every build must know of each.

pub(crate) mod adapter;
pub(crate) mod gpu_error;

use std::fmt;

use crate::PerftError;
use bitply_core::Variant;
use bitply_kernel::entry::{self, Kernel};

/// The instructions that the counting kernel runs on. All give the same counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Eight positions at a time, on x86-64 from Skylake servers and Zen 4 on.
    Avx512,
    /// Four positions at a time, on x86-64 from Haswell and Zen on.
    Avx2,
    /// Two positions at a time, on 64-bit Arm.
    Neon,
    /// One position at a time, on any CPU. In WebAssembly that is built with `simd128`, it is two.
    Scalar,
    /// A graphics card, through Vulkan, Metal or DirectX 12. It needs the `gpu` feature, counts
    /// nodes only, and is used only when it is asked for.
    Gpu,
    /// [`Backend::Avx512`] as it runs on Skylake and Cascade Lake, which have no vector population
    /// count. On a later CPU it is slower, and is there to be tested and measured.
    Avx512Bw,
}

impl Backend {
    /// Every back end, the preferred ones first.
    pub const ALL: &[Backend] = &[
        Backend::Avx512,
        Backend::Avx512Bw,
        Backend::Avx2,
        Backend::Neon,
        Backend::Scalar,
        Backend::Gpu,
    ];

    /// The back ends that this CPU can run, the preferred ones first. For the GPU, see
    /// [`Adapter::all`](crate::Adapter::all).
    pub fn available() -> impl Iterator<Item = Backend> {
        Backend::ALL.iter().copied().filter(|backend| backend.kernel().is_some())
    }

    /// The back end that is used unless another is chosen.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend::Scalar)
    }

    /// Refuses a variant on the GPU. A caller asks this before it opens a card or starts a journal.
    ///
    /// # Errors
    /// The back end cannot count the variant.
    #[doc(hidden)]
    pub fn check_variant(self, variant: Variant) -> Result<(), PerftError> {
        let is_refused = self == Backend::Gpu && variant != Variant::Chess;
        if is_refused {
            Err(PerftError::OnlyChess("the gpu back end counts", variant))
        } else {
            Ok(())
        }
    }

    /// The name in flags and JSON, such as `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Backend::Avx512 => "avx512",
            Backend::Avx512Bw => "avx512bw",
            Backend::Avx2 => "avx2",
            Backend::Neon => "neon",
            Backend::Scalar => "scalar",
            Backend::Gpu => "gpu",
        }
    }

    pub(crate) fn kernel(self) -> Option<Kernel> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => {
                entry::avx512_with_popcount().or_else(entry::avx512_without_popcount)
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Bw => entry::avx512_without_popcount(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => entry::avx2(),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => entry::neon(),
            #[cfg(target_feature = "simd128")]
            Backend::Scalar => entry::simd128(),
            #[cfg(not(target_feature = "simd128"))]
            Backend::Scalar => entry::scalar(),
            _ => None,
        }
    }
}

pub(crate) fn best_kernel() -> Kernel {
    Backend::best().kernel().expect("the scalar kernel runs anywhere")
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
