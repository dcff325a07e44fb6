//! The words that go on past a parenthesis or a space: `e8(Q)` and `1 - 0`.
//!
//! As in [`token`](crate::token), `None` means that the bytes so far cannot tell.

use crate::{
    latin_1::decode,
    result::Score,
    symbols::{ends_word, first_symbol},
};

/// No result is longer, however it is spaced.
const MAX_RESULT_BYTES: usize = 32;

/// The length of the `(Q)` at `open`, or 0 if that parenthesis starts a variation.
pub(crate) fn promotion_length(bytes: &[u8], open: usize, is_all: bool) -> Option<usize> {
    if !matches!(bytes[..open], [.., b'1' | b'8'] | [.., b'1' | b'8', b'=']) {
        return Some(0);
    }
    let inside = &bytes[open + 1..];
    let (width, _) = first_symbol(inside, is_all)?;
    let Some(&after) = inside.get(width) else { return is_all.then_some(0) };
    let is_piece = |symbol: char| symbol.is_alphabetic() || ('♔'..='♟').contains(&symbol);
    let is_promotion = after == b')' && decode(&inside[..width]).starts_with(is_piece);
    Some(if is_promotion { width + 2 } else { 0 })
}

/// Where a result such as `1 - 0` ends, if the word up to `word_end` starts one, or else `word_end`.
pub(crate) fn spaced_result_end(bytes: &[u8], word_end: usize, is_all: bool) -> Option<usize> {
    if word_end >= MAX_RESULT_BYTES || !Score::is_first_half(&decode(&bytes[..word_end])) {
        return Some(word_end);
    }
    let mut end = word_end;
    let mut is_in_word = false;
    while end < MAX_RESULT_BYTES {
        let (width, is_blank) = first_symbol(&bytes[end..], is_all)?;
        let is_last =
            bytes.get(end).is_none_or(|&byte| byte == b'\n' || !is_blank && ends_word(byte));
        let is_score = || Score::read(decode(&bytes[..end]).trim_end_matches('.')).is_some();
        if is_in_word && (is_blank || is_last) && is_score() {
            return Some(end);
        }
        if is_last {
            break;
        }
        is_in_word = !is_blank;
        end += width;
    }
    Some(word_end)
}
