//! Counts in columns, with a line for each depth or each move.

use std::io::{self, Write};

use bitply_perft::Tally;

use super::count::Row;
use crate::format::{FAINT, grouped};

/// The counts of one line, each under the name that it has in JSON.
pub type Cells = Vec<(&'static str, u128)>;

pub fn cells(row: &Row) -> Cells {
    let counts = |tally: &Tally| {
        tally.stats().map_or(vec![("nodes", tally.nodes())], |stats| stats.fields().collect())
    };
    let mut cells = row.tally.as_ref().map(counts).unwrap_or_default();
    cells.extend(row.positions.map(|positions| ("positions", positions.into())));
    cells
}

pub struct Table {
    widths: Vec<usize>,
}

impl Table {
    /// Writes the header. `widest` holds the largest count that each column should have room for.
    pub fn start(out: &mut impl Write, corner: &str, widest: &Cells) -> io::Result<Table> {
        let widths = widest.iter().map(|&(name, count)| name.len().max(grouped(count).len()));
        let table = Table { widths: widths.collect() };
        let header = table.line(corner, widest.iter().map(|(name, _)| title(name)));
        writeln!(out, "{FAINT}{header}{FAINT:#}")?;
        Ok(table)
    }

    pub fn write_line(&self, out: &mut impl Write, label: &str, cells: &Cells) -> io::Result<()> {
        writeln!(out, "{}", self.line(label, cells.iter().map(|&(_, count)| grouped(count))))
    }

    fn line(&self, label: &str, texts: impl Iterator<Item = String>) -> String {
        let columns = texts.zip(&self.widths).map(|(text, &width)| format!("  {text:>width$}"));
        format!("{label:<5}{}", columns.collect::<String>())
    }
}

/// Writes a whole table after a blank line, or nothing if it has no line.
pub fn write_table(
    out: &mut impl Write,
    corner: &str,
    lines: &[(String, Cells)],
) -> io::Result<()> {
    let larger = |first: Cells, second: Cells| {
        first.into_iter().zip(second).map(|(a, b)| a.max(b)).collect()
    };
    let Some(widest) = lines.iter().map(|(_, cells)| cells.clone()).reduce(larger) else {
        return Ok(());
    };
    writeln!(out)?;
    let table = Table::start(out, corner, &widest)?;
    lines.iter().try_for_each(|(label, cells)| table.write_line(out, label, cells))
}

/// `en_passant` as `En passant`.
pub fn title(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}
