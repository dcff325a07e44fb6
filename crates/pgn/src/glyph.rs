//! The marks of printed annotation.

use std::{array, sync::LazyLock};

/// Each numeric annotation glyph, with its spellings.
#[rustfmt::skip]
static GLYPHS: [(u8, &[&str]); 38] = [
    (1, &["!"]), (2, &["?"]), (3, &["!!", "‼"]), (4, &["??", "⁇"]), (5, &["!?", "⁉"]), (6, &["?!", "⁈"]),
    (7, &["□", "◻"]), (10, &["=", "≈", "=/="]), (13, &["∞", "~"]),
    (14, &["+=", "+/=", "⩲"]), (15, &["=+", "=/+", "⩱"]), (16, &["+/-", "±"]), (17, &["-/+", "∓"]),
    (18, &["+-"]), (19, &["-+"]), (20, &["+--"]), (22, &["⨀", "⊙", "ʘ"]), (26, &["○"]), (32, &["⟳", "↻", "↑↑"]),
    (36, &["↑"]), (40, &["→", "->"]), (44, &["=/∞", "=∞", "∞=", "=/~", "~=", "~/=", "⯹", "©"]),
    (132, &["⇆", "⇄", "⇋", "<=>"]), (138, &["⊕", "⨁"]), (140, &["Δ", "∆", "△"]), (141, &["∇"]),
    (142, &["⌓", "≥", ">="]), (143, &["≤", "<="]), (145, &["RR"]), (146, &["N", "TN", "(N)"]), (201, &["D", "(D)"]),
    (239, &["⇔", "⟺", "↔"]), (240, &["⇗", "↗"]), (241, &["⊞"]), (242, &["⟫", "≫", "»", ">>"]),
    (243, &["⟪", "≪", "«", "<<"]), (244, &["✕", "×"]), (245, &["⊥"]),
];
/// Marks that say nothing which the board does not.
const FILLERS: [&str; 12] = ["e.p.", "e.p", "ep", "mate", "ch", "+", "#", "†", "‡", ".", "…", ":"];
const MOVE_MARKS: [char; 6] = ['!', '?', '‼', '⁇', '⁈', '⁉'];

/// Whether some mark starts with this byte.
static STARTS_MARK: LazyLock<[bool; 256]> = LazyLock::new(|| {
    let marks = || GLYPHS.iter().flat_map(|(_, spellings)| *spellings).chain(&FILLERS);
    array::from_fn(|byte| marks().any(|mark| usize::from(mark.as_bytes()[0]) == byte))
});

/// The mark that a text starts with: its glyph if it has one, and the rest. Dashes must be plain.
pub(crate) fn split_first(text: &str) -> Option<(Option<u8>, &str)> {
    if let Some(number) = text.strip_prefix('$') {
        let rest = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        return Some((Some(number[..number.len() - rest.len()].parse().ok()?), rest));
    }
    // The marks of a move come first in the table, and are by far the most common.
    let known = if text.starts_with(['!', '?']) { &GLYPHS[..MOVE_MARKS.len()] } else { &GLYPHS };
    let first = text.as_bytes().first().filter(|&&byte| STARTS_MARK[usize::from(byte)])?;
    let spellings = known
        .iter()
        .flat_map(|&(nag, spellings)| spellings.iter().map(move |&spelling| (Some(nag), spelling)));
    let marks = spellings.chain(FILLERS.map(|filler| (None, filler)));
    let fitting =
        marks.filter(|(_, mark)| mark.as_bytes().first() == Some(first) && text.starts_with(mark));
    let (nag, mark) = fitting.max_by_key(|(_, mark)| mark.len())?;
    let rest = &text[mark.len()..];
    // A run such as `!!!` has no number.
    if mark.starts_with(MOVE_MARKS) && rest.starts_with(MOVE_MARKS) {
        return Some((None, rest.trim_start_matches(MOVE_MARKS)));
    }
    Some((nag, rest))
}

/// Cuts a mark such as `?!` off the end of a word that starts with a letter.
#[inline(always)]
pub(crate) fn split_move_mark(word: &[u8]) -> (&[u8], Option<u8>) {
    let [.., b'!' | b'?'] = word else { return (word, None) };
    let split = |&(nag, spellings): &(u8, &[&str])| {
        Some((word.strip_suffix(spellings[0].as_bytes())?, Some(nag)))
    };
    // The marks of two symbols come last in the table.
    GLYPHS[..MOVE_MARKS.len()].iter().rev().find_map(split).unwrap_or((word, None))
}
