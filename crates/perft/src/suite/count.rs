//! Depths and counts, as people and their spreadsheets write them.

use bitply_text::excerpt;

use crate::MAX_DEPTH;

/// A depth and its number of nodes.
pub(super) type Count = (u32, u128);

/// What follows the label of a count such as `D3 8902`.
pub(super) fn without_depth_label(text: &str) -> Option<&str> {
    let (label, rest) = text.split_at(text.find(|symbol: char| symbol.is_ascii_digit())?);
    let label = label.trim_end_matches('(').trim();
    ["d", "depth", "perft"].iter().any(|name| label.eq_ignore_ascii_case(name)).then_some(rest)
}

pub(super) fn read_depth_and_nodes(text: &str) -> Result<Count, String> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ':' | '=' | ')');
    let (depth, nodes) = text.trim().split_once(is_gap).unwrap_or((text, ""));
    Ok((read_depth(depth)?, read_nodes(unquoted(nodes.trim_start_matches(is_gap)))?))
}

pub(super) fn read_depth(text: &str) -> Result<u32, String> {
    let depth = without_zero_fraction(text).parse().ok().filter(|&depth| depth <= MAX_DEPTH);
    depth.ok_or_else(|| {
        format!("{} is not a depth from 0 to the limit of {MAX_DEPTH}", excerpt(text))
    })
}

pub(super) fn read_nodes(text: &str) -> Result<u128, String> {
    const GROUPING: [char; 8] = [',', '.', '_', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
    let groups: Vec<_> = without_zero_fraction(text).split(GROUPING).collect();
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let shown = excerpt(text);
    if text.is_empty() {
        Err("a depth has no count after it".into())
    } else if is_whole && (groups.len() == 1 || is_grouped) {
        digits.parse().map_err(|_| format!("the count {shown} is past the limit of 128 bits"))
    } else if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() {
        Err(format!("the count {shown} may have been rounded; save it with all its digits"))
    } else {
        Err(format!("{shown} is not a count; write it as in D3 8902"))
    }
}

/// pandas writes a column that has empty cells as floats. Three zeros would be digit grouping.
fn without_zero_fraction(text: &str) -> &str {
    [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text)
}

/// Spreadsheets keep a long number whole as `'123` or `="123"`.
pub(super) fn unquoted(text: &str) -> &str {
    text.trim().trim_start_matches(['=', '\'']).trim_matches(['"', '“', '”']).trim()
}
