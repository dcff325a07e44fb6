//! The exact counts, as text or JSON.

use std::io::{self, Write};

use bitply_perft::{Stats, Tally};
use bitply_protocol::json::{CountObject, Decimal, StatsObject};
use serde::Serialize;

use super::{
    Args, Heading,
    count::{Outcome, Row},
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
struct RowObject {
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Decimal>,
}

pub fn write_json(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, counter, tally, rows, seconds, resumed_units } = outcome;
    let depths = (1..).zip(rows).map(|(depth, row)| RowObject {
        depth,
        nodes: row.tally.as_ref().map(|tally| Decimal(tally.nodes())),
        stats: row.tally.as_ref().and_then(Tally::stats).map(StatsObject),
        positions: row.positions.map(|positions| Decimal(positions.into())),
    });
    let count =
        |tally| CountObject::new(position, args.depth, counter, tally, *seconds, args.divide);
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
        write_table(out, "Move", lines.collect())?;
    }
    let lines = (1..).zip(rows).map(|(depth, row): (u32, _)| (depth.to_string(), figures(row)));
    write_table(out, "Depth", lines.collect())
}

fn write_summary(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    field(out, "Position", fen_with_variant(&outcome.position))?;
    field(out, "Depth", args.depth)?;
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

/// Each under its name in JSON.
type Figures = Vec<(&'static str, u128)>;

fn figures(row: &Row) -> Figures {
    let mut figures: Figures = match &row.tally {
        Some(tally) => {
            tally.stats().map_or(vec![("nodes", tally.nodes())], |stats| stats.fields().collect())
        }
        None => Vec::new(),
    };
    figures.extend(row.positions.map(|positions| ("positions", positions.into())));
    figures
}

/// Each line has a label, and the same figures as the others.
fn write_table(
    out: &mut impl Write,
    corner: &str,
    lines: Vec<(String, Figures)>,
) -> io::Result<()> {
    let Some((_, first)) = lines.first() else { return Ok(()) };
    let mut header = format!("{corner:<5}");
    let mut texts: Vec<_> = lines.iter().map(|(label, _)| format!("{label:<5}")).collect();
    for (column, (name, _)) in first.iter().enumerate() {
        let cells: Vec<_> = lines.iter().map(|(_, figures)| grouped(figures[column].1)).collect();
        let width = cells.iter().map(String::len).fold(name.len(), usize::max);
        header += &format!("  {:>width$}", title(name));
        for (text, cell) in texts.iter_mut().zip(cells) {
            *text += &format!("  {cell:>width$}");
        }
    }
    writeln!(out, "\n{FAINT}{header}{FAINT:#}\n{}", texts.join("\n"))
}

fn title(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}
