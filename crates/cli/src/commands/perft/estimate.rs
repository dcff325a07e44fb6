//! `--estimate`. Its output has no field or form of an exact count.

use std::{io::Write, time::Instant};

use bitply_core::Position;
use bitply_protocol::json::Decimal;
use serde::Serialize;

use super::args::{Args, Heading};
use crate::{
    failure::{Failure, Verdict},
    format::{STRONG, counted, duration, fen_with_variant, field, json_line},
};

#[derive(Serialize)]
struct EstimateObject {
    #[serde(flatten)]
    heading: Heading,
    estimate: f64,
    standard_error: f64,
    samples: u64,
    seed: Decimal,
}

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
        args.watch(|progress| counter.estimate(position, args.depth(), samples, progress))?;
    let seconds = started.elapsed().as_secs_f64();
    let seed = args.tuning.seed.unwrap_or(0);
    let mean = estimate.mean();
    let error = estimate.standard_error();
    if as_json {
        let heading = args.heading(position, seconds);
        json_line(
            out,
            &EstimateObject {
                heading,
                estimate: mean,
                standard_error: error,
                samples,
                seed: Decimal(seed.into()),
            },
        )?;
        return Ok(Verdict::Passed);
    }
    let percent = if mean > 0.0 { 100.0 * error / mean } else { 0.0 };
    field(out, "Position", fen_with_variant(position))?;
    field(out, "Depth", args.depth())?;
    field(out, "Estimate", format_args!("{STRONG}about {mean:.4e}{STRONG:#}, not an exact count"))?;
    field(out, "Error", format_args!("one standard error is {error:.1e}, or {percent:.2}%"))?;
    field(out, "Method", format_args!("{}, seed {seed}", counted(samples, "random line")))?;
    field(out, "Time", duration(seconds))?;
    Ok(Verdict::Passed)
}
