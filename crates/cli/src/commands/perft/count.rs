//! The exact counts: nodes, and distinct positions.

use std::{
    io::{self, Write},
    path::Path,
    time::Instant,
};

use bitply_core::Position;
use bitply_perft::{Counter, Journal, PerftError, Tally};

use super::Args;
use crate::format::{counted, grouped, printable};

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

pub fn run(args: &Args, position: Position) -> Result<Outcome, PerftError> {
    let counter = args.tuning.counter(&position, args.depth)?;
    let started = Instant::now();
    let mut outcome = Outcome {
        position,
        counter,
        tally: None,
        rows: Vec::new(),
        seconds: 0.0,
        resumed_units: None,
    };
    if !args.unique || args.each || args.divide || args.stats || args.checkpoint.is_some() {
        count_nodes(args, &mut outcome)?;
    }
    if args.unique {
        count_positions(args, &mut outcome)?;
    }
    Ok(Outcome { seconds: started.elapsed().as_secs_f64(), ..outcome })
}

fn count_nodes(args: &Args, outcome: &mut Outcome) -> Result<(), PerftError> {
    let position = &outcome.position;
    let counter = &outcome.counter;
    let mut journal =
        args.checkpoint.as_deref().map(|path| resume(args, path, position)).transpose()?;
    outcome.resumed_units = journal.as_ref().map(Journal::finished_units);
    let tally = args.watch(|progress| match &mut journal {
        Some(journal) => counter.complete(journal, progress),
        None => counter.tally(position, args.depth, args.kind(), progress),
    })?;
    if args.each && args.depth > 0 {
        let earlier = args.watch(|progress| {
            counter.tally_each_depth(position, args.depth - 1, args.kind(), progress)
        })?;
        let tallies = earlier.into_iter().chain([tally.clone()]);
        outcome.rows = tallies.map(|tally| Row { tally: Some(tally), positions: None }).collect();
    }
    outcome.tally = Some(tally);
    Ok(())
}

fn count_positions(args: &Args, outcome: &mut Outcome) -> Result<(), PerftError> {
    // A new counter, as a used cache would stay in memory beside the positions.
    outcome.counter = args.tuning.counter(&outcome.position, args.depth)?;
    let Outcome { position, counter, rows, .. } = outcome;
    let plies = args.watch(|progress| counter.unique_positions(position, args.depth, progress))?;
    rows.resize(plies.len(), Row::default());
    for (row, positions) in rows.iter_mut().zip(plies) {
        row.positions = Some(positions);
    }
    Ok(())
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
