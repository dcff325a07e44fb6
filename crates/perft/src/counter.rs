use std::{fmt, io, slice, sync::OnceLock};

use bitply_core::{Move, Position};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    Backend, MAX_DEPTH, MAX_THREADS, Method, Options, PerftError, Progress,
    cache::Cache,
    fast::{self, Fast},
    lanes::Kernel,
    library::{self, Library},
    tree::{Tree, Walk},
};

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
    /// Started by the first count that is deep enough to share out.
    pool: OnceLock<ThreadPool>,
}

impl Counter {
    /// Checks the options against this machine, and reserves the cache.
    pub fn new(mut options: Options) -> Result<Counter, PerftError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(PerftError::BadThreadCount(options.threads));
        }
        let kernel =
            options.backend.kernel().ok_or(PerftError::BackendUnavailable(options.backend))?;
        if options.method != Method::Fast {
            options.hash_mib = 0;
        }
        let cache = (options.hash_mib > 0).then(|| Cache::new(options.hash_mib)).transpose()?;
        Ok(Counter { options, kernel, cache, pool: OnceLock::new() })
    }

    /// The number of sequences of `depth` legal moves. Draws by rule do not end a sequence.
    pub fn count(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<u128, PerftError> {
        check_depth(depth)?;
        Ok(self.count_all(slice::from_ref(position), depth, progress)?[0])
    }

    /// [`Counter::count`] for each first move, in the order of their UCI text. At depth 0 no move
    /// is made, so the list is empty.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<(Move, u128)>, PerftError> {
        check_depth(depth)?;
        let Some(remaining) = depth.checked_sub(1) else { return Ok(Vec::new()) };
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| position.uci(mv));
        let children: Vec<_> = moves.iter().map(|&mv| position.after(mv)).collect();
        Ok(moves.iter().copied().zip(self.count_all(&children, remaining, progress)?).collect())
    }

    /// [`count_legal_moves`](crate::count_legal_moves) on this counter's back end.
    pub fn count_legal_moves(&self, positions: &[Position]) -> Vec<u32> {
        fast::count_legal_moves(self.kernel, positions)
    }

    /// The number of threads that a deep count runs on.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// The size of the cache in MiB, which is 0 if the method uses none.
    pub fn hash_mib(&self) -> u64 {
        self.options.hash_mib
    }

    /// The back end of the fast method.
    pub fn backend(&self) -> Backend {
        self.options.backend
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.options.method
    }

    fn count_all(
        &self,
        roots: &[Position],
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<u128>, PerftError> {
        let library = Library(match self.options.method {
            Method::Fast => {
                let fast = Fast { kernel: self.kernel, cache: self.cache.as_ref() };
                return self.walk(&fast, roots, depth, progress);
            }
            Method::List => library::list,
            Method::Full => library::full,
            Method::Reference => library::reference,
        });
        self.walk(&library, roots, depth, progress)
    }

    fn walk<T: Tree>(
        &self,
        tree: &T,
        roots: &[Position],
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<u128>, PerftError> {
        let is_parallel =
            self.options.threads > 1 && depth + u32::from(roots.len() > 1) > T::SERIAL_DEPTH;
        let count = || Walk::new(tree, progress, is_parallel).count_all(roots, depth);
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

fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::TooDeep(depth)) } else { Ok(()) }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Counter").field(&self.options).finish()
    }
}
