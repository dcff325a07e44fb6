//! The steps of a count: one for each shader, with the buffers that it reads and writes.

use std::ops::Range;

use bitply_kernel::Node;

use super::{
    device::Device,
    memory::Buffer,
    plan::{self, Classes, Part},
    settings::{GatherSettings, ListSettings, MergeSettings},
    shaders::Shader,
};
use crate::{PerftError, Progress, backend::gpu_error::Fault};

/// The words of a board.
pub(super) const BOARD_WORDS: usize = 8;

/// The boards of one ply, or some of them.
pub(super) struct Batch {
    low_words: Buffer,
    high_words: Buffer,
    pub(super) len: usize,
}

/// What is needed to make the children.
pub(super) struct Moves {
    codes: Buffer,
    /// For each distinct child, one of its links.
    survivors: Buffer,
}

/// What is needed to add the children's counts to their parents'.
pub(super) struct Links {
    pub(super) parents: Buffer,
    /// For each link, the index of its child among the survivors.
    pub(super) targets: Buffer,
    pub(super) len: usize,
}

/// The counts of some children.
pub(super) struct Counts<'a> {
    pub(super) buffer: &'a Buffer,
    pub(super) children: Range<usize>,
    pub(super) depth: u32,
}

pub(super) struct Steps<'a> {
    pub(super) device: &'a Device,
    pub(super) progress: &'a Progress,
}

impl Steps<'_> {
    pub(super) fn upload(&self, nodes: &[Node]) -> Result<Batch, Fault> {
        let turned = nodes.iter().flat_map(|node| node.0).map(u64::swap_bytes);
        let (low, high): (Vec<_>, Vec<_>) =
            turned.map(|plane| (plane as u32, (plane >> 32) as u32)).unzip();
        Ok(Batch {
            low_words: self.device.upload(&low)?,
            high_words: self.device.upload(&high)?,
            len: nodes.len(),
        })
    }

    /// The number of legal moves in each run of `run` consecutive boards.
    pub(super) fn measure(&self, batch: &Batch, run: usize) -> Result<Buffer, PerftError> {
        let totals = self.device.zeros(batch.len.div_ceil(run))?;
        self.run_on(batch, Shader::Measure, 0..batch.len, &[run], &[&totals])?;
        Ok(totals)
    }

    /// The number of children in each class.
    pub(super) fn census(&self, batch: &Batch, bits: usize) -> Result<Vec<u32>, PerftError> {
        let census = self.device.zeros(1 << bits)?;
        let unused = &self.device.placeholder;
        let settings =
            ListSettings { class_bits: bits, takes_census: true, ..ListSettings::default() };
        self.run_on(
            batch,
            Shader::List,
            0..batch.len,
            &settings.words(),
            &[unused, unused, &census],
        )?;
        Ok(self.device.read(&census)?)
    }

    /// Allocates room for `len` links.
    pub(super) fn allocate_links(&self, len: usize) -> Result<(Links, Moves), Fault> {
        let buffer = || self.device.allocate(len);
        let links = Links { parents: buffer()?, targets: buffer()?, len };
        Ok((links, Moves { codes: buffer()?, survivors: buffer()? }))
    }

    /// Lists a part's children, and merges the equal ones if there is a table.
    pub(super) fn link(
        &self,
        batch: &Batch,
        part: &Part,
        links: &mut Links,
        moves: &Moves,
        table: Option<&Buffer>,
    ) -> Result<(), PerftError> {
        let unused = &self.device.placeholder;
        links.len = part.links;
        // Reset the device's counters of links and of survivors.
        self.device.write(&self.device.status, &[0, 0])?;
        let filter = match &part.classes {
            Some(Classes { bits, range }) => {
                ListSettings { class_bits: *bits, classes: range.clone(), takes_census: false }
            }
            None => ListSettings::default(),
        };
        let buffers = [&links.parents, &moves.codes, unused];
        self.run_on(batch, Shader::List, part.parents.clone(), &filter.words(), &buffers)?;

        let mut settings = MergeSettings { links: links.len, slots: 0, probes: 0 };
        if let Some(table) = table {
            self.device.clear(table)?;
            settings.slots = table.words;
            settings.probes = self.device.capacities.probes;
        }
        let table = table.unwrap_or(unused);
        let buffers = [&links.parents, &moves.codes, &links.targets, &moves.survivors, table];
        self.run_on(batch, Shader::Merge, 0..links.len, &settings.words(), &buffers)
    }

    /// The number of distinct children that the last [`Steps::link`] found.
    pub(super) fn survivors(&self, links: &Links) -> Result<usize, PerftError> {
        let survivors = self.check_status()?;
        if (1..=links.len).contains(&survivors) { Ok(survivors) } else { Err(self.fault()) }
    }

    /// Waits for the device, and fails if any shader has. Returns the number of survivors.
    pub(super) fn check_status(&self) -> Result<usize, PerftError> {
        match self.device.read(&self.device.status)?[..] {
            [_, survivors, 0, 0] => Ok(survivors as usize),
            [_, _, _, 0] => Err(PerftError::Overflow),
            _ => Err(self.fault()),
        }
    }

    pub(super) fn fault(&self) -> PerftError {
        Fault::Miscounts(self.device.adapter.clone(), "its shaders disagree".into()).into()
    }

    /// Orders the children by class, so that those with children in common stay together.
    pub(super) fn sort(
        &self,
        batch: &Batch,
        links: &Links,
        moves: &mut Moves,
        survivors: usize,
    ) -> Result<(), PerftError> {
        let bits = plan::class_bits(survivors);
        let cursors = self.device.zeros(1 << bits)?;
        let sorted = self.device.allocate(survivors)?;
        let buffers = [&links.parents, &moves.codes, &links.targets, &moves.survivors, &cursors];
        self.run_on(batch, Shader::Classify, 0..survivors, &[bits], &buffers)?;

        let mut starts = self.device.read(&cursors)?;
        let mut next = 0_u32;
        for start in &mut starts {
            let end = next.wrapping_add(*start);
            *start = std::mem::replace(&mut next, end);
        }
        self.device.write(&cursors, &starts)?;
        let buffers = [&links.targets, &moves.survivors, &cursors, &sorted];
        self.device.run(Shader::Sort, 0..survivors, &[], &buffers, self.progress)?;
        moves.survivors = sorted;
        Ok(())
    }

    pub(super) fn make(
        &self,
        batch: &Batch,
        links: &Links,
        moves: &Moves,
        children: &Range<usize>,
    ) -> Result<Batch, PerftError> {
        let (first_child, len) = (children.start, children.len());
        let low_words = self.device.allocate(len * BOARD_WORDS / 2)?;
        let high_words = self.device.allocate(len * BOARD_WORDS / 2)?;
        let buffers = [&links.parents, &moves.codes, &moves.survivors, &low_words, &high_words];
        self.run_on(batch, Shader::Make, 0..len, &[first_child], &buffers)?;
        Ok(Batch { low_words, high_words, len })
    }

    /// Counts some of the distinct children to depth 2.
    pub(super) fn count_leaves(
        &self,
        batch: &Batch,
        links: &Links,
        moves: &Moves,
        children: Range<usize>,
        counts: &Buffer,
    ) -> Result<(), PerftError> {
        let buffers = [&links.parents, &moves.codes, &moves.survivors, counts];
        self.run_on(batch, Shader::Leaves, children.clone(), &[], &buffers)?;
        self.run_on(batch, Shader::RookLeaves, children, &[], &buffers)
    }

    /// How many children [`Steps::count_leaves`] should take at once. Of its two shaders, one may have
    /// had nothing to do and so look fast. We go by the slower one.
    pub(super) fn leaves_in_dispatch(&self) -> usize {
        let queue = self.device.queue.borrow();
        queue.dispatch_size(Shader::Leaves).min(queue.dispatch_size(Shader::RookLeaves))
    }

    /// Adds some children's counts to their parents' totals.
    pub(super) fn gather(
        &self,
        links: &Links,
        Counts { buffer, children, depth }: Counts,
        totals: &Buffer,
    ) -> Result<(), PerftError> {
        let settings = GatherSettings {
            children,
            child_limbs: plan::limbs(depth),
            parent_limbs: plan::limbs(depth + 1),
        };
        let buffers = [&links.parents, &links.targets, buffer, totals];
        self.device.run(Shader::Gather, 0..links.len, &settings.words(), &buffers, self.progress)
    }

    pub(super) fn download(&self, counts: &Buffer, depth: u32) -> Result<Vec<u128>, PerftError> {
        self.check_status()?;
        let joined =
            |limbs: &[u32]| limbs.iter().rfold(0, |sum, &limb| sum << 32 | u128::from(limb));
        Ok(self.device.read(counts)?.chunks(plan::limbs(depth)).map(joined).collect())
    }

    fn run_on(
        &self,
        batch: &Batch,
        shader: Shader,
        items: Range<usize>,
        settings: &[usize],
        buffers: &[&Buffer],
    ) -> Result<(), PerftError> {
        let buffers = [&[&batch.low_words, &batch.high_words], buffers].concat();
        self.device.run(shader, items, settings, &buffers, self.progress)
    }
}
