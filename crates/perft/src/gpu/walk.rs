//! The walk through the perft tree on the GPU.
//!
//! The walk is breadth-first within a batch of positions, and depth-first between batches. One ply
//! goes like this:
//!
//! 1. Count the moves of the batch, and cut its children into *parts* that fit the free memory.
//! 2. For one part, write a *link* for each move: the index of the parent, and the move.
//! 3. Merge the links that lead to the same position. The one link that is kept is the *survivor*.
//! 4. Make the survivors' moves, which gives the next batch, and count that batch recursively.
//! 5. Add each child's count to every parent that has a link to it.
//!
//! For example, 1. e3 e6 2. d3 and 1. d3 e6 2. e3 are two links with one survivor. That position is
//! counted once, and step 5 adds its count to both parents. So every root still gets its own total.
//!
//! All sizes are in 32-bit words. A `weight` is a piece of work's share of the progress bar.

use std::{iter, rc::Rc};

use bitply_core::MAX_MOVES;
use bitply_kernel::Node;

use super::{
    memory::Buffer,
    plan::{self, Part},
    shaders::TILE,
    steps::{BOARD_WORDS, Batch, Counts, Links, Steps},
};
use crate::PerftError;

/// The memory for one link: its parent, its move, its child's index, an entry in the list of
/// survivors, and two slots of the merge table. The sort later reuses the table's two words.
const LINK_WORDS: usize = 6;
/// The largest part at the last ply. A larger part would find hardly any more transpositions.
const MOST_LEAF_LINKS: usize = 1 << 24;
/// From this depth up, links are moved to the host while their children are counted. Copying them
/// takes no time compared with such a count.
const PARKING_DEPTH: u32 = 9;
/// The most links that wait on the host at once: 512 MiB.
const PARKING_WORDS: usize = 128 << 20;

pub(super) struct Walk<'a> {
    steps: Steps<'a>,
    /// The device memory that the walk may use.
    budget: usize,
    merges: bool,
    parked_words: usize,
    advance: &'a mut dyn FnMut(u64),
}

impl<'a> Walk<'a> {
    /// `advance` is called with the weight of each piece of work that is finished.
    pub(super) fn new(
        steps: Steps<'a>,
        budget: usize,
        merges: bool,
        advance: &'a mut dyn FnMut(u64),
    ) -> Walk<'a> {
        Walk { steps, budget, merges, parked_words: 0, advance }
    }

    pub(super) fn count_roots(
        &mut self,
        roots: &[Node],
        depth: u32,
        weight: u64,
    ) -> Result<Vec<u128>, PerftError> {
        if depth == 0 {
            (self.advance)(weight);
            return Ok(vec![1; roots.len()]);
        }
        self.steps.device.start_count()?;
        let mut counts = Vec::new();
        let mut split = ProgressSplit { weight, size: roots.len() };
        for roots in roots.chunks(self.batch_room(roots.len(), depth)) {
            let totals = self.count(self.steps.upload(roots)?, depth, split.take(roots.len()))?;
            counts.extend(self.steps.download(&totals, depth)?);
        }
        Ok(counts)
    }

    /// Counts each position of a batch to `depth`. Returns a buffer with one total for each position.
    fn count(&mut self, batch: Batch, depth: u32, weight: u64) -> Result<Buffer, PerftError> {
        if depth == 1 {
            (self.advance)(weight);
            return self.steps.measure(&batch, 1);
        }
        let total_words = batch.len * plan::limbs(depth);
        let parts = self.plan(&batch, depth, total_words)?;
        let mut split = ProgressSplit { weight, size: parts.iter().map(|part| part.links).sum() };
        if parts.is_empty() {
            (self.advance)(weight);
            return Ok(self.steps.device.zeros(total_words)?);
        }
        if depth == 3 {
            return self.count_last_plies(&batch, &parts, split);
        }

        // Each part holds an `Rc` of the batch, so the parents are freed once the last part's children
        // are made. The totals are allocated only when the first counts come back. So while a ply with
        // a single part is counted, it keeps only its links in memory.
        let mut totals = Totals { words: total_words, buffer: None };
        for (part, batch) in parts.iter().zip(iter::repeat_n(Rc::new(batch), parts.len())) {
            self.count_part(batch, part, depth - 1, split.take(part.links), &mut totals)?;
        }
        Ok(totals.buffer.expect("each part has a child"))
    }

    /// Counts the children in one part to `depth`, and adds their counts to their parents' `totals`.
    fn count_part(
        &mut self,
        batch: Rc<Batch>,
        part: &Part,
        depth: u32,
        weight: u64,
        totals: &mut Totals,
    ) -> Result<(), PerftError> {
        let (mut links, mut moves) = self.steps.allocate_links(part.links)?;
        let table = self.table(part.links)?;
        self.steps.link(&batch, part, &mut links, &moves, table.as_ref())?;
        let survivors = self.steps.survivors(&links)?;
        drop(table);
        if self.merges {
            self.steps.sort(&batch, &links, &mut moves, survivors)?;
        }

        let room = self.batch_room(survivors, depth);
        let mut split = ProgressSplit { weight, size: survivors };
        // One `Rc` for each batch of children. Dropping the last one frees the parents and the moves.
        let sources = iter::repeat_n(Rc::new((batch, moves)), survivors.div_ceil(room));
        for (first, source) in (0..).step_by(room).zip(sources) {
            let children = first..survivors.min(first + room);
            let (parents, moves) = &*source;
            let made = self.steps.make(parents, &links, moves, &children)?;
            drop(source);
            let weight = split.take(children.len());
            let counts;
            (links, counts) = self.count_below(links, made, depth, weight)?;
            let totals = match &mut totals.buffer {
                Some(buffer) => buffer,
                none => none.insert(self.steps.device.zeros(totals.words)?),
            };
            self.steps.gather(&links, Counts { buffer: &counts, children, depth }, totals)?;
        }
        Ok(())
    }

    /// Counts `children`, and hands back the links. Far above the leaves, the links are parked on the
    /// host during the count. Otherwise, in a deep endgame, the links of all the plies above would fill
    /// the device and leave no room for merging.
    fn count_below(
        &mut self,
        links: Links,
        children: Batch,
        depth: u32,
        weight: u64,
    ) -> Result<(Links, Buffer), PerftError> {
        let device = self.steps.device;
        let len = links.len;
        if depth < PARKING_DEPTH || self.parked_words + 2 * len > PARKING_WORDS {
            return Ok((links, self.count(children, depth, weight)?));
        }
        let parents = device.read(&links.parents)?;
        let targets = device.read(&links.targets)?;
        drop(links);
        self.parked_words += 2 * len;
        let counts = self.count(children, depth, weight)?;
        self.parked_words -= 2 * len;
        let links =
            Links { parents: device.upload(&parents)?, targets: device.upload(&targets)?, len };
        Ok((links, counts))
    }

    /// Counts a batch to depth 3. The `leaves` shader counts each child to depth 2 without storing it.
    /// All parts reuse one set of buffers.
    fn count_last_plies(
        &mut self,
        batch: &Batch,
        parts: &[Part],
        mut split: ProgressSplit,
    ) -> Result<Buffer, PerftError> {
        let longest = parts.iter().map(|part| part.links).max().unwrap_or(0);
        let (mut links, moves) = self.steps.allocate_links(longest)?;
        let table = self.table(longest)?;
        let totals = self.steps.device.zeros(batch.len)?;
        // The merge table is not needed once the merge is over, so its buffer also takes the counts.
        let own_counts = if self.merges { 0 } else { longest };
        let own_counts = self.steps.device.allocate(own_counts)?;
        let counts = table.as_ref().unwrap_or(&own_counts);
        for part in parts {
            self.steps.link(batch, part, &mut links, &moves, table.as_ref())?;
            // Dispatch exactly one thread for each survivor. Idle threads would end at once, and the
            // timing that sizes the next dispatch would be too low.
            let survivors = self.steps.survivors(&links)?;
            let mut split = ProgressSplit { weight: split.take(part.links), size: survivors };
            while split.size > 0 {
                let first = survivors - split.size;
                let len = self.steps.leaves_in_dispatch().min(split.size);
                self.steps.count_leaves(batch, &links, &moves, first..first + len, counts)?;
                (self.advance)(split.take(len));
            }
            let counts = Counts { buffer: counts, children: 0..survivors, depth: 2 };
            self.steps.gather(&links, counts, &totals)?;
        }
        Ok(totals)
    }

    fn table(&self, links: usize) -> Result<Option<Buffer>, PerftError> {
        Ok(self.merges.then(|| self.steps.device.allocate(2 * links)).transpose()?)
    }

    /// Cuts the children of a batch into parts. Leaves `total_words` free for the batch's totals.
    fn plan(&self, batch: &Batch, depth: u32, total_words: usize) -> Result<Vec<Part>, PerftError> {
        let device = self.steps.device;
        let free = self.free().saturating_sub(total_words) / LINK_WORDS;
        let mut longest = device.capacities.buffer / 2;
        if depth == 3 {
            longest = longest.min(MOST_LEAF_LINKS);
        }
        // This ply and each ply below it get an equal amount of the free memory.
        let part_limit = (free / plies_below(depth)).min(longest);
        // Moves are counted for runs of parents, and a part is made of whole runs. So one run must fit
        // a part even if each of its parents has `MAX_MOVES`.
        let run = (part_limit / MAX_MOVES).clamp(1, TILE);
        let moves = device.read(&self.steps.measure(batch, run)?)?;
        if moves.iter().any(|&moves| moves as usize > run * MAX_MOVES) {
            return Err(self.steps.fault());
        }

        // Merging finds the most transpositions in a single part, so a single part may pass the limit.
        let links: usize = moves.iter().map(|&moves| moves as usize).sum();
        let is_whole = links <= part_limit || self.merges && links <= (free * 2 / 3).min(longest);
        if self.merges && !is_whole && depth > 3 {
            // Cut by class, so that equal children land in the same part. Each part must then scan all
            // the parents, but the extra merging saves more than that costs.
            let class_sizes = self.steps.census(batch, plan::class_bits(links.min(part_limit)))?;
            if class_sizes.iter().map(|&children| children as usize).sum::<usize>() != links {
                return Err(self.steps.fault());
            }
            if let Some(parts) = plan::by_classes(&class_sizes, batch.len, part_limit) {
                return Ok(parts);
            }
        }
        Ok(plan::by_parents(&moves, run, batch.len, if is_whole { links } else { part_limit }))
    }

    /// How many of `boards` positions go into one batch. All of them do, if they fit half the free memory.
    fn batch_room(&self, boards: usize, depth: u32) -> usize {
        // Each position needs its board, its total, and one word for its number of moves.
        let free = self.free() / (BOARD_WORDS + plan::limbs(depth) + 1);
        let room = if boards <= free / 2 { boards } else { free / (plies_below(depth) + 1) };
        room.clamp(1, self.steps.device.capacities.buffer / (BOARD_WORDS / 2))
    }

    fn free(&self) -> usize {
        self.budget.saturating_sub(self.steps.device.ledger.held())
    }
}

/// The plies that need memory below a batch. The last two need none.
fn plies_below(depth: u32) -> usize {
    depth.saturating_sub(2).max(1) as usize
}

struct Totals {
    words: usize,
    buffer: Option<Buffer>,
}

/// Divides a weight among pieces of work in proportion to their sizes. The pieces add up exactly.
pub(super) struct ProgressSplit {
    pub(super) weight: u64,
    /// The size of the work that has not been given its weight yet.
    pub(super) size: usize,
}

impl ProgressSplit {
    pub(super) fn take(&mut self, size: usize) -> u64 {
        let part = (u128::from(self.weight) * size as u128 / self.size as u128) as u64;
        self.weight -= part;
        self.size -= size;
        part
    }
}
