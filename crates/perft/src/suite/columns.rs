//! What the names of a table's columns, or of a JSON object's fields, mean.

use super::{
    count::{read_depth, read_depth_and_nodes, read_nodes, unquoted, without_depth_label},
    line::Row,
    rules::{Field, NO_VALUE, OwnRules},
};

/// In each list, an earlier name is preferred where a table has several.
const FEN_NAMES: [&str; 5] = ["fen", "fenstring", "epd", "position", "board"];
const DEPTH_NAMES: [&str; 5] = ["depth", "perftdepth", "d", "plies", "ply"];
const NODES_NAMES: [&str; 12] = [
    "expectednodes",
    "expected",
    "nodes",
    "nodecount",
    "leafnodes",
    "leaves",
    "node",
    "count",
    "perft",
    "total",
    "positions",
    "result",
];
/// With a number, these name the counts at that depth: `d3`, `perft(3)`, `Nodes at depth 3`.
const DEPTH_WORDS: [&str; 10] =
    ["at", "count", "d", "depth", "expected", "n", "nodes", "p", "perft", "ply"];

#[derive(Clone)]
pub(super) struct Columns {
    pub(super) fen: usize,
    /// Each column of counts.
    counts: Vec<(Depth, usize)>,
    rules: Vec<(Field, usize)>,
}

#[derive(Clone, Copy)]
enum Depth {
    Named(u32),
    InColumn(usize),
}

impl Columns {
    /// There are none unless one is the FEN's. The others may all be extra.
    pub(super) fn named(names: &[impl AsRef<str>]) -> Option<Columns> {
        let names: Vec<_> = names.iter().map(|name| name.as_ref().to_lowercase()).collect();
        let find_all = |known: &[&str]| {
            let columns_of = |wanted: &&str| {
                let is_wanted = |&column: &usize| {
                    names[column]
                        .chars()
                        .filter(|symbol| symbol.is_alphanumeric())
                        .eq(wanted.chars())
                };
                Some((0..names.len()).filter(is_wanted).collect::<Vec<_>>())
            };
            known.iter().filter_map(columns_of).find(|found| !found.is_empty()).unwrap_or_default()
        };
        let fen = *find_all(&FEN_NAMES).first()?;
        let mut counts: Vec<_> = (names.iter().zip(0..))
            .filter_map(|(name, column)| Some((Depth::Named(depth_named(name)?), column)))
            .collect();

        let rules: Vec<_> = (names.iter().zip(0..))
            .filter_map(|(name, column)| Some((Field::named(name)?, column)))
            .collect();
        let depths = find_all(&DEPTH_NAMES);
        let mut nodes = find_all(&NODES_NAMES);
        if nodes.is_empty() && counts.is_empty() {
            // Whatever its name, a column right after the depth is taken for the count.
            let after_depths = depths.iter().map(|column| column + 1);
            nodes.extend(after_depths.filter(|&column| {
                column < names.len() && column != fen && Field::named(&names[column]).is_none()
            }));
        }
        let depths = depths.into_iter().map(Depth::InColumn);
        counts.extend(depths.cycle().zip(nodes));
        Some(Columns { fen, counts, rules })
    }

    pub(super) fn has_counts(&self) -> bool {
        !self.counts.is_empty()
    }

    pub(super) fn rules(&self, cells: &[impl AsRef<str>]) -> Result<OwnRules, String> {
        let mut rules = OwnRules::default();
        for &(field, column) in &self.rules {
            let cell = cells.get(column).map_or("", |cell| cell.as_ref());
            rules.take(field, cell.split('#').next().unwrap_or(""))?;
        }
        Ok(rules)
    }

    pub(super) fn is_of_rules(&self, column: usize) -> bool {
        self.rules.iter().any(|&(_, own)| own == column)
    }

    pub(super) fn read(&self, cells: &[impl AsRef<str>]) -> Result<Row, String> {
        let cell = |column: usize| cells.get(column).map_or("", |cell| cell.as_ref());
        let value = |column| unquoted(cell(column).split('#').next().unwrap_or(""));
        let mut counts = Vec::new();
        for &(depth, column) in &self.counts {
            let nodes = value(column);
            if NO_VALUE.iter().any(|none| none.eq_ignore_ascii_case(nodes)) {
                continue;
            }
            counts.push(match (without_depth_label(nodes), depth) {
                (Some(labelled), _) => read_depth_and_nodes(labelled)?,
                (None, Depth::Named(depth)) => {
                    (read_depth(&depth.to_string())?, read_nodes(nodes)?)
                }
                (None, Depth::InColumn(column)) => (read_depth(value(column))?, read_nodes(nodes)?),
            });
        }
        if counts.is_empty() {
            return Err("the FEN has no counts".into());
        }
        Ok(Row {
            fen: unquoted(cell(self.fen)).into(),
            counts,
            rules: self.rules(cells)?,
            is_unlabelled: false,
        })
    }
}

fn depth_named(name: &str) -> Option<u32> {
    let mut words = name.split(|symbol: char| !symbol.is_alphabetic());
    let mut numbers =
        name.split(|symbol: char| !symbol.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let depth = numbers.next().filter(|_| numbers.next().is_none())?;
    words.all(|word| word.is_empty() || DEPTH_WORDS.contains(&word)).then(|| depth.parse().ok())?
}
