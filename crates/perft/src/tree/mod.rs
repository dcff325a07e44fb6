//! The top of the tree, where threads steal subtrees from each other at any ply.

pub(crate) mod breakdown;
pub(crate) mod fast;
pub(crate) mod library;
pub(crate) mod progress;
pub(crate) mod units;
pub(crate) mod variants;

use std::sync::OnceLock;

use bitply_core::Position;
use rayon::prelude::*;

use crate::{PerftError, Progress, stats::Figures, tree::progress::WHOLE};

/// Serial subtrees with less than this report together, so that threads seldom write progress.
const FINEST_SHARE: u64 = WHOLE >> 16;

/// Knowing this at compile time keeps the thread pool's code out of the npm package.
pub(crate) const HAS_THREADS: bool =
    !cfg!(all(target_family = "wasm", not(target_feature = "atomics")));

/// A way of counting.
pub(crate) trait Tree: Sync {
    type Node: Send + Sync;
    type Count: Figures;

    /// A subtree this shallow is one thread's work. It fits 64 bits, and ends within moments.
    fn serial_depth(&self) -> u32;

    fn node(&self, position: &Position) -> Self::Node;
    fn children(&self, node: &Self::Node) -> Vec<Self::Node>;
    fn count_serially(&self, node: &Self::Node, depth: u32) -> Self::Count;

    fn recall(&self, _node: &Self::Node, _depth: u32) -> Option<Self::Count> {
        None
    }

    fn remember(&self, _node: &Self::Node, _depth: u32, _count: Self::Count) {}
}

/// Takes a root's index and its count as soon as that is known, on any thread.
pub(crate) type Sink<'a> = &'a (dyn Fn(usize, crate::Stats) -> Result<(), PerftError> + Sync);

/// Positions to count, and how deep.
pub(crate) struct Work<'a> {
    pub(crate) roots: &'a [Position],
    pub(crate) depth: u32,
    pub(crate) progress: &'a Progress,
    /// Whether counts are wanted as they come, and not only at the end.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub(crate) is_journalled: bool,
}

/// The walk was cancelled, or has its `failure`.
struct Stopped;

pub(crate) struct Walk<'a, T> {
    tree: &'a T,
    progress: &'a Progress,
    /// Whether the walk runs inside a thread pool.
    is_parallel: bool,
    failure: OnceLock<PerftError>,
}

impl<'a, T: Tree> Walk<'a, T> {
    pub(crate) fn new(tree: &'a T, progress: &'a Progress, is_parallel: bool) -> Self {
        Walk { tree, progress, is_parallel, failure: OnceLock::new() }
    }

    pub(crate) fn count_all(
        self,
        roots: &[Position],
        depth: u32,
        sink: Sink,
    ) -> Result<(), PerftError> {
        self.progress.restart();
        let nodes: Vec<_> = roots.iter().map(|root| self.tree.node(root)).collect();
        let outcome = self.sum_over(&nodes, depth, WHOLE, |index, count| {
            sink(index, count.widened()).map_err(|error| self.fail(error))
        });
        outcome
            .map(drop)
            .map_err(|Stopped| self.failure.into_inner().unwrap_or(PerftError::Cancelled))
    }

    fn count(&self, node: &T::Node, depth: u32, share: u64) -> Result<T::Count, Stopped> {
        if self.progress.is_cancelled() || self.failure.get().is_some() {
            return Err(Stopped);
        }
        let known = match depth {
            0 => Some(T::Count::one_node()),
            _ if depth <= self.tree.serial_depth() => Some(self.tree.count_serially(node, depth)),
            _ => self.tree.recall(node, depth),
        };
        if let Some(count) = known {
            self.progress.advance(share);
            return Ok(count);
        }
        let count = self.sum_over(&self.tree.children(node), depth - 1, share, |_, _| Ok(()))?;
        self.tree.remember(node, depth, count);
        Ok(count)
    }

    fn sum_over(
        &self,
        nodes: &[T::Node],
        depth: u32,
        share: u64,
        report: impl Fn(usize, T::Count) -> Result<(), Stopped> + Sync,
    ) -> Result<T::Count, Stopped> {
        let size = nodes.len() as u64;
        let reports = depth > self.tree.serial_depth() || share >= FINEST_SHARE;
        let part = share.checked_div(size).filter(|_| reports).unwrap_or(0);
        let count = |(index, node)| {
            let count = self.count(node, depth, part)?;
            report(index, count).map(|()| count)
        };
        let add = |a: T::Count, b| a.checked_add(b).ok_or_else(|| self.fail(PerftError::Overflow));
        let sum = if HAS_THREADS && self.is_parallel {
            // Each node is its own task: one subtree may hold most of the work.
            nodes
                .par_iter()
                .with_max_len(1)
                .enumerate()
                .map(count)
                .try_reduce(T::Count::default, add)?
        } else {
            nodes
                .iter()
                .enumerate()
                .try_fold(T::Count::default(), |sum, node| add(sum, count(node)?))?
        };
        self.progress.advance(share - part * size);
        Ok(sum)
    }

    fn fail(&self, error: PerftError) -> Stopped {
        self.failure.get_or_init(|| error);
        Stopped
    }
}
