//! `--estimate`. Its output has no field or form of an exact count.

use std::{io::Write, time::Instant};

use bitply_core::Position;
use serde_json::json;

use super::Args;
use crate::{
    failure::{Failure, Verdict},
    format::{STRONG, counted, duration, fen_with_variant, field},
};

pub fn run(
    args: &Args,
    position: &Position,
    samples: u64,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Verdict, Failure> {
    // At depth 0, no cache is reserved.
    let counter = args.tuning.counter(position, 0)?;
    let started = Instant::now();
    let estimate =
        args.watch(|progress| counter.estimate(position, args.depth, samples, progress))?;
    let seconds = started.elapsed().as_secs_f64();
    let seed = args.tuning.seed.unwrap_or(0);
    let mean = estimate.mean();
    let error = estimate.standard_error();
    if as_json {
        let mut object = args.json_heading(position, seconds);
        object["estimate"] = json!(mean);
        object["standard_error"] = json!(error);
        object["samples"] = json!(samples);
        object["seed"] = json!(seed.to_string());
        writeln!(out, "{object}")?;
        return Ok(Verdict::Passed);
    }
    let percent = if mean > 0.0 { 100.0 * error / mean } else { 0.0 };
    field(out, "Position", fen_with_variant(position))?;
    field(out, "Depth", args.depth)?;
    field(out, "Estimate", format_args!("{STRONG}about {mean:.4e}{STRONG:#}, not an exact count"))?;
    field(out, "Error", format_args!("one standard error is {error:.1e}, or {percent:.2}%"))?;
    field(out, "Method", format_args!("{}, seed {seed}", counted(samples, "random line")))?;
    field(out, "Time", duration(seconds))?;
    Ok(Verdict::Passed)
}
