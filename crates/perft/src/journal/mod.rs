//! An append-only file of finished work units, from which a count resumes.

mod error;
mod file;
mod format;

use std::{
    fmt,
    fs::File,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bitply_core::Position;
use error::Fault;
pub use error::JournalError;
use file::{Access, first_line, judge_lock, next_line, open_plain_file};
use format::{Header, Records, kind_name};

use crate::{
    Kind, PerftError, Stats, Tally,
    counter::check_depth,
    stats::Figures,
    tree::units::{Split, identity},
};

/// Units at least this deep take far longer to count than to record.
const UNIT_DEPTH: u32 = 6;
/// A killed process loses no record. A power cut may lose those of about this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// One count's journal, locked for as long as this value lives.
/// [`Counter::complete`](crate::Counter::complete) does the work that it still lacks.
///
/// ```
/// use bitply_core::Position;
/// use bitply_perft::{Counter, Journal, Kind, Options, Progress};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("start.journal");
/// let mut journal = Journal::open(&path, &Position::startpos(), 5, Kind::Nodes)?;
/// let tally = Counter::new(Options::new())?.complete(&mut journal, &Progress::new())?;
/// assert_eq!((tally.nodes(), journal.finished_units()), (4_865_609, journal.units()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Journal {
    path: PathBuf,
    file: File,
    header: Header,
    records: Records,
    split: Split,
    counts: Vec<Option<Stats>>,
    damaged_records: u64,
    /// Whether the file may end in the middle of a line.
    is_torn: bool,
    is_locked: bool,
    last_sync: Instant,
}

impl Journal {
    /// Opens the journal of this count, or starts it if the file is missing or empty.
    ///
    /// A file that belongs to another position, variant, depth or kind of count, is in use, or is no journal
    /// at all is refused and left untouched. The position's clocks do not matter.
    ///
    /// # Errors
    /// The file is refused or cannot be opened, or the depth is past the limit.
    pub fn open(
        path: impl AsRef<Path>,
        position: &Position,
        depth: u32,
        kind: Kind,
    ) -> Result<Journal, PerftError> {
        Journal::open_with(path.as_ref(), position, depth, kind, Access::Write)
    }

    /// Reads an existing journal without locking it, so another run may be writing to it. Nothing
    /// can be recorded in the result. It is for [`Counter::recheck`](crate::Counter::recheck).
    ///
    /// # Errors
    /// As [`Journal::open`].
    pub fn read(
        path: impl AsRef<Path>,
        position: &Position,
        depth: u32,
        kind: Kind,
    ) -> Result<Journal, PerftError> {
        Journal::open_with(path.as_ref(), position, depth, kind, Access::Read)
    }

    fn open_with(
        path: &Path,
        position: &Position,
        depth: u32,
        kind: Kind,
        access: Access,
    ) -> Result<Journal, PerftError> {
        check_depth(depth)?;
        Journal::load(path, position, depth, kind, access)
            .map_err(|fault| JournalError { path: path.into(), fault }.into())
    }

    /// The position, depth and kind of the count that an existing journal belongs to. They are the
    /// arguments with which [`Journal::open`] opens it. The position's clocks are not stored.
    ///
    /// # Errors
    /// The file cannot be read, or is no journal.
    #[doc(hidden)]
    pub fn stored_count(path: impl AsRef<Path>) -> Result<(Position, u32, Kind), PerftError> {
        let path = path.as_ref();
        let read = || {
            let header = Header::read(&first_line(path)?).map_err(Fault::Unreadable)?;
            let damaged = Fault::Unreadable("has a damaged first line".into());
            Ok((header.read_position().ok_or(damaged)?, header.depth, header.kind))
        };
        read().map_err(|fault| JournalError { path: path.into(), fault }.into())
    }

    /// The number of work units that the count is cut into.
    pub fn units(&self) -> usize {
        self.counts.len()
    }

    /// The number of units that are recorded.
    pub fn finished_units(&self) -> usize {
        self.counts.iter().flatten().count()
    }

    /// The number of torn or damaged records that were passed over. Their units are counted again.
    pub fn damaged_records(&self) -> u64 {
        self.damaged_records
    }

    /// False on a file system that has no locks, as a cluster's often is. Nothing then keeps a
    /// second run from writing to the same file, so tell the user.
    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    fn load(
        path: &Path,
        position: &Position,
        depth: u32,
        kind: Kind,
        access: Access,
    ) -> Result<Journal, Fault> {
        let file = open_plain_file(path, access)?;
        let is_locked = access == Access::Write && judge_lock(file.try_lock())?;
        let mut input = BufReader::new(file.try_clone()?);
        let first_line = next_line(&mut input)?;
        let stored = Header::read(&first_line);
        let usual_ply = depth.saturating_sub(UNIT_DEPTH).max(u32::from(depth > 1));
        let split =
            Split::up_to(position, stored.as_ref().map_or(usual_ply, |header| header.split_ply));
        let units = split.units.len();
        let header = Header {
            kind,
            depth,
            split_ply: split.ply,
            units,
            variant: position.variant(),
            position: identity(position),
        };

        // A run that was stopped within its first line left a part of the very same one.
        let missing_part = header.line().strip_prefix(&first_line).map(String::from);
        if missing_part.is_none() {
            check_same_count(&stored.map_err(Fault::Unreadable)?, &header)?;
        }
        if depth > 0 && split.ply >= depth || depth > 1 && split.ply == 0 {
            return Err(Fault::Unreadable("has a split ply that does not fit its depth".into()));
        }
        let mut journal = Journal {
            path: path.into(),
            file,
            records: header.records(),
            header,
            split,
            counts: vec![None; units],
            damaged_records: 0,
            is_torn: false,
            is_locked,
            last_sync: Instant::now(),
        };
        journal.read_records(&mut input)?;
        if let Some(part) = missing_part.filter(|_| access == Access::Write) {
            journal.file.write_all(part.as_bytes()).map_err(Fault::Write)?;
        }
        Ok(journal)
    }

    fn read_records(&mut self, input: &mut impl BufRead) -> Result<(), Fault> {
        loop {
            let line = next_line(input)?;
            if line.is_empty() {
                return Ok(());
            }
            self.is_torn = !line.ends_with('\n');
            let Some((unit, count)) = self.records.read(&line) else {
                self.damaged_records += u64::from(!line.trim().is_empty());
                continue;
            };
            if *self.counts[unit].get_or_insert(count) != count {
                return Err(Fault::Unreadable(format!("has two different counts for unit {unit}")));
            }
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.header.kind
    }

    /// The depth to which each unit's position is counted.
    pub fn unit_depth(&self) -> u32 {
        self.header.depth - self.split.ply
    }

    /// The units that are still to count, each with its index and position.
    pub fn pending(&self) -> impl Iterator<Item = (usize, &Position)> {
        let units = self.split.units.iter().map(|unit| unit.position()).enumerate();
        units.filter(|&(unit, _)| self.counts[unit].is_none())
    }

    pub(crate) fn finished(&self) -> impl Iterator<Item = (usize, &Position, Stats)> {
        let units = self.split.units.iter().zip(&self.counts).enumerate();
        units.filter_map(|(index, (unit, count))| Some((index, unit.position(), (*count)?)))
    }

    /// Records the nodes of a pending unit that was counted elsewhere, such as on another machine.
    /// Only a journal of [`Kind::Nodes`] takes them.
    ///
    /// # Errors
    /// The unit is not pending, the journal is of statistics, or it cannot be written.
    pub fn record_nodes(&mut self, unit: usize, nodes: u128) -> Result<(), PerftError> {
        match (self.kind(), self.counts.get(unit)) {
            (Kind::Nodes, Some(None)) => self.record(unit, nodes.widened()),
            _ => Err(self.error(Fault::NotPending(unit))),
        }
    }

    pub(crate) fn record(&mut self, unit: usize, count: Stats) -> Result<(), PerftError> {
        let line =
            if self.is_torn { "\n" } else { "" }.to_owned() + &self.records.line(unit, count);
        self.is_torn = true;
        self.file.write_all(line.as_bytes()).map_err(|error| self.error(Fault::Write(error)))?;
        self.is_torn = false;
        self.counts[unit] = Some(count);
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Flushes the file to the disk, and adds up the whole count. No unit may be pending.
    ///
    /// # Errors
    /// A unit is pending, the sum overflows, or the file cannot be flushed.
    pub fn finish(&mut self) -> Result<Tally, PerftError> {
        if self.pending().next().is_some() {
            return Err(self.error(Fault::Unfinished));
        }
        self.sync()?;
        self.split.tally(self.kind(), self.header.depth, self.counts.iter().flatten().copied())
    }

    fn sync(&mut self) -> Result<(), PerftError> {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(|error| self.error(Fault::Write(error)))
    }

    fn error(&self, fault: Fault) -> PerftError {
        JournalError { path: self.path.clone(), fault }.into()
    }
}

fn check_same_count(stored: &Header, wanted: &Header) -> Result<(), Fault> {
    let Header { kind, depth, variant, position, .. } = stored;
    if (kind, depth, variant, position)
        != (&wanted.kind, &wanted.depth, &wanted.variant, &wanted.position)
    {
        let rules =
            if *variant == wanted.variant { String::new() } else { format!(" in {variant}") };
        return Err(Fault::Mismatch(format!(
            "of {} to depth {depth} from {position}{rules}",
            kind_name(*kind)
        )));
    }
    if stored == wanted {
        Ok(())
    } else {
        Err(Fault::Unreadable("has a split that this position does not give".into()))
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Journal").field(&self.path).field(&self.header).finish()
    }
}
