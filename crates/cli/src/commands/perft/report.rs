//! The exact counts, as text or JSON.

use std::io::{self, Write};

use bitply_perft::{Stats, Tally};
use bitply_protocol::json::{CountObject, Decimal, StatsObject};
use serde::Serialize;

use super::{
    args::{Args, Heading},
    count::{Outcome, Row},
    table::{cells, title, write_table},
};
use crate::{
    format::{FAINT, STRONG, duration, fen_with_variant, field, grouped, json_line, rate},
    tuning::describe,
};

#[derive(Serialize)]
struct PerftObject {
    #[serde(flatten)]
    count: Option<CountObject>,
    /// In place of the count, if no nodes were counted.
    #[serde(flatten)]
    heading: Option<Heading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<RowObject>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumed_units: Option<usize>,
}

#[derive(Serialize)]
pub struct RowObject {
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Decimal>,
}

impl RowObject {
    pub fn new(depth: u32, row: &Row) -> RowObject {
        RowObject {
            depth,
            nodes: row.tally.as_ref().map(|tally| Decimal(tally.nodes())),
            stats: row.tally.as_ref().and_then(Tally::stats).map(StatsObject),
            positions: row.positions.map(|positions| Decimal(positions.into())),
        }
    }
}

pub fn write_json(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, counter, tally, rows, seconds, resumed_units } = outcome;
    let depths = (1..).zip(rows).map(|(depth, row)| RowObject::new(depth, row));
    let count =
        |tally| CountObject::new(position, args.depth(), counter, tally, *seconds, args.divide);
    let object = PerftObject {
        count: tally.as_ref().map(count),
        heading: tally.is_none().then(|| args.heading(position, *seconds)),
        depths: (args.each || args.unique).then(|| depths.collect()),
        seed: args.tuning.seed.map(|seed| Decimal(seed.into())),
        resumed_units: *resumed_units,
    };
    json_line(out, &object)
}

pub fn write_text(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, tally, rows, .. } = outcome;
    // With `--each`, the rows have been printed already.
    if args.each && !rows.is_empty() {
        writeln!(out)?;
    }
    let divided = tally.as_ref().filter(|tally| args.divide && !tally.by_move().is_empty());
    if let Some(tally) = divided {
        // Without digit grouping, so that these lines can be compared with an engine's.
        for &(mv, nodes) in tally.by_move() {
            writeln!(out, "{}: {nodes}", position.uci(mv))?;
        }
        writeln!(out)?;
    }
    write_summary(out, args, outcome)?;
    if let Some(stats) = tally.as_ref().and_then(Tally::stats).filter(|_| !args.each) {
        write_stats(out, stats)?;
    }
    if let Some(by_move) = divided.and_then(Tally::stats_by_move) {
        let lines = by_move
            .iter()
            .map(|&(mv, stats)| (position.uci(mv).to_string(), stats.fields().collect()));
        write_table(out, "Move", &lines.collect::<Vec<_>>())?;
    }
    let lines = (1..).zip(rows).map(|(depth, row): (u32, _)| (depth.to_string(), cells(row)));
    write_table(out, "Depth", &lines.filter(|_| !args.each).collect::<Vec<_>>())
}

fn write_summary(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    field(out, "Position", fen_with_variant(&outcome.position))?;
    field(out, "Depth", args.depth())?;
    let time = duration(outcome.seconds);
    let Some(tally) = &outcome.tally else { return field(out, "Time", time) };
    let pace = match outcome.resumed_units {
        Some(1..) => "since resuming".into(),
        _ => rate(tally.nodes(), outcome.seconds),
    };
    field(out, "Nodes", format_args!("{STRONG}{}{STRONG:#}", grouped(tally.nodes())))?;
    field(out, "Time", format_args!("{time}, {pace}"))?;
    field(out, "Method", describe(&outcome.counter))?;
    args.tuning.seed.map_or(Ok(()), |seed| field(out, "Seed", seed))
}

fn write_stats(out: &mut impl Write, stats: Stats) -> io::Result<()> {
    let width = grouped(stats.nodes()).len();
    writeln!(out)?;
    for (name, figure) in stats.fields().skip(1) {
        writeln!(out, "{FAINT}{:<19}{FAINT:#}{:>width$}", title(name), grouped(figure))?;
    }
    Ok(())
}
