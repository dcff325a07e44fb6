use std::{fmt, num::NonZero, thread};

use bitply_core::Position;

use crate::{Backend, MAX_THREADS, counter::cache_size};

/// How leaves are counted. All methods give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The vector kernel and the cache. Most leaves are counted without being visited.
    #[default]
    Fast,
    /// Builds every move list through the core API, and counts the last one.
    List,
    /// As `List`, but also makes and unmakes every leaf.
    Full,
    /// Tries and undoes every pseudo-legal move: the plain generator.
    Reference,
}

impl Method {
    /// Every method, the fastest first.
    pub const ALL: &[Method] = &[Method::Fast, Method::List, Method::Full, Method::Reference];

    /// The name in flags and JSON, such as `fast`.
    pub const fn name(self) -> &'static str {
        match self {
            Method::Fast => "fast",
            Method::List => "list",
            Method::Full => "full",
            Method::Reference => "reference",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The settings of a [`Counter`](crate::Counter).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) threads: usize,
    pub(crate) hash_mib: u64,
    /// The size that the CPU's cache may grow to.
    pub(crate) most_hash_mib: u64,
    /// Whether the size is ours, and not the caller's.
    pub(crate) is_hash_suited: bool,
    pub(crate) backend: Backend,
    pub(crate) adapter: Option<String>,
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    pub(crate) keeps_device: bool,
    pub(crate) method: Method,
    pub(crate) seed: u64,
}

impl Options {
    /// The fast method on every core and the best back end, with no cache.
    pub fn new() -> Options {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        Options {
            threads,
            hash_mib: 0,
            most_hash_mib: 0,
            is_hash_suited: false,
            backend: Backend::best(),
            adapter: None,
            keeps_device: false,
            method: Method::Fast,
            seed: 0,
        }
    }

    /// As [`Options::new`], with a cache sized for the positions that this count will meet: none if
    /// it is shallow. The cache grows if the count needs more, to at most 4 GiB or a quarter of the
    /// free memory. The GPU takes what the count needs, up to 2 GiB.
    pub fn suited_to(position: &Position, depth: u32) -> Options {
        let hash_mib = cache_size::suitable_mib(position, depth);
        let most_hash_mib = cache_size::MOST_MIB;
        Options { hash_mib, most_hash_mib, is_hash_suited: true, ..Options::new() }
    }

    /// Keeps the CPU's cache within a size, for a Dask worker that has a limit on its memory.
    #[doc(hidden)]
    pub fn hash_within_mib(self, mib: u64) -> Options {
        let hash_mib = self.hash_mib.min(mib);
        Options { hash_mib, most_hash_mib: self.most_hash_mib.min(mib), ..self }
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Options {
        Options { threads, ..self }
    }

    /// Sets the size of the cache in MiB. 0 turns it off. Only the fast method uses one.
    ///
    /// On the GPU it bounds the device memory of a count, and with 0 no positions are merged.
    pub fn hash_mib(self, hash_mib: u64) -> Options {
        Options { hash_mib, most_hash_mib: hash_mib, is_hash_suited: false, ..self }
    }

    /// Sets the back end of the fast method.
    pub fn backend(self, backend: Backend) -> Options {
        Options { backend, ..self }
    }

    /// Chooses the adapter of [`Backend::Gpu`], by its index in [`Adapter::all`](crate::Adapter::all)
    /// or by a part of its name. The default is the first.
    pub fn adapter(self, adapter: &str) -> Options {
        Options { adapter: Some(adapter.into()), ..self }
    }

    /// Keeps the GPU open for later counters, for Python, where each call makes a counter.
    #[doc(hidden)]
    pub fn keep_device(self) -> Options {
        Options { keeps_device: true, ..self }
    }

    /// Sets the method.
    pub fn method(self, method: Method) -> Options {
        Options { method, ..self }
    }

    /// Chooses the cache's keys, and the samples of an estimate or a recheck. The default is 0.
    /// Counts with different seeds could only share a false hit by a second, independent chance.
    pub fn seed(self, seed: u64) -> Options {
        Options { seed, ..self }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}
