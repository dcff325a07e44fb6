//! The characters that word processors and web pages put in place of plain ones.

use crate::PieceKind;

/// Whitespace, and the invisible characters that come along with pasted text.
pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\0' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_dash(symbol: char) -> bool {
    matches!(symbol, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(crate) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`' | '\u{2018}'..='\u{201f}' | '«' | '»')
}

/// Figurines name a kind only: books print the white ones for both sides.
pub(crate) fn figurine_kind(symbol: char) -> Option<PieceKind> {
    let place = (symbol as usize).checked_sub('♔' as usize).filter(|&place| place < 12)?;
    PieceKind::from_letter(b"KQRBNP"[place % 6].into())
}
