//! What one line of a suite says, in any dialect.

use crate::MAX_DEPTH;

/// A depth and its number of nodes.
pub(super) type Count = (u32, u128);

pub(super) enum Line<'a> {
    /// A blank line or a comment.
    Nothing,
    /// `id NAME`, which opens a block.
    Id,
    /// `epd FEN`
    BlockPosition(&'a str),
    /// `perft DEPTH NODES`
    BlockCount(Count),
    /// The names of the columns, and whether one of them is the depth.
    Header { has_depth_column: bool },
    /// A FEN with its counts.
    Row(&'a str, Vec<Count>),
}

impl Line<'_> {
    pub(super) fn read(text: &str, has_depth_column: bool) -> Result<Line<'_>, String> {
        let text = split_unquoted(text, '#')[0].trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if text.chars().all(|symbol| ",;\t |".contains(symbol)) || text.starts_with("//") {
            return Ok(Line::Nothing);
        }
        match word.to_ascii_lowercase().as_str() {
            "id" => Ok(Line::Id),
            "epd" if rest.contains('/') => Ok(Line::BlockPosition(split_operations(rest).0)),
            "perft" if rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                read_depth_and_nodes(rest).map(Line::BlockCount)
            }
            _ => read_row(text, has_depth_column),
        }
    }
}

fn read_row(text: &str, has_depth_column: bool) -> Result<Line<'_>, String> {
    let mut fields = split_unquoted(text, separator(text));
    fields.iter_mut().for_each(|field| *field = field.trim().trim_matches(['"', '“', '”']).trim());
    let is_named = |field: &str, name: &str| field.eq_ignore_ascii_case(name);
    if ["fen", "epd", "position"].iter().any(|name| is_named(fields[0], name)) {
        let has_depth_column = fields.get(1).is_some_and(|field| is_named(field, "depth"));
        return Ok(Line::Header { has_depth_column });
    }
    if !fields[0].contains('/') {
        return Err("the line does not start with a FEN; put # before a title or a comment".into());
    }

    let (fen, operation) = split_operations(fields[0]);
    let mut counts = Vec::new();
    if let (true, [_, depth, nodes, ..]) = (has_depth_column, &fields[..]) {
        counts.push((read_depth(depth)?, read_nodes(nodes)?));
        return Ok(Line::Row(fen, counts));
    }
    fields[0] = operation;
    for (column, field) in fields.into_iter().enumerate().filter(|(_, field)| !field.is_empty()) {
        if let Some(labelled) = without_depth_label(field) {
            counts.push(read_depth_and_nodes(labelled)?);
        } else if !is_other_operation(field) {
            counts.push((read_depth(&column.to_string())?, read_nodes(field)?));
        }
    }
    if counts.is_empty() {
        return Err("the FEN has no counts; write them as FEN ;D1 20 ;D2 400".into());
    }
    Ok(Line::Row(fen, counts))
}

/// The first separator ends the FEN. Later commas may then be digit grouping.
fn separator(text: &str) -> char {
    let (before_tab, after_tab) = text.split_once('\t').unwrap_or((text, ""));
    let tab_ends_fen = !after_tab.is_empty()
        && (before_tab.contains(' ') || !before_tab.contains('/'))
        && !after_tab.contains(';');
    let is_separator = |&symbol: &char| ";,|".contains(symbol) || symbol == '\t' && tab_ends_fen;
    match text.chars().find(is_separator) {
        // In `FEN D3 8,902; D4 197,281` the comma comes first, but is within a count.
        Some(',') if !split_operations(split_unquoted(text, ',')[0]).1.is_empty() => ';',
        found => found.unwrap_or(';'),
    }
}

fn split_unquoted(text: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let splits_here = |symbol| {
        is_quoted ^= symbol == '"';
        symbol == separator && !is_quoted
    };
    text.split(splits_here).collect()
}

/// In EPD, an operation such as `D1 20` may follow the fourth field with no separator.
fn split_operations(text: &str) -> (&str, &str) {
    let mut later_words = text.split_whitespace().skip(4);
    let operation = later_words.find(|word| word.starts_with(char::is_alphabetic));
    let start = operation.map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
    (text[..start].trim_end_matches([';', ' ']), &text[start..])
}

fn without_depth_label(field: &str) -> Option<&str> {
    let (label, rest) = field.split_at(field.find(|symbol: char| symbol.is_ascii_digit())?);
    ["d", "depth", "perft"]
        .iter()
        .any(|name| label.trim().eq_ignore_ascii_case(name))
        .then_some(rest)
}

/// The EPD operations that suites carry beside their counts. Any other may be a mistyped count.
fn is_other_operation(field: &str) -> bool {
    let opcode = field.split_whitespace().next().unwrap_or("").to_ascii_lowercase();
    matches!(opcode.as_bytes(), b"id" | b"bm" | b"am" | b"hmvc" | b"fmvn" | [b'c', b'0'..=b'9'])
}

fn read_depth_and_nodes(text: &str) -> Result<Count, String> {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ':' || symbol == '=';
    let (depth, nodes) = text.trim().split_once(is_gap).unwrap_or((text, ""));
    Ok((read_depth(depth)?, read_nodes(nodes.trim_start_matches(is_gap))?))
}

fn read_depth(text: &str) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_DEPTH);
    depth.ok_or_else(|| {
        format!("{} is not a depth from 0 to the limit of {MAX_DEPTH}", quoted(text))
    })
}

fn read_nodes(text: &str) -> Result<u128, String> {
    let groups: Vec<_> =
        text.split([',', '.', '_', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    if text.is_empty() {
        Err("a depth has no count after it".into())
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) && (groups.len() == 1 || is_grouped)
    {
        digits
            .parse()
            .map_err(|_| format!("the count {} is past the limit of 128 bits", quoted(text)))
    } else {
        Err(format!("{} is not a count; write it as in D3 8902", quoted(text)))
    }
}

/// A short excerpt, with control characters escaped.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(48).collect::<String>())
}
