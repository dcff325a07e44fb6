//! The characters that are blank, and those that end a word.

const LATIN_1_NO_BREAK_SPACE: u8 = 0xa0;

/// The bytes that may end a word.
pub(crate) static STOPS: [bool; 256] = {
    let mut stops = [true; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        stops[byte as usize] = matches!(byte, b'{' | b'(' | b')' | b'[' | b';' | b'$' | b'*');
        byte += 1;
    }
    stops
};

pub(crate) fn ends_word(byte: u8) -> bool {
    byte < 0x80 && STOPS[usize::from(byte)]
}

/// The width of the first character, and whether it is blank. `None` if it may not be whole yet.
pub(crate) fn first_symbol(bytes: &[u8], is_all: bool) -> Option<(usize, bool)> {
    let head = &bytes[..bytes.len().min(4)];
    match head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(symbol) => {
            let is_invisible = matches!(symbol, '\u{200b}' | '\u{2060}' | '\u{feff}');
            Some((symbol.len_utf8(), is_invisible || symbol.is_whitespace()))
        }
        None if head.len() < 4 && !is_all => None,
        None => Some((1, head.first() == Some(&LATIN_1_NO_BREAK_SPACE))),
    }
}
