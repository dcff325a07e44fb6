//! The distinct positions of each ply.
//!
//! A ply is generated from the latest one that was small enough to keep. If its positions do not
//! fit the memory, it is generated several times, and each pass takes one range of their hashes.

mod hash;
mod recent;
mod set;

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use bitply_core::{Position, Variant};
use bitply_kernel::{Batch, FULL, Node, entry::Kernel};
use hash::Salts;
use rayon::prelude::*;
use recent::Recent;
use set::{Full, NodeSet};

use super::check_depth;
use crate::{
    Counter, PerftError, Progress,
    cache::memory::{MIB, within_spare_memory},
};

const DEFAULT_MIB: u64 = 4096;
/// A pass aims to fill this share of its table, which is full at 7/8.
const PLANNED_LOAD: f64 = 0.78;
/// A ply's first pass aims higher. Its size is only a guess, which tends to be a tenth too high,
/// since more moves transpose with each ply.
const FIRST_LOAD: f64 = 0.87;
/// A thread keeps so many of its latest positions, where the CPU's caches can hold them.
const MOST_RECENT: usize = 1 << 14;
const MOST_IN_TASK: usize = 1 << 15;
/// The number of hashes.
const HASHES: f64 = u64::MAX as f64;

impl Counter {
    /// The number of distinct positions at each ply from 1 to `depth`. Clocks are ignored, and an en
    /// passant square counts only if the capture is legal.
    ///
    /// Whole positions are compared, so the figures are exact. They take as much memory as the cache
    /// was given, but apart from it, and less memory means more passes. If no size was given, or 0,
    /// they take up to 4 GiB or a quarter of the free memory. The progress starts again with each ply.
    ///
    /// ```
    /// use bitply_core::Position;
    /// use bitply_perft::{Counter, Options, Progress};
    ///
    /// let counter = Counter::new(Options::new())?;
    /// let plies = counter.unique_positions(&Position::startpos(), 3, &Progress::new())?;
    /// assert_eq!(plies, [20, 400, 5362]);
    /// # Ok::<(), bitply_perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// Past [`MAX_DEPTH`](crate::MAX_DEPTH), on the GPU, for a variant, if cancelled, or if the system refuses the
    /// memory.
    pub fn unique_positions(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<u64>, PerftError> {
        check_depth(depth)?;
        self.refuse_gpu("count distinct positions")?;
        if position.variant() != Variant::Chess {
            return Err(PerftError::OnlyChess(
                "the count of distinct positions takes",
                position.variant(),
            ));
        }
        let mib = match self.options.hash_mib {
            mib if mib > 0 && !self.options.is_hash_suited => mib,
            _ => within_spare_memory(DEFAULT_MIB).max(1),
        };
        let mut census = Census {
            kernel: self.kernel,
            seed: self.options.seed,
            progress,
            most_nodes: (mib * MIB) as usize / size_of::<Node>(),
            kept: vec![Node::new(position)],
            kept_ply: 0,
            last_ply: depth,
            sizes: vec![1],
        };
        self.pool()?.install(|| (1..=depth).map(|ply| census.count(ply)).collect())
    }
}

struct Census<'a> {
    kernel: Kernel,
    seed: u64,
    progress: &'a Progress,
    /// What the memory holds, in `kept` and in the table together.
    most_nodes: usize,
    kept: Vec<Node>,
    kept_ply: u32,
    last_ply: u32,
    /// The result of each ply so far.
    sizes: Vec<u64>,
}

enum Stop {
    Cancelled,
    Full,
}

impl From<Full> for Stop {
    fn from(Full: Full) -> Stop {
        Stop::Full
    }
}

impl Census<'_> {
    fn count(&mut self, ply: u32) -> Result<u64, PerftError> {
        self.progress.restart();
        let mut expected = self.expected_size();
        let mut found = 0;
        let mut next_hash = Some(0_u64);
        while let Some(first) = next_hash {
            let room = self.most_nodes
                - self.kept.len()
                - self.recent_slots() * rayon::current_num_threads();
            let slots = room.min((expected / PLANNED_LOAD) as usize + 1);
            let load = if first == 0 { FIRST_LOAD } else { PLANNED_LOAD };
            let span = (HASHES * slots as f64 * load / expected) as u64;
            let last = first.saturating_add(span);
            let set = NodeSet::new(slots, Salts::new(self.seed.wrapping_add(1)))?;
            match self.pass(ply, first..=last, &set) {
                Err(Stop::Cancelled) => return Err(PerftError::Cancelled),
                Err(Stop::Full) => expected *= 2.0,
                Ok(size) => {
                    found += size as u64;
                    next_hash = last.checked_add(1);
                    expected = found.max(1) as f64 * HASHES / last as f64;
                    if first == 0
                        && last == u64::MAX
                        && size <= self.most_nodes / 2
                        && ply < self.last_ply
                    {
                        // Frees the old ply before the new one is copied.
                        self.kept = Vec::new();
                        self.kept = set.into_nodes();
                        self.kept.par_sort_unstable_by_key(family);
                        self.kept_ply = ply;
                    }
                }
            }
        }
        self.sizes.push(found);
        Ok(found)
    }

    /// A power of two. All threads together take a small share of the memory.
    fn recent_slots(&self) -> usize {
        let share = self.most_nodes / 16 / rayon::current_num_threads();
        1 << share.min(self.kept.len() * 8).clamp(1, MOST_RECENT).ilog2()
    }

    /// The side to move is taken to multiply the positions as it did on its last turn.
    fn expected_size(&self) -> f64 {
        const LEAST: f64 = 8192.0;
        match self.sizes[..] {
            [.., before, after, latest] => {
                (latest as f64 * after as f64 / before.max(1) as f64).max(LEAST)
            }
            _ => LEAST,
        }
    }

    /// Gathers the positions whose hashes are in a range, and returns their number.
    fn pass(&self, ply: u32, hashes: RangeInclusive<u64>, set: &NodeSet) -> Result<usize, Stop> {
        let first = *hashes.start();
        let span = hashes.end() - first;
        let task_size = (self.kept.len() / 256).clamp(1, MOST_IN_TASK);
        let recent_slots = self.recent_slots();
        let salts = Salts::new(self.seed);
        let taken = AtomicUsize::new(0);
        let work = || {
            let mut batches: Vec<_> = (self.kept_ply..=ply).map(|_| Batch::default()).collect();
            let mut writer = set.writer();
            let mut chosen = Vec::new();
            let mut recent = Recent::new(recent_slots);
            let mut gather = |batch: &Batch| {
                chosen.resize(batch.len(), (Node([0; 4]), 0));
                let mut len = 0;
                // Whether a hash is in the range cannot be predicted, so no branch depends on it.
                for node in batch.iter().map(Node::canonical) {
                    let hash = salts.hash(&node);
                    chosen[len] = (node, hash);
                    len += usize::from(hash.wrapping_sub(first) <= span);
                }
                let new = recent.keep_new(&mut chosen[..len]);
                new.iter().try_for_each(|&(node, hash)| Ok(writer.insert(node, hash)?))
            };
            loop {
                let task = taken.fetch_add(1, Relaxed);
                let Some(roots) = self.kept.chunks(task_size).nth(task) else { break };
                for roots in roots.chunks(FULL) {
                    batches[0].fill(roots.iter().copied());
                    self.descend(&mut batches, &mut gather)?;
                }
                let share = (task * task_size + roots.len()) as f64 / self.kept.len() as f64;
                self.progress.reach((first as f64 + share * span as f64) / HASHES);
            }
            Ok(writer.finish()?)
        };
        let outcomes: Vec<Result<(), Stop>> = rayon::broadcast(|_| work());
        outcomes.into_iter().collect::<Result<(), _>>().map(|()| set.len())
    }

    /// Expands the first batch through all the others, and visits each filling of the last.
    fn descend(
        &self,
        batches: &mut [Batch],
        visit: &mut impl FnMut(&Batch) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (nodes, deeper) = batches.split_first_mut().expect("there is a batch for each ply");
        if deeper.is_empty() {
            return visit(nodes);
        }
        let mut next = 0;
        while next < nodes.len() {
            self.progress.check().map_err(|_| Stop::Cancelled)?;
            deeper[0].clear();
            next = self.kernel.expand(nodes, next..nodes.len(), &mut deeper[0]);
            self.descend(deeper, visit)?;
        }
        Ok(())
    }
}

/// A quiet move leaves the waiting side as it is. So in this order, a transposition usually comes
/// soon after its twin, and a thread finds it among its recent positions.
fn family(&Node([diagonal, orthogonal, special, moved]): &Node) -> (u64, u64) {
    (moved, (diagonal | orthogonal | special) & !moved)
}
