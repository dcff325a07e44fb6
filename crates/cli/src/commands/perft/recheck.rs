//! `--recheck`: a second opinion on a journal.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::Path,
    time::Instant,
};

use bitply_core::Position;
use bitply_perft::Recount;
use bitply_protocol::json::{add_adapter, stats_object};
use serde_json::{Value, json};

use super::Args;
use crate::{
    failure::{Failure, Verdict},
    format::{BAD, counted, duration, fen_with_variant, field, grouped},
    output::Output,
    tuning::describe,
};

pub fn read_units(text: &str) -> Result<usize, &'static str> {
    let units = if text == "all" { Some(usize::MAX) } else { text.parse().ok() };
    units.filter(|&units| units > 0).ok_or("it must be a number of units from 1, or all")
}

pub fn run(
    args: &Args,
    position: &Position,
    path: &Path,
    units: usize,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Verdict, Failure> {
    // Opening would start a journal in a missing or empty file.
    let is_begun = fs::metadata(path).is_ok_and(|file| file.len() > 0);
    let journal = is_begun.then(|| args.open_journal(path, position)).transpose()?;
    let Some(journal) = journal.filter(|journal| journal.finished_units() > 0) else {
        let message = format!("{} is missing, or has no finished unit to recheck", path.display());
        return Err(Failure::new("bad_journal", message));
    };
    // A journal does not say which keys counted it, so new ones are drawn.
    let seed = args.tuning.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut tuning = args.tuning.clone();
    tuning.seed = Some(seed);
    let counter = tuning.counter(position, args.depth)?;
    let started = Instant::now();
    let recounts = args.watch(|progress| counter.recheck(&journal, units, progress))?;
    let seconds = started.elapsed().as_secs_f64();
    let wrong: Vec<_> =
        recounts.iter().filter(|unit| unit.recorded() != unit.recounted()).collect();

    let out = &mut Output::new(out);
    if as_json {
        let mut object = args.json_heading(position, seconds);
        object["backend"] = json!(counter.backend().name());
        add_adapter(&mut object, &counter);
        object["seed"] = json!(seed.to_string());
        object["units"] = json!(journal.units());
        object["finished_units"] = json!(journal.finished_units());
        object["rechecked"] = json!(recounts.len());
        object["differences"] =
            wrong.iter().map(|unit| difference(args, unit, journal.unit_depth())).collect();
        writeln!(out, "{object}")?;
    } else {
        wrong.iter().try_for_each(|unit| write_difference(out, unit, journal.unit_depth()))?;
        let finished = counted(journal.finished_units() as u64, "finished unit");
        let verdict = match wrong.len() {
            0 => "all agree".into(),
            differing => format!("{BAD}{differing} with another result{BAD:#}"),
        };
        field(out, "Position", fen_with_variant(position))?;
        field(out, "Depth", args.depth)?;
        field(
            out,
            "Rechecked",
            format_args!("{} of {finished}: {verdict}", grouped(recounts.len() as u64)),
        )?;
        field(out, "Time", duration(seconds))?;
        field(out, "Method", format_args!("{}, seed {seed}", describe(&counter)))?;
    }
    Ok(if wrong.is_empty() { Verdict::Passed } else { Verdict::CheckFailed })
}

fn difference(args: &Args, unit: &Recount, depth: u32) -> Value {
    let mut object = json!({
        "unit": unit.unit(),
        "fen": unit.position().fen().to_string(),
        "chess960": unit.position().is_chess960(),
        "depth": depth,
        "recorded": unit.recorded().nodes().to_string(),
        "recounted": unit.recounted().nodes().to_string(),
    });
    if args.stats {
        object["recorded_stats"] = stats_object(unit.recorded());
        object["recounted_stats"] = stats_object(unit.recounted());
    }
    object
}

fn write_difference(out: &mut impl Write, unit: &Recount, depth: u32) -> io::Result<()> {
    let position = fen_with_variant(unit.position());
    writeln!(out, "{BAD}unit {} differs:{BAD:#} depth {depth} from {position}", unit.unit())?;
    for ((name, recorded), (_, recounted)) in
        unit.recorded().fields().zip(unit.recounted().fields())
    {
        if recorded != recounted {
            writeln!(out, "  {name}: the journal has {recorded}, and the recount {recounted}")?;
        }
    }
    writeln!(out)
}
