//! The distinct positions of each ply.
//!
//! A ply is generated from the latest one that was small enough to keep. If its positions do not
//! fit the memory, it is generated several times, and each pass takes one range of their hashes.

mod set;

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use bitply_core::{Position, Variant};
use bitply_kernel::{Batch, FULL, Node, entry::Kernel};
use rayon::prelude::*;
use set::{Full, NodeSet};

use super::check_depth;
use crate::{
    Counter, PerftError, Progress,
    cache::{
        Salts,
        memory::{MIB, within_spare_memory},
    },
};

const DEFAULT_MIB: u64 = 4096;
/// A pass aims to fill this share of its table, which is full at 7/8.
const PLANNED_LOAD: f64 = 0.78;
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
            salts: Salts::new(self.options.seed),
            progress,
            most_nodes: (mib * MIB) as usize / size_of::<Node>(),
            kept: vec![Node::new(position)],
            kept_ply: 0,
            sizes: vec![1],
        };
        self.pool()?.install(|| (1..=depth).map(|ply| census.count(ply)).collect())
    }
}

struct Census<'a> {
    kernel: Kernel,
    salts: Salts,
    progress: &'a Progress,
    /// What the memory holds, in `kept` and in the table together.
    most_nodes: usize,
    kept: Vec<Node>,
    kept_ply: u32,
    /// The result of each ply so far.
    sizes: Vec<u64>,
}

enum Stop {
    Cancelled,
    Full,
}

impl Census<'_> {
    fn count(&mut self, ply: u32) -> Result<u64, PerftError> {
        self.progress.restart();
        let mut expected = self.expected_size();
        let mut found = 0;
        let mut next_hash = Some(0_u64);
        while let Some(first) = next_hash {
            let room = self.most_nodes - self.kept.len();
            let slots = room.min((expected / PLANNED_LOAD) as usize + 1);
            let span = (HASHES * slots as f64 * PLANNED_LOAD / expected) as u64;
            let last = first.saturating_add(span);
            let mut set = NodeSet::new(slots)?;
            match self.pass(ply, first..=last, &mut set) {
                Err(Stop::Cancelled) => return Err(PerftError::Cancelled),
                Err(Stop::Full) => expected *= 2.0,
                Ok(size) => {
                    found += size as u64;
                    next_hash = last.checked_add(1);
                    expected = found.max(1) as f64 * HASHES / last as f64;
                    if first == 0 && last == u64::MAX && size <= self.most_nodes / 2 {
                        self.kept = set.into_nodes();
                        self.kept_ply = ply;
                    }
                }
            }
        }
        self.sizes.push(found);
        Ok(found)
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
    fn pass(
        &self,
        ply: u32,
        hashes: RangeInclusive<u64>,
        set: &mut NodeSet,
    ) -> Result<usize, Stop> {
        let first = *hashes.start();
        let span = hashes.end() - first;
        let shards = set.shards();
        let gather = |batch: &Batch, chosen: &mut Vec<(u64, Node)>| {
            chosen.resize(batch.len(), (0, Node([0; 4])));
            let mut len = 0;
            // Whether a hash is in the range cannot be predicted, so no branch depends on it.
            for index in 0..batch.len() {
                let node = batch.node(index).canonical();
                let hash = self.salts.hash(&node);
                chosen[len] = (hash, node);
                len += usize::from(hash.wrapping_sub(first) <= span);
            }
            shards.insert_all(&chosen[..len]).map_err(|Full| Stop::Full)
        };
        let task_size = (self.kept.len() / 256).clamp(1, FULL);
        let done = AtomicUsize::new(0);
        let batches = || (self.kept_ply..=ply).map(|_| Batch::default()).collect::<Vec<_>>();
        self.kept.par_chunks(task_size).try_for_each_init(
            || (batches(), Vec::new()),
            |(batches, chosen), roots| {
                batches[0].fill(roots.iter().copied());
                self.descend(batches, &mut |batch| gather(batch, chosen))?;
                let share = (done.fetch_add(roots.len(), Relaxed) + roots.len()) as f64
                    / self.kept.len() as f64;
                self.progress.reach((first as f64 + share * span as f64) / HASHES);
                Ok(())
            },
        )?;
        Ok(shards.len())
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
            next = self.kernel.expand(nodes, next, &mut deeper[0]);
            self.descend(deeper, visit)?;
        }
        Ok(())
    }
}
