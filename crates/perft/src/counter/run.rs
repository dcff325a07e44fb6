//! Hands a count to the back end and the method that the options chose.

use std::{
    io,
    sync::{Mutex, PoisonError},
};

use bitply_core::{Position, Variant};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    Counter, Kind, Method, PerftError, Progress, Stats,
    backend::gpu_error::Fault,
    tree::{
        HAS_THREADS, Sink, Tree, Walk, Work,
        breakdown::Breakdown,
        fast::Fast,
        library::{self, Library},
        variants::Variants,
    },
};

/// A thread that waits for a subtree steals others meanwhile, on top of its own stack.
const STACK_BYTES: usize = 16 << 20;

impl Counter {
    pub(super) fn collect(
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

    pub(super) fn run(&self, kind: Kind, work: &Work, sink: Sink) -> Result<(), PerftError> {
        let variant =
            work.roots.iter().map(Position::variant).find(|&variant| variant != Variant::Chess);
        self.backend().check_variant(variant.unwrap_or_default())?;
        match &self.gpu {
            Some(gpu) if kind == Kind::Nodes => return gpu.count_all(work, sink),
            _ => self.refuse_gpu("count statistics")?,
        }
        let fast = Fast { kernel: self.kernel, cache: self.cache.as_ref() };
        let library: Library<u128> = Library(match (kind, self.options.method) {
            (Kind::Nodes, Method::Fast) if variant.is_some() => {
                return self.walk(&Variants::<u128>::new(fast, work.roots), work, sink);
            }
            (Kind::Nodes, Method::Fast) => return self.walk(&fast, work, sink),
            (Kind::Stats, Method::Fast) if variant.is_some() => {
                return self.walk(&Variants::<Stats>::new(fast, work.roots), work, sink);
            }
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

    pub(super) fn refuse_gpu(&self, job: &'static str) -> Result<(), PerftError> {
        self.gpu.as_ref().map_or(Ok(()), |_| Err(Fault::Unsupported(job).into()))
    }

    fn walk<T: Tree>(&self, tree: &T, work: &Work, sink: Sink) -> Result<(), PerftError> {
        let Work { roots, depth, progress, .. } = *work;
        let is_parallel = HAS_THREADS
            && self.options.threads > 1
            && depth + u32::from(roots.len() > 1) > tree.serial_depth();
        let count = || Walk::new(tree, progress, is_parallel).count_all(roots, depth, sink);
        if is_parallel { self.pool()?.install(count) } else { count() }
    }

    pub(super) fn pool(&self) -> Result<&ThreadPool, PerftError> {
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
