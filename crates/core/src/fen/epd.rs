//! The operations that follow the position in a line of EPD. Internal to bitply.

use super::variant_fields::is_pocket_field;
use crate::notation::symbols::is_blank;

/// Those of the standard, but for the numbered `c0` to `c9` and `v0` to `v9`, and some later ones.
const OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco \
                       fmvn hmvc id nic noop pm pv rc resign sm tcgs tcri tcsi";

/// An opcode with its operands, or a bare value such as a count.
#[derive(Clone, Copy)]
pub struct Operation<'a>(&'a str);

impl<'a> Operation<'a> {
    /// All of it, which may be empty.
    pub fn text(self) -> &'a str {
        self.0
    }

    /// Its first word.
    pub fn opcode(self) -> &'a str {
        self.0.split(is_blank).next().unwrap_or("")
    }

    /// All after its first word.
    pub fn operands(self) -> &'a str {
        self.0[self.opcode().len()..].trim_start_matches(is_blank)
    }

    /// Whether the standard defines it.
    pub fn is_standard(self) -> bool {
        matches!(self.opcode().as_bytes(), [b'c' | b'C' | b'v' | b'V', b'0'..=b'9'])
            || OPCODES.split(' ').any(|opcode| self.has_opcode(opcode))
    }

    /// Whether it is standard, or a count such as `D1 20`.
    pub(super) fn is_known(self) -> bool {
        self.is_standard()
            || self.has_opcode("variant")
            || self.has_opcode("chess960")
            || matches!(self.opcode().as_bytes(), [b'd' | b'D', b'0'..=b'9', ..])
    }

    pub(super) fn has_opcode(self, opcode: &str) -> bool {
        self.opcode().eq_ignore_ascii_case(opcode)
    }
}

/// The FEN, and the operations. Those start at a `;`, or at a word after the fourth field that
/// is no pocket.
pub fn split_fen(line: &str) -> (&str, &str) {
    let head = line.split(';').next().unwrap_or(line);
    let words = || head.split(is_blank).filter(|word| !word.is_empty());
    let is_pocket = |index, word| index == 6 && is_pocket_field(word) && words().count() == 7;
    let mut later_words = words().enumerate().skip(4);
    let opcode = later_words
        .find(|&(index, word)| word.starts_with(char::is_alphabetic) && !is_pocket(index, word))
        .map(|(_, word)| word);
    line.split_at(opcode.map_or(head.len(), |word| word.as_ptr().addr() - line.as_ptr().addr()))
}

/// The operations up to any comment. A `#` within operands, as in `bm Qh4#`, starts none.
pub fn operations(text: &str, separator: char) -> impl Iterator<Item = Operation<'_>> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest.take()?;
        let mut end = find_unquoted(text, separator).unwrap_or(text.len());
        let whole = Operation(text[..end].trim_matches(is_blank));
        match find_unquoted(&text[..end], '#') {
            Some(comment) if !has_free_operands(whole) => end = comment,
            _ => rest = text.get(end + separator.len_utf8()..),
        }
        Some(Operation(text[..end].trim_matches(is_blank)))
    })
}

/// Whether it is neither a count nor a FEN, so that its operands may be any text.
fn has_free_operands(operation: Operation) -> bool {
    let is_word = operation.opcode().chars().all(|symbol| symbol.is_alphabetic() || symbol == '_');
    let has_number = operation.operands().starts_with(|symbol: char| symbol.is_ascii_digit());
    operation.is_standard() || is_word && !has_number
}

/// The stretches of a text that are outside its strings, each with its offset.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = Some(0);
    core::iter::from_fn(move || {
        let start = from.take()?;
        let rest = &text[start..];
        let Some((open, quote)) = rest.match_indices(['"', '“']).next() else {
            return Some((start, rest));
        };
        let starts_word = text[..start + open].chars().next_back().is_none_or(is_gap);
        let length = starts_word.then(|| string_length(&rest[open..])).flatten();
        from = Some(start + open + length.unwrap_or(quote.len()));
        Some((start, &rest[..open]))
    })
}

fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let first = text.find(wanted)?;
    if !text[..first].contains(['"', '“']) {
        return Some(first);
    }
    unquoted(text).find_map(|(offset, stretch)| Some(offset + stretch.find(wanted)?))
}

/// A string must end where a word does. Otherwise a stray quote could hide the rest of the line.
fn string_length(text: &str) -> Option<usize> {
    let mut symbols = text.char_indices().skip(1).peekable();
    while let Some((offset, symbol)) = symbols.next() {
        let next = symbols.peek().map(|&(_, next)| next);
        match (symbol, next) {
            ('\\', _) | ('"', Some('"')) => drop(symbols.next()),
            ('"' | '”' | '“', _) => {
                return next.is_none_or(is_gap).then_some(offset + symbol.len_utf8());
            }
            _ => {}
        }
    }
    None
}

fn is_gap(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ';' | ',' | '|')
}
