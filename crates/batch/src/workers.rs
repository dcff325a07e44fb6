//! Threads that share out the parts of one call.

use std::{
    process,
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use bitply_pgn::parallel::thread_count;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

use crate::Error;

/// Waking a thread takes a good part of a whole call, and a caller's loop is soon back with the next.
const TIME_AWAKE: Duration = Duration::from_micros(200);

pub(crate) struct Workers {
    /// The calling thread works too, so one thread needs no pool.
    helpers: Option<ThreadPool>,
    /// A forked process has none of the pool's threads.
    process: u32,
}

impl Workers {
    /// The default is every core.
    pub(crate) fn new(threads: Option<usize>) -> Result<Workers, Error> {
        let helpers =
            match thread_count(threads).map_err(|error| Error::Argument(error.to_string()))? {
                1 => None,
                threads => {
                    let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build();
                    Some(pool.map_err(|error| Error::Resources(format!("a thread: {error}")))?)
                }
            };
        Ok(Workers { helpers, process: process::id() })
    }

    /// Each thread takes the next part when it is free. The results keep the parts' order.
    pub(crate) fn map<T, R: Send>(
        &self,
        parts: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let is_single = parts.size_hint().1.is_some_and(|most| most <= 1);
        let Some(helpers) =
            self.helpers.as_ref().filter(|_| !is_single && self.process == process::id())
        else {
            return parts.map(work).collect();
        };
        let parts = Mutex::new(parts.fuse().enumerate());
        let results = Mutex::new(Vec::new());
        let next_part = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            while let Some((index, part)) = next_part() {
                let result = work(part);
                results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        };
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| drain());
            drain();
        });
        helpers.spawn_broadcast(|_| await_next_call());
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

fn await_next_call() {
    let start = Instant::now();
    while rayon::yield_now() == Some(Yield::Idle) && start.elapsed() < TIME_AWAKE {
        thread::yield_now();
    }
}
