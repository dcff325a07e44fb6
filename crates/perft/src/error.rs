use bitply_core::Variant;

use crate::{Backend, GpuError, JournalError, MAX_DEPTH, MAX_THREADS};

/// Why a count was refused or did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// That depth is past [`MAX_DEPTH`].
    #[error("depth {0} is past the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// That number of threads is 0, or past [`MAX_THREADS`].
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    BadThreadCount(usize),
    /// This CPU lacks that back end's instructions.
    #[error("this CPU cannot run the {0} back end; it can run {all}", all = available())]
    BackendUnavailable(Backend),
    /// The cache would not fit in the memory that is free.
    #[error(
        "a cache of {requested_mib} MiB is larger than the {free_mib} MiB of memory that is free"
    )]
    #[non_exhaustive]
    CacheTooLarge {
        /// The size asked for.
        requested_mib: u64,
        /// What is free, within any cgroup limit.
        free_mib: u64,
    },
    /// The system refused the memory for the cache, or a thread.
    #[error("the system refused {0}: {1}")]
    Resources(&'static str, #[source] std::io::Error),
    /// A split at the first ply was asked for, but the second is the deepest within the limits.
    #[error("a split at ply {0} is past the limits; the deepest for this position is at ply {1}")]
    SplitTooDeep(u32, u32),
    /// A journal was refused, or could not be written.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// The count does not fit in 128 bits.
    #[error("the count is past the limit of 128 bits")]
    Overflow,
    /// [`Progress::cancel`](crate::Progress::cancel) stopped the count.
    #[error("the count was cancelled")]
    Cancelled,
    /// An estimate needs two samples to tell its error.
    #[error("an estimate needs at least 2 samples, not {0}")]
    TooFewSamples(u64),
    /// The GPU back end refused the count, or its device failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// That work cannot be done for that variant.
    #[error("{0} only standard chess, not {variant}", variant = .1.title())]
    OnlyChess(&'static str, Variant),
}

impl PerftError {
    /// The name in JSON and other protocols, such as `too_deep`.
    pub fn code(&self) -> &'static str {
        match self {
            PerftError::TooDeep(_) => "too_deep",
            PerftError::BadThreadCount(_) => "bad_threads",
            PerftError::BackendUnavailable(_) => "backend_unavailable",
            PerftError::CacheTooLarge { .. } => "cache_too_large",
            PerftError::Resources(..) => "no_resources",
            PerftError::SplitTooDeep(..) => "split_too_deep",
            PerftError::Journal(error) => error.code(),
            PerftError::Overflow => "overflow",
            PerftError::Cancelled => "cancelled",
            PerftError::TooFewSamples(_) => "too_few_samples",
            PerftError::Gpu(error) => error.code(),
            PerftError::OnlyChess(..) => "unsupported_variant",
        }
    }
}

fn available() -> String {
    Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
}
