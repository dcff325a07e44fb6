//! `--recheck`: a second opinion on a journal.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::Path,
    time::Instant,
};

use bitply_core::{Position, Variant};
use bitply_perft::{Journal, Kind, Recount};
use bitply_protocol::json::{BackendFields, Decimal, StatsObject};
use serde::Serialize;

use super::args::{Args, Heading};
use crate::{
    failure::{Failure, Verdict},
    format::{BAD, counted, duration, fen_with_variant, field, grouped, json_line},
    output::Output,
    tuning::describe,
};

#[derive(Serialize)]
struct RecheckObject {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    backend: BackendFields,
    seed: Decimal,
    units: usize,
    finished_units: usize,
    rechecked: usize,
    differences: Vec<Difference>,
}

#[derive(Serialize)]
struct Difference {
    unit: usize,
    fen: String,
    chess960: bool,
    depth: u32,
    recorded: Decimal,
    recounted: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded_stats: Option<StatsObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recounted_stats: Option<StatsObject>,
}

pub fn run(
    args: &Args,
    path: &Path,
    units: usize,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Verdict, Failure> {
    let no_units = || {
        let message = format!("{} is missing, or has no finished unit to recheck", path.display());
        Failure::new("bad_journal", message)
    };
    if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        return Err(no_units());
    }
    let (args, position) = &completed_from_journal(args, path)?;
    args.tuning.backend.check_variant(position.variant())?;
    let journal = Journal::read(path, position, args.depth(), args.kind())?;
    if journal.finished_units() == 0 {
        return Err(no_units());
    }
    // A journal does not say which keys counted it, so new ones are drawn.
    let seed = args.tuning.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut tuning = args.tuning.clone();
    tuning.seed = Some(seed);
    let counter = tuning.counter(position, args.depth())?;
    let started = Instant::now();
    let recounts = args.watch(|progress| counter.recheck(&journal, units, progress))?;
    let seconds = started.elapsed().as_secs_f64();
    let wrong: Vec<_> =
        recounts.iter().filter(|unit| unit.recorded() != unit.recounted()).collect();

    let out = &mut Output::new(out);
    if as_json {
        let object = RecheckObject {
            heading: args.heading(position, seconds),
            backend: BackendFields::new(&counter),
            seed: Decimal(seed.into()),
            units: journal.units(),
            finished_units: journal.finished_units(),
            rechecked: recounts.len(),
            differences: wrong
                .iter()
                .map(|unit| difference(args, unit, journal.unit_depth()))
                .collect(),
        };
        json_line(out, &object)?;
    } else {
        wrong.iter().try_for_each(|unit| write_difference(out, unit, journal.unit_depth()))?;
        let finished = counted(journal.finished_units() as u64, "finished unit");
        let verdict = match wrong.len() {
            0 => "all agree".into(),
            differing => format!("{BAD}{differing} with another result{BAD:#}"),
        };
        field(out, "Position", fen_with_variant(position))?;
        field(out, "Depth", args.depth())?;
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

/// Takes from the journal whatever the user did not name. What the user did name must match it.
fn completed_from_journal(args: &Args, path: &Path) -> Result<(Args, Position), Failure> {
    let (stored, depth, kind) = Journal::stored_count(path)?;
    let mut args = args.clone();
    args.depth.get_or_insert(depth);
    args.stats |= kind == Kind::Stats;
    let variant = &mut args.position.rules.variant;
    if *variant == Variant::Chess {
        *variant = stored.variant();
    }
    let is_named = *variant != stored.variant() || args.position.is_given();
    let position = if is_named { args.position.position()? } else { stored };
    Ok((args, position))
}

fn difference(args: &Args, unit: &Recount, depth: u32) -> Difference {
    Difference {
        unit: unit.unit(),
        fen: unit.position().fen().to_string(),
        chess960: unit.position().is_chess960(),
        depth,
        recorded: Decimal(unit.recorded().nodes()),
        recounted: Decimal(unit.recounted().nodes()),
        recorded_stats: args.stats.then(|| StatsObject(unit.recorded())),
        recounted_stats: args.stats.then(|| StatsObject(unit.recounted())),
    }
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
