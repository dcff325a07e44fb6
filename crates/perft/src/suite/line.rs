//! What a line says that is not part of a table with a header.

use bitply_core::epd::{self, Operation};
use bitply_text::excerpt;

use super::{
    count::{Count, read_depth, read_depth_and_nodes, read_nodes, unquoted, without_depth_label},
    rules::{Field, OwnRules},
};

pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub(super) enum Line {
    /// `id NAME`, which opens a block.
    Id,
    /// `epd FEN`
    BlockPosition(Row),
    /// `perft DEPTH NODES`
    BlockCount(Count),
    /// `variant NAME` or `chess960 true`
    BlockRules(OwnRules),
    Row(Row),
}

/// A FEN with its counts.
pub(super) struct Row {
    pub(super) fen: String,
    pub(super) counts: Vec<Count>,
    pub(super) rules: OwnRules,
    /// Whether a depth was taken from the place of its count.
    pub(super) is_unlabelled: bool,
}

impl Line {
    pub(super) fn read(text: &str) -> Result<Line, String> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.split('#').next().unwrap_or("").trim();
        match word.to_ascii_lowercase().as_str() {
            "id" if !has_count(rest) => Ok(Line::Id),
            "epd" if has_fen(rest) && (has_count(rest) || has_later_count(&text[word.len()..])) => {
                read_row(&text[word.len()..]).map(Line::BlockPosition)
            }
            "epd" if rest.contains('/') => {
                let fen = epd::split_fen(rest).0.into();
                Ok(Line::BlockPosition(Row {
                    fen,
                    counts: Vec::new(),
                    rules: OwnRules::of_epd(rest)?,
                    is_unlabelled: false,
                }))
            }
            "perft" if rest.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
                read_depth_and_nodes(rest).map(Line::BlockCount)
            }
            word if Field::named(word).is_some() && !has_fen(text) => {
                let mut rules = OwnRules::default();
                rules
                    .take_words(format!("{word} {rest}").trim_end())
                    .map(|_| Line::BlockRules(rules))
            }
            _ => read_row(text).map(Line::Row),
        }
    }
}

/// A blank line, a comment, an empty row, or the rule under a header.
pub(super) fn is_blank(text: &str) -> bool {
    let text = text
        .trim_start_matches(|symbol: char| ",;|\"-:".contains(symbol) || symbol.is_whitespace());
    text.is_empty() || text.starts_with('#') || text.starts_with("//")
}

pub(super) fn has_fen(text: &str) -> bool {
    text.matches('/').count() >= 7
}

/// Whether the line has a FEN among columns of which none is labelled as a count.
pub(super) fn has_unlabelled_columns(text: &str) -> bool {
    has_fen(text) && text.contains(SEPARATORS) && !has_count(text)
}

/// Splits the text before the board of its first FEN.
pub(super) fn split_at_fen(text: &str) -> Option<(&str, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol);
    let board = text.split(is_gap).find(|word| has_fen(word))?;
    Some(text.split_at(board.as_ptr().addr() - text.as_ptr().addr()))
}

pub(super) fn read_row(text: &str) -> Result<Row, String> {
    let separator = separator(text);
    let start = text.trim_start();
    // An operation may follow the FEN with no separator, and then starts the first field.
    let (fen, rest) = match epd::split_fen(start) {
        (fen, rest) if !fen.contains(SEPARATORS) && !fen.contains(['"', '#']) => (fen, rest),
        (fen, rest) if separator == ';' && !fen.contains(['"', '#']) => (fen, rest),
        _ => ("", start),
    };
    let mut fields = epd::operations(rest, separator).enumerate().peekable();
    let fen = match fields.next_if(|_| fen.is_empty()) {
        Some((_, field)) => unquoted(field.text()),
        None => fen,
    };
    if !fen.contains('/') {
        return Err("the line does not start with a FEN; put # before a title or a comment".into());
    }

    let mut row = Row {
        fen: fen.into(),
        counts: Vec::new(),
        rules: OwnRules::default(),
        is_unlabelled: false,
    };
    let mut named_rules = 0;
    for (column, field) in fields {
        let value = unquoted(field.text());
        if row.rules.take_words(value)? {
            named_rules += 1;
        } else if let Some(labelled) = without_depth_label(value) {
            row.counts.push(read_depth_and_nodes(labelled)?);
        } else if is_other_operation(field) {
            refuse_hidden_count(field)?;
        } else if !value.is_empty() {
            row.counts.push((read_depth(&(column - named_rules).to_string())?, read_nodes(value)?));
            row.is_unlabelled = true;
        }
    }
    if row.counts.is_empty() {
        return Err("the FEN has no counts; write them as FEN ;D1 20 ;D2 400".into());
    }
    Ok(row)
}

/// The first separator ends the FEN. Later commas may then be digit grouping.
fn separator(text: &str) -> char {
    let (before_tab, after_tab) = text.split_once('\t').unwrap_or((text, ""));
    let tab_ends_fen = !after_tab.is_empty()
        && before_tab.contains(' ')
        && !after_tab.split('#').next().unwrap_or("").contains(';');
    let is_separator = |symbol| SEPARATORS.contains(&symbol) && (symbol != '\t' || tab_ends_fen);
    match text.split_once(is_separator) {
        // In `FEN D3 8,902; D4 197,281` the comma comes first, but is within an operation.
        Some((first, _)) if !epd::split_fen(first).1.is_empty() && text.contains(';') => ';',
        Some((first, _)) => match text.as_bytes()[first.len()] {
            b',' if !epd::split_fen(first).1.is_empty() => ';',
            separator => separator.into(),
        },
        None => ';',
    }
}

/// Whether it is surely no count. EPD lets programs add opcodes, but one such as `E1 20` or
/// `nodes 20` is more likely a count that is mistyped.
fn is_other_operation(operation: Operation) -> bool {
    const COUNT_WORDS: [&str; 7] = ["count", "depth", "expect", "lea", "node", "perft", "total"];
    let opcode = operation.opcode();
    let operands = operation.operands();
    let is_opcode = opcode.starts_with(char::is_alphabetic)
        && opcode.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    let is_number = operands.starts_with(|symbol: char| symbol.is_ascii_digit());
    let is_private_number = opcode.len() > 2
        && opcode.starts_with(char::is_uppercase)
        && !opcode.contains(|symbol: char| symbol.is_ascii_digit())
        && !COUNT_WORDS.iter().any(|word| opcode.to_ascii_lowercase().starts_with(word))
        && !operands.contains(' ');
    operation.is_standard()
        || is_opcode && !operands.is_empty() && (!is_number || is_private_number)
}

fn refuse_hidden_count(operation: Operation) -> Result<(), String> {
    if has_count(operation.operands()) {
        let shown = excerpt(operation.text());
        return Err(format!("a count runs on within {shown}; put a ; before it"));
    }
    Ok(())
}

/// Whether a label such as `D3` and a number stand outside the text's strings and its FEN. In a FEN,
/// `d6 0` is the en passant square and the halfmove clock.
fn has_count(text: &str) -> bool {
    let Some((before, rest)) = split_at_fen(text) else { return has_label_and_number(text) };
    let first_cell = rest.split([',', '|']).next().unwrap_or(rest);
    has_label_and_number(before)
        || has_label_and_number(&rest[epd::split_fen(first_cell).0.len()..])
}

/// Whether a count follows a `#` that starts no comment, as in `FEN bm Qh4#; D1 30`.
fn has_later_count(text: &str) -> bool {
    let (fen, rest) = epd::split_fen(text);
    !fen.contains('#') && epd::operations(rest, ';').any(|operation| has_count(operation.text()))
}

fn has_label_and_number(text: &str) -> bool {
    let is_gap = |symbol: char| symbol.is_whitespace() || ";,|:=".contains(symbol);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    epd::unquoted(text).any(|(_, stretch)| {
        let words = stretch.split(is_gap).filter(|word| !word.is_empty());
        words.clone().zip(words.skip(1)).any(|(label, nodes)| {
            without_depth_label(label).is_some_and(is_number) && is_number(nodes)
        })
    })
}
