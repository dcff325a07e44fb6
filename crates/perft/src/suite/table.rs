//! Tables whose columns have names, as spreadsheets and pandas save them.

use bitply_core::epd;
use csv::StringRecord;

use super::{
    columns::Columns,
    input::split,
    line::{Row, SEPARATORS, has_fen, is_blank, split_at_fen},
    rules::OwnRules,
};

pub(super) struct Table {
    columns: Columns,
    width: usize,
    /// `None` until the first row shows it, for a header that is given apart from the file.
    separator: Option<char>,
}

impl Table {
    /// The table that a line is the header of. A `sep=` line may have announced its separator.
    pub(super) fn headed_by(text: &str, announced: Option<char>) -> Option<Table> {
        let mut tables = announced.into_iter().chain(SEPARATORS).filter_map(|separator| {
            let names = split(text, separator);
            let columns = Columns::named(&names.iter().collect::<Vec<_>>())?;
            let has_number = names.iter().any(|name| name.trim().parse::<u128>().is_ok());
            let is_header = columns.has_counts() || columns.fen == 0 || !has_number;
            is_header.then_some(Table { columns, width: names.len(), separator: Some(separator) })
        });
        // A comment may well mention columns. But `#` alone is a usual name for the first.
        let is_comment = text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(SEPARATORS));
        if is_comment || has_fen(text) { None } else { tables.next() }
    }

    /// For a header that is given apart from the file.
    pub(super) fn with_any_separator(self) -> Table {
        Table { separator: None, ..self }
    }

    /// Without these, the header says nothing, and a row's counts go by their places.
    pub(super) fn has_counts(&self) -> bool {
        self.columns.has_counts()
    }

    /// The number of columns before the FEN's.
    pub(super) fn fen_column(&self) -> usize {
        self.columns.fen
    }

    /// Under a header with no depths: the rules that a row names, and the row without those cells.
    pub(super) fn without_rules(
        &self,
        cells: &StringRecord,
    ) -> Option<(Result<OwnRules, String>, Vec<String>)> {
        let cells: Vec<_> = cells.iter().collect();
        let others = (0..cells.len())
            .filter(|&column| column >= self.columns.fen && !self.columns.is_of_rules(column));
        let has_fen = cells.get(self.columns.fen).is_some_and(|cell| has_fen(cell));
        (has_fen && self.has_rules()).then(|| {
            (self.columns.rules(&cells), others.map(|column| cells[column].into()).collect())
        })
    }

    pub(super) fn has_rules(&self) -> bool {
        (0..self.width).any(|column| self.columns.is_of_rules(column))
    }

    /// What splits this line into cells. `None` if it is empty, or a comment.
    pub(super) fn separator(&mut self, line: &str) -> Option<char> {
        // A row may be called `#1`, but `# 1` and one that starts with its FEN are comments.
        if line.is_empty()
            || line.starts_with("# ")
            || line.starts_with("//")
            || self.columns.fen == 0 && line.starts_with('#')
        {
            return None;
        }
        let suits = |&separator: &char| self.has_fen_cell(&split(line, separator));
        self.separator = self.separator.or_else(|| SEPARATORS.into_iter().find(suits));
        self.separator.or(Some(','))
    }

    fn has_fen_cell(&self, cells: &StringRecord) -> bool {
        let is_fen = |cell: &str| has_fen(cell) && !cell.contains([',', ';', '|']);
        cells.len() > 1 && cells.get(self.columns.fen).is_some_and(is_fen)
    }

    /// `None` if the cells are no row of this table.
    pub(super) fn read(&self, cells: &StringRecord) -> Option<Result<Row, String>> {
        if !self.has_fen_cell(cells) || !epd::split_fen(&cells[self.columns.fen]).1.is_empty() {
            return None;
        }
        let has_comment =
            cells.iter().take(self.width).skip(self.width - 1).any(|last| last.contains('#'));
        let surplus = cells.iter().skip(self.width).find(|cell| !cell.trim().is_empty());
        if !has_comment && surplus.is_some_and(|cell| !cell.trim().starts_with('#')) {
            let width = self.width;
            return Some(Err(format!(
                "the row has more cells than the {width} of its header; quote any that holds the separator"
            )));
        }
        Some(self.columns.read(&cells.iter().collect::<Vec<_>>()))
    }
}

/// The row from its FEN on, if only names come before that, as in `rook ending,FEN,16,71`.
///
/// `named` is the number of columns that a header has before the FEN's. Without those, a row may
/// have one name: several cells could well be a depth and a count.
pub(super) fn without_names(text: &str, named: usize) -> Option<&str> {
    let (before, row) = split_at_fen(text)?;
    let names = before.trim_start().trim_end_matches([' ', '\u{a0}']);
    let separator = names.chars().next_back().filter(|last| SEPARATORS.contains(last))?;
    let is_comment = names.starts_with("# ")
        || names.starts_with("//")
        || named == 0 && is_blank(names) && names.contains('#');
    let is_block = ["id\t", "epd\t"].iter().any(|word| names.eq_ignore_ascii_case(word));
    let count = split(names, separator).iter().filter(|cell| !cell.trim().is_empty()).count();
    (!is_comment && !is_block && count <= named.max(1)).then_some(row)
}
