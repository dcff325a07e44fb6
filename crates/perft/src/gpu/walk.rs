//! The tree on the device. It is walked down in batches, as large as the memory allows, and the
//! counts are gathered back up along the links, so each root gets its own.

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

/// Its parent, move and target, a survivor, and two slots of the table. Those two words later
/// serve for sorting.
const LINK_WORDS: usize = 6;
/// Longer parts of the last ply merge hardly more.
const MOST_LEAF_LINKS: usize = 1 << 24;
/// From this depth up, a trip to the host is nothing beside the work below.
const PARKING_DEPTH: u32 = 9;
/// 512 MiB of the host's memory.
const PARKING_WORDS: usize = 128 << 20;

pub(super) struct Walk<'a> {
    steps: Steps<'a>,
    /// Words of the device's memory.
    budget: usize,
    merges: bool,
    parked_words: usize,
    advance: &'a mut dyn FnMut(u64),
}

impl<'a> Walk<'a> {
    /// `advance` is given each finished piece of a count's share.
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
        share: u64,
    ) -> Result<Vec<u128>, PerftError> {
        if depth == 0 {
            (self.advance)(share);
            return Ok(vec![1; roots.len()]);
        }
        self.steps.device.start_count()?;
        let mut counts = Vec::new();
        let mut shares = Shares { share, size: roots.len() };
        for roots in roots.chunks(self.batch_room(roots.len(), depth)) {
            let totals = self.count(self.steps.upload(roots)?, depth, shares.take(roots.len()))?;
            counts.extend(self.steps.download(&totals, depth)?);
        }
        Ok(counts)
    }

    fn count(&mut self, batch: Batch, depth: u32, share: u64) -> Result<Buffer, PerftError> {
        if depth == 1 {
            (self.advance)(share);
            return self.steps.measure(&batch, 1);
        }
        let total_words = batch.len * plan::limbs(depth);
        let parts = self.plan(&batch, depth, total_words)?;
        let mut shares = Shares { share, size: parts.iter().map(|part| part.links).sum() };
        if parts.is_empty() {
            (self.advance)(share);
            return Ok(self.steps.device.zeros(total_words)?);
        }
        if depth == 3 {
            return self.count_last_plies(&batch, &parts, shares);
        }

        // The totals are allocated late, and the last part takes the batch with it. So a narrow
        // tree holds next to nothing for the plies above.
        let mut totals = Totals { words: total_words, buffer: None };
        for (part, batch) in parts.iter().zip(iter::repeat_n(Rc::new(batch), parts.len())) {
            self.count_part(batch, part, depth - 1, shares.take(part.links), &mut totals)?;
        }
        Ok(totals.buffer.expect("each part has a child"))
    }

    /// `depth` is that of the children.
    fn count_part(
        &mut self,
        batch: Rc<Batch>,
        part: &Part,
        depth: u32,
        share: u64,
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
        let mut shares = Shares { share, size: survivors };
        let sources = iter::repeat_n(Rc::new((batch, moves)), survivors.div_ceil(room));
        for (first, source) in (0..).step_by(room).zip(sources) {
            let children = first..survivors.min(first + room);
            let made = self.steps.make(&source.0, &links, &source.1, &children)?;
            drop(source);
            let share = shares.take(children.len());
            let counts;
            (links, counts) = self.count_below(links, made, depth, share)?;
            let totals = match &mut totals.buffer {
                Some(buffer) => buffer,
                none => none.insert(self.steps.device.zeros(totals.words)?),
            };
            self.steps.gather(&links, Counts { buffer: &counts, children, depth }, totals)?;
        }
        Ok(())
    }

    /// Far above the leaves, the links wait on the host meanwhile. In a deep ending they would
    /// otherwise fill the device ply by ply, until nothing merged.
    fn count_below(
        &mut self,
        links: Links,
        children: Batch,
        depth: u32,
        share: u64,
    ) -> Result<(Links, Buffer), PerftError> {
        let device = self.steps.device;
        let len = links.len;
        if depth < PARKING_DEPTH || self.parked_words + 2 * len > PARKING_WORDS {
            return Ok((links, self.count(children, depth, share)?));
        }
        let parents = device.read(&links.parents)?;
        let targets = device.read(&links.targets)?;
        drop(links);
        self.parked_words += 2 * len;
        let counts = self.count(children, depth, share)?;
        self.parked_words -= 2 * len;
        let links =
            Links { parents: device.upload(&parents)?, targets: device.upload(&targets)?, len };
        Ok((links, counts))
    }

    /// Depth 3. One set of buffers serves all parts.
    fn count_last_plies(
        &mut self,
        batch: &Batch,
        parts: &[Part],
        mut shares: Shares,
    ) -> Result<Buffer, PerftError> {
        let longest = parts.iter().map(|part| part.links).max().unwrap_or(0);
        let (mut links, moves) = self.steps.allocate_links(longest)?;
        let table = self.table(longest)?;
        let totals = self.steps.device.zeros(batch.len)?;
        // The table has done its work by the time that the counts are written.
        let own_counts = if self.merges { 0 } else { longest };
        let own_counts = self.steps.device.allocate(own_counts)?;
        let counts = table.as_ref().unwrap_or(&own_counts);
        for part in parts {
            self.steps.link(batch, part, &mut links, &moves, table.as_ref())?;
            // Threads with no survivor would end at once, and make `leaves` seem quicker than it is.
            let survivors = self.steps.survivors(&links)?;
            let mut shares = Shares { share: shares.take(part.links), size: survivors };
            while shares.size > 0 {
                let first = survivors - shares.size;
                let len = self.steps.leaves_in_dispatch().min(shares.size);
                self.steps.count_leaves(batch, &links, &moves, first..first + len, counts)?;
                (self.advance)(shares.take(len));
            }
            let counts = Counts { buffer: counts, children: 0..survivors, depth: 2 };
            self.steps.gather(&links, counts, &totals)?;
        }
        Ok(totals)
    }

    fn table(&self, links: usize) -> Result<Option<Buffer>, PerftError> {
        Ok(self.merges.then(|| self.steps.device.allocate(2 * links)).transpose()?)
    }

    /// Cuts the children of a batch into parts. `total_words` are kept free for its counts.
    fn plan(&self, batch: &Batch, depth: u32, total_words: usize) -> Result<Vec<Part>, PerftError> {
        let device = self.steps.device;
        let free = self.free().saturating_sub(total_words) / LINK_WORDS;
        let mut longest = device.capacities.buffer / 2;
        if depth == 3 {
            longest = longest.min(MOST_LEAF_LINKS);
        }
        let share = (free / plies_below(depth)).min(longest);
        // Even the longest run of parents must fit.
        let run = (share / MAX_MOVES).clamp(1, TILE);
        let moves = device.read(&self.steps.measure(batch, run)?)?;
        if moves.iter().any(|&moves| moves as usize > run * MAX_MOVES) {
            return Err(self.steps.fault());
        }

        // A ply that stays whole merges best, so it may take more than its share.
        let links: usize = moves.iter().map(|&moves| moves as usize).sum();
        let is_whole = links <= share || self.merges && links <= (free * 2 / 3).min(longest);
        if self.merges && !is_whole && depth > 3 {
            // Parts that share no class also share few grandchildren. That pays for going
            // through all the parents for each part.
            let census = self.steps.census(batch, plan::class_bits(links.min(share)))?;
            if census.iter().map(|&children| children as usize).sum::<usize>() != links {
                return Err(self.steps.fault());
            }
            if let Some(parts) = plan::by_classes(&census, batch.len, share) {
                return Ok(parts);
            }
        }
        Ok(plan::by_parents(&moves, run, batch.len, if is_whole { links } else { share }))
    }

    /// How many of some boards go into one batch.
    fn batch_room(&self, boards: usize, depth: u32) -> usize {
        // One more word is for measuring it.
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

/// Divides a share of the progress among pieces of work, by their sizes and with nothing over.
pub(super) struct Shares {
    pub(super) share: u64,
    pub(super) size: usize,
}

impl Shares {
    pub(super) fn take(&mut self, size: usize) -> u64 {
        let part = (u128::from(self.share) * size as u128 / self.size as u128) as u64;
        self.share -= part;
        self.size -= size;
        part
    }
}
