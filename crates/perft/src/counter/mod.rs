//! The counter and its jobs.

mod cache_size;
mod estimate;
mod options;
mod recheck;
mod run;
mod unique;

use std::{
    fmt, slice,
    sync::{Mutex, OnceLock, PoisonError},
};

use bitply_core::{Move, Position};
use bitply_kernel::entry::Kernel;
pub use estimate::Estimate;
pub use options::{Method, Options};
use rayon::ThreadPool;
pub use recheck::Recount;

use crate::{
    Adapter, Backend, Journal, Kind, MAX_DEPTH, MAX_THREADS, PerftError, Progress, Stats, Tally,
    backend::{best_kernel, gpu_error::Fault},
    cache::Cache,
    gpu::Gpu,
    tree::{Work, fast, units::Split},
};

/// Counts positions, keeping its threads and its cache from one count to the next.
///
/// ```
/// use bitply_core::Position;
/// use bitply_perft::{Counter, Options, Progress};
///
/// let counter = Counter::new(Options::new().threads(2).hash_mib(16))?;
/// let position = Position::startpos();
/// let counts = counter.divide(&position, 3, &Progress::new())?;
/// assert!(counts.contains(&(position.parse_move("e4")?, 600)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Counter {
    options: Options,
    kernel: Kernel,
    cache: Option<Cache>,
    gpu: Option<Gpu>,
    /// Started by the first count that is deep enough to share out.
    pool: OnceLock<ThreadPool>,
}

impl Counter {
    /// Checks the options against this machine, and reserves the cache. For [`Backend::Gpu`] it
    /// opens the adapter, and tests it against the CPU.
    ///
    /// # Errors
    /// An option is out of range or at odds with another, or the machine lacks what it asks for.
    pub fn new(mut options: Options) -> Result<Counter, PerftError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(PerftError::BadThreadCount(options.threads));
        }
        if options.backend == Backend::Gpu {
            return Counter::on_gpu(options);
        }
        if options.adapter.is_some() {
            return Err(Fault::NeedlessAdapter.into());
        }
        let kernel =
            options.backend.kernel().ok_or(PerftError::BackendUnavailable(options.backend))?;
        if options.method != Method::Fast {
            options.hash_mib = 0;
        }
        let cache = (options.hash_mib > 0)
            .then(|| Cache::new(options.hash_mib, options.most_hash_mib, options.seed))
            .transpose()?;
        Ok(Counter { options, kernel, cache, gpu: None, pool: OnceLock::new() })
    }

    fn on_gpu(options: Options) -> Result<Counter, PerftError> {
        if options.method != Method::Fast {
            return Err(Fault::Unsupported("count by any method but fast").into());
        }
        let gpu = Some(Gpu::new(&options)?);
        let options = options.threads(1);
        Ok(Counter { options, kernel: best_kernel(), cache: None, gpu, pool: OnceLock::new() })
    }

    /// The number of sequences of `depth` legal moves. Draws by rule do not end a sequence.
    ///
    /// # Errors
    /// The depth is past [`MAX_DEPTH`], the count overflows or is cancelled, or the machine fails.
    pub fn count(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<u128, PerftError> {
        Ok(self.count_each(slice::from_ref(position), depth, progress)?[0])
    }

    /// [`Counter::count`] for many positions, with the threads shared out among them.
    ///
    /// # Errors
    /// As [`Counter::count`].
    pub fn count_each(
        &self,
        positions: &[Position],
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<u128>, PerftError> {
        check_depth(depth)?;
        let counts = self.collect(Kind::Nodes, positions, depth, progress)?;
        Ok(counts.iter().map(Stats::nodes).collect())
    }

    /// [`Counter::count`] for each first move, in the order of their UCI text. At depth 0 no move
    /// is made, so the list is empty.
    ///
    /// # Errors
    /// As [`Counter::count`].
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<(Move, u128)>, PerftError> {
        Ok(self.tally(position, depth, Kind::Nodes, progress)?.by_move)
    }

    /// Counts nodes or statistics, whole and by first move.
    ///
    /// ```
    /// use bitply_core::Position;
    /// use bitply_perft::{Counter, Kind, Options, Progress};
    ///
    /// let counter = Counter::new(Options::new())?;
    /// let tally = counter.tally(&Position::startpos(), 4, Kind::Stats, &Progress::new())?;
    /// assert_eq!(tally.stats().unwrap().checkmates(), 8);
    /// # Ok::<(), bitply_perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Counter::count`], or statistics are asked of the GPU.
    pub fn tally(
        &self,
        position: &Position,
        depth: u32,
        kind: Kind,
        progress: &Progress,
    ) -> Result<Tally, PerftError> {
        check_depth(depth)?;
        let split = Split::up_to(position, u32::from(depth > 1));
        let roots: Vec<_> = split.units.iter().map(|unit| unit.position().clone()).collect();
        let counts = self.collect(kind, &roots, depth - split.ply, progress)?;
        split.tally(kind, depth, counts.into_iter())
    }

    /// [`Counter::tally`] for every depth from 1 to `depth`. They share the cache, and the progress
    /// starts again with each.
    ///
    /// # Errors
    /// As [`Counter::tally`].
    pub fn tally_each_depth(
        &self,
        position: &Position,
        depth: u32,
        kind: Kind,
        progress: &Progress,
    ) -> Result<Vec<Tally>, PerftError> {
        check_depth(depth)?;
        (1..=depth).map(|depth| self.tally(position, depth, kind, progress)).collect()
    }

    /// Counts the units that a journal lacks, records each as it ends, and returns the whole count.
    /// The progress is that of the remaining work. Any counter may go on where another stopped.
    ///
    /// # Errors
    /// As [`Counter::tally`], or the journal cannot be written. It keeps what was finished.
    pub fn complete(
        &self,
        journal: &mut Journal,
        progress: &Progress,
    ) -> Result<Tally, PerftError> {
        let (units, roots): (Vec<_>, Vec<_>) =
            journal.pending().map(|(unit, root)| (unit, root.clone())).unzip();
        let kind = journal.kind();
        let work =
            Work { roots: &roots, depth: journal.unit_depth(), progress, is_journalled: true };
        let shared = Mutex::new(&mut *journal);
        self.run(kind, &work, &|index, count| {
            shared.lock().unwrap_or_else(PoisonError::into_inner).record(units[index], count)
        })?;
        journal.finish()
    }

    /// [`count_legal_moves`](crate::count_legal_moves) on this counter's vector instructions. It
    /// is always work for the CPU: with [`Backend::Gpu`], it uses those of [`Backend::best`].
    pub fn count_legal_moves(&self, positions: &[Position]) -> Vec<u32> {
        fast::count_legal_moves(self.kernel, positions)
    }

    /// The number of threads that a deep count runs on. With the GPU it is 1.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// The size of the cache in MiB, which is 0 if the method uses none. A cache that
    /// [`Options::suited_to`] chose may grow during a count.
    pub fn hash_mib(&self) -> u64 {
        match &self.gpu {
            Some(gpu) => gpu.hash_mib(),
            None => self.cache.as_ref().map_or(0, Cache::mib),
        }
    }

    /// The back end of the fast method.
    pub fn backend(&self) -> Backend {
        self.options.backend
    }

    /// The adapter that counts, if the back end is [`Backend::Gpu`].
    pub fn adapter(&self) -> Option<&Adapter> {
        self.gpu.as_ref().map(Gpu::adapter)
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.options.method
    }
}

pub(crate) fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::TooDeep(depth)) } else { Ok(()) }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Counter").field(&self.options).finish()
    }
}
