use std::{
    fmt, io, slice,
    sync::{Mutex, OnceLock, PoisonError},
};

use bitply_core::{Move, Position};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    Adapter, Backend, Journal, Kind, MAX_DEPTH, MAX_THREADS, Method, Options, PerftError, Progress,
    Stats, Tally,
    backend::best_kernel,
    breakdown::Breakdown,
    cache::Cache,
    fast::{self, Fast},
    gpu::Gpu,
    gpu_error::Fault,
    lanes::Kernel,
    library::{self, Library},
    tree::{Sink, Tree, Walk},
    units::Split,
};

/// Positions to count, and how deep.
pub(crate) struct Work<'a> {
    pub(crate) roots: &'a [Position],
    pub(crate) depth: u32,
    pub(crate) progress: &'a Progress,
    /// Whether counts are wanted as they come, and not only at the end.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub(crate) is_journalled: bool,
}

/// A thread that waits for a subtree steals others meanwhile, on top of its own stack.
const STACK_BYTES: usize = 16 << 20;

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
        let cache = (options.hash_mib > 0).then(|| Cache::new(options.hash_mib)).transpose()?;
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
    pub fn count(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<u128, PerftError> {
        Ok(self.count_each(slice::from_ref(position), depth, progress)?[0])
    }

    /// [`Counter::count`] for many positions, with the threads shared out among them.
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

    /// Counts the units that a journal lacks, records each as it ends, and returns the whole count.
    /// The progress is that of the remaining work. Any counter may go on where another stopped.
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

    /// The size of the cache in MiB, which is 0 if the method uses none.
    pub fn hash_mib(&self) -> u64 {
        self.gpu.as_ref().map_or(self.options.hash_mib, Gpu::hash_mib)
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

    fn collect(
        &self,
        kind: Kind,
        roots: &[Position],
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<Stats>, PerftError> {
        let counts = Mutex::new(vec![Stats::default(); roots.len()]);
        let work = Work { roots, depth, progress, is_journalled: false };
        self.run(kind, &work, &|index, count| {
            counts.lock().unwrap_or_else(PoisonError::into_inner)[index] = count;
            Ok(())
        })?;
        Ok(counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn run(&self, kind: Kind, work: &Work, sink: Sink) -> Result<(), PerftError> {
        match (&self.gpu, kind) {
            (Some(gpu), Kind::Nodes) => return gpu.count_all(work, sink),
            (Some(_), Kind::Stats) => return Err(Fault::Unsupported("count statistics").into()),
            (None, _) => {}
        }
        let fast = Fast { kernel: self.kernel, cache: self.cache.as_ref() };
        let library: Library<u128> = Library(match (kind, self.options.method) {
            (Kind::Nodes, Method::Fast) => return self.walk(&fast, work, sink),
            (Kind::Stats, Method::Fast) => return self.walk(&Breakdown(fast), work, sink),
            (Kind::Stats, _) => return self.walk(&Library(library::stats), work, sink),
            (Kind::Nodes, Method::List) => |position, depth| library::list(position, depth).into(),
            (Kind::Nodes, Method::Full) => |position, depth| library::full(position, depth).into(),
            (Kind::Nodes, Method::Reference) => {
                |position, depth| library::reference(position, depth).into()
            }
        });
        self.walk(&library, work, sink)
    }

    fn walk<T: Tree>(&self, tree: &T, work: &Work, sink: Sink) -> Result<(), PerftError> {
        let Work { roots, depth, progress, .. } = *work;
        let is_parallel =
            self.options.threads > 1 && depth + u32::from(roots.len() > 1) > T::SERIAL_DEPTH;
        let count = || Walk::new(tree, progress, is_parallel).count_all(roots, depth, sink);
        if is_parallel { self.pool()?.install(count) } else { count() }
    }

    fn pool(&self) -> Result<&ThreadPool, PerftError> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.options.threads)
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| PerftError::Resources("a thread", io::Error::other(error)))?;
        Ok(self.pool.get_or_init(|| pool))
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
