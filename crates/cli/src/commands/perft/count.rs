//! The exact counts: nodes, and distinct positions.

use std::{
    io::{self, Write},
    path::Path,
    time::Instant,
};

use bitply_core::Position;
use bitply_perft::{Counter, Journal, MAX_DEPTH, PerftError, Tally};

use super::args::Args;
use crate::{
    failure::Failure,
    format::{counted, grouped, printable},
    progress,
};

pub struct Outcome {
    pub position: Position,
    pub counter: Counter,
    /// At the depth that was asked for. `--unique` alone counts no nodes.
    pub tally: Option<Tally>,
    /// From depth 1 on, with `--each` or `--unique`.
    pub rows: Vec<Row>,
    pub seconds: f64,
    /// The journal's units that an earlier run had finished.
    pub resumed_units: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub tally: Option<Tally>,
    pub positions: Option<u64>,
}

/// With `--each`, hands each row to `finished` as soon as it is counted.
pub fn run(
    args: &Args,
    position: Position,
    mut finished: impl FnMut(u32, &Row) -> io::Result<()>,
) -> Result<Outcome, Failure> {
    let depth = args.depth();
    let counter = args.tuning.counter(&position, depth)?;
    let started = Instant::now();
    let mut journal =
        args.checkpoint.as_deref().map(|path| resume(args, path, &position)).transpose()?;
    let resumed_units = journal.as_ref().map(Journal::finished_units);
    let mut rows = Vec::new();
    if args.unique {
        let plies = args.watch(|progress| counter.unique_positions(&position, depth, progress))?;
        rows.extend(
            plies.into_iter().map(|positions| Row { tally: None, positions: Some(positions) }),
        );
    }
    let mut tally = None;
    if !args.unique || args.each || args.divide || args.stats {
        // A depth past the limit is refused before any row is counted.
        let first = if args.each && (1..=MAX_DEPTH).contains(&depth) { 1 } else { depth };
        for row_depth in first..=depth {
            let journal = journal.as_mut().filter(|_| row_depth == depth);
            tally = Some(count_nodes(args, &counter, &position, row_depth, journal)?);
            if args.each && row_depth > 0 {
                rows.resize(rows.len().max(row_depth as usize), Row::default());
                let row = &mut rows[row_depth as usize - 1];
                row.tally.clone_from(&tally);
                finished(row_depth, row)?;
            }
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok(Outcome { position, counter, tally, rows, seconds, resumed_units })
}

fn count_nodes(
    args: &Args,
    counter: &Counter,
    position: &Position,
    depth: u32,
    journal: Option<&mut Journal>,
) -> Result<Tally, PerftError> {
    let resumed = journal
        .as_ref()
        .map_or(0.0, |journal| journal.finished_units() as f64 / journal.units().max(1) as f64);
    progress::watch_resumed(&format!("depth {depth}"), args.tuning.progress, resumed, |progress| {
        match journal {
            Some(journal) => counter.complete(journal, progress),
            None => counter.tally(position, depth, args.kind(), progress),
        }
    })
}

fn resume(args: &Args, path: &Path, position: &Position) -> Result<Journal, PerftError> {
    let journal = args.open_journal(path, position)?;
    let damage = match journal.damaged_records() {
        0 if journal.finished_units() == 0 => return Ok(journal),
        0 => String::new(),
        damaged => format!(", {} passed over", counted(damaged, "damaged record")),
    };
    let file = printable(&path.display().to_string());
    let finished = grouped(journal.finished_units() as u64);
    let units = counted(journal.units() as u64, "unit");
    let _ = writeln!(io::stderr(), "resuming from {file}: {finished} of {units} finished{damage}");
    Ok(journal)
}
