//! The exact counts, as text or JSON.

use std::io::{self, Write};

use bitply_perft::{Stats, Tally};
use bitply_protocol::json::{Count, stats_object};
use serde_json::{Value, json};

use super::{
    Args,
    count::{Outcome, Row},
};
use crate::{
    format::{FAINT, STRONG, duration, fen_with_variant, field, grouped, rate},
    tuning::describe,
};

pub fn write_json(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, counter, tally, rows, seconds, resumed_units } = outcome;
    let mut object = match tally {
        Some(tally) => Count { position, depth: args.depth, counter, tally, seconds: *seconds }
            .to_json(args.divide),
        None => args.json_heading(position, *seconds),
    };
    if args.each || args.unique {
        object["depths"] = (1..).zip(rows).map(|(depth, row)| row_object(depth, row)).collect();
    }
    if let Some(seed) = args.tuning.seed {
        object["seed"] = json!(seed.to_string());
    }
    if let Some(units) = resumed_units {
        object["resumed_units"] = json!(units);
    }
    writeln!(out, "{object}")
}

fn row_object(depth: u32, row: &Row) -> Value {
    let mut object = json!({ "depth": depth });
    if let Some(tally) = &row.tally {
        object["nodes"] = json!(tally.nodes().to_string());
    }
    if let Some(stats) = row.tally.as_ref().and_then(Tally::stats) {
        object["stats"] = stats_object(stats);
    }
    if let Some(positions) = row.positions {
        object["positions"] = json!(positions.to_string());
    }
    object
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
