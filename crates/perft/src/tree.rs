//! The top of the tree, where threads steal subtrees from each other at any ply.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bitply_core::Position;
use rayon::prelude::*;

use crate::{PerftError, Progress, progress::WHOLE};

/// Serial subtrees with less than this report together, so that threads seldom write progress.
const FINEST_SHARE: u64 = WHOLE >> 16;

/// A way of counting.
pub(crate) trait Tree: Sync {
    type Node: Send + Sync;

    /// A subtree this shallow is one thread's work. It fits 64 bits, and ends within moments.
    const SERIAL_DEPTH: u32;

    fn node(&self, position: &Position) -> Self::Node;
    fn children(&self, node: &Self::Node) -> Vec<Self::Node>;
    fn count_serially(&self, node: &Self::Node, depth: u32) -> u64;

    fn recall(&self, _node: &Self::Node, _depth: u32) -> Option<u128> {
        None
    }

    fn remember(&self, _node: &Self::Node, _depth: u32, _count: u128) {}
}

/// The walk was cancelled, or it overflowed.
struct Stopped;

pub(crate) struct Walk<'a, T> {
    tree: &'a T,
    progress: &'a Progress,
    /// Whether the walk runs inside a thread pool.
    is_parallel: bool,
    overflowed: AtomicBool,
}

impl<'a, T: Tree> Walk<'a, T> {
    pub(crate) fn new(tree: &'a T, progress: &'a Progress, is_parallel: bool) -> Self {
        Walk { tree, progress, is_parallel, overflowed: AtomicBool::new(false) }
    }

    /// The count of each position. Their sum fits 128 bits too.
    pub(crate) fn count_all(
        &self,
        roots: &[Position],
        depth: u32,
    ) -> Result<Vec<u128>, PerftError> {
        self.progress.restart();
        let nodes: Vec<_> = roots.iter().map(|root| self.tree.node(root)).collect();
        let counts = self.count_each(&nodes, depth, WHOLE);
        counts.and_then(|counts| self.sum(&counts).map(|_| counts)).map_err(|Stopped| {
            if self.overflowed.load(Relaxed) { PerftError::Overflow } else { PerftError::Cancelled }
        })
    }

    fn count(&self, node: &T::Node, depth: u32, share: u64) -> Result<u128, Stopped> {
        if self.progress.is_cancelled() || self.overflowed.load(Relaxed) {
            return Err(Stopped);
        }
        let known = match depth {
            0 => Some(1),
            _ if depth <= T::SERIAL_DEPTH => Some(self.tree.count_serially(node, depth).into()),
            _ => self.tree.recall(node, depth),
        };
        if let Some(count) = known {
            self.progress.advance(share);
            return Ok(count);
        }
        let count = self.sum(&self.count_each(&self.tree.children(node), depth - 1, share)?)?;
        self.tree.remember(node, depth, count);
        Ok(count)
    }

    fn count_each(&self, nodes: &[T::Node], depth: u32, share: u64) -> Result<Vec<u128>, Stopped> {
        let size = nodes.len() as u64;
        let reports = depth > T::SERIAL_DEPTH || share >= FINEST_SHARE;
        let part = share.checked_div(size).filter(|_| reports).unwrap_or(0);
        let count = |node| self.count(node, depth, part);
        let counts = if self.is_parallel {
            // Each node is its own task: one subtree may hold most of the work.
            nodes.par_iter().with_max_len(1).map(count).collect::<Result<_, _>>()?
        } else {
            nodes.iter().map(count).collect::<Result<_, _>>()?
        };
        self.progress.advance(share - part * size);
        Ok(counts)
    }

    fn sum(&self, counts: &[u128]) -> Result<u128, Stopped> {
        counts.iter().try_fold(0_u128, |sum, &count| sum.checked_add(count)).ok_or_else(|| {
            self.overflowed.store(true, Relaxed);
            Stopped
        })
    }
}
