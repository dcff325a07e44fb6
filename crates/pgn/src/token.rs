//! Recognising one token at the start of some bytes.

use memchr::{memchr, memchr_iter, memchr2_iter, memchr3};

use crate::tags::is_name_byte;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Offsets into the token: the name, and the value within its quotes.
    Tag {
        name: (usize, usize),
        value: (usize, usize),
    },
    BadTag,
    /// A comment in braces.
    Comment {
        line_ends: usize,
    },
    /// A comment after `;`, or a line that starts with `%` or `#`.
    LineComment,
    UnclosedComment,
    Open,
    Close,
    Word,
    /// An unusual space, or a byte-order mark.
    Blank,
    /// It has not ended within the limit on a whole game.
    Oversized,
    End,
}

/// A token's kind and length, or `None` if the bytes so far cannot tell.
pub(crate) type Scan = Option<(Kind, usize)>;

/// UTF-8's byte-order mark, no-break space, zero-width space and narrow no-break space.
const WIDE_BLANKS: [&str; 4] = ["\u{feff}", "\u{a0}", "\u{200b}", "\u{202f}"];
const LATIN_1_NO_BREAK_SPACE: u8 = 0xa0;

/// The bytes that may end a word.
static STOPS: [bool; 256] = {
    let (mut stops, mut byte) = ([true; 256], b'!');
    while byte <= b'~' {
        stops[byte as usize] = matches!(byte, b'{' | b'(' | b')' | b'[' | b';' | b'$' | b'*');
        byte += 1;
    }
    stops
};

/// `bytes` starts with no ASCII blank. If `is_all`, nothing follows them, and there is an answer.
#[inline(always)]
pub(crate) fn scan(bytes: &[u8], starts_line: bool, is_all: bool) -> Scan {
    let line = |kind| Some((kind, memchr(b'\n', bytes).or(is_all.then_some(bytes.len()))?));
    match bytes.first() {
        None => is_all.then_some((Kind::End, 0)),
        Some(b'[') => tag(bytes, is_all).or_else(|| line(Kind::BadTag)),
        Some(b'{') => comment(bytes, is_all),
        Some(b';') => line(Kind::LineComment),
        Some(b'%' | b'#') if starts_line => line(Kind::LineComment),
        Some(b'(') => Some((Kind::Open, 1)),
        Some(b')') => Some((Kind::Close, 1)),
        Some(b'*') => Some((Kind::Word, 1)),
        Some(0x80..) => unusual_word(bytes, 0, is_all),
        Some(_) => {
            let length = 1 + ascii_run(&bytes[1..]);
            match bytes.get(length) {
                Some(..0x80) => Some((Kind::Word, length)),
                _ => unusual_word(bytes, length, is_all),
            }
        }
    }
}

/// The number of bytes before the first stop. The first few are tested without a branch, since the
/// length of a move cannot be predicted.
#[inline(always)]
fn ascii_run(bytes: &[u8]) -> usize {
    let is_stop = |byte: &u8| STOPS[usize::from(*byte)];
    let head = bytes.first_chunk::<6>().into_iter().flatten();
    match head.rev().fold(0, |stops, byte| stops << 1 | u32::from(is_stop(byte))) {
        0 => bytes.iter().position(is_stop).unwrap_or(bytes.len()),
        stops => stops.trailing_zeros() as usize,
    }
}

/// Goes on from `length` through a word that has more than ASCII, or reaches the end of the bytes.
#[cold]
fn unusual_word(bytes: &[u8], mut length: usize, is_all: bool) -> Scan {
    while let Some(&byte) = bytes.get(length) {
        let rest = &bytes[length..];
        let head = &rest[..rest.len().min(4)];
        let symbol = head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let width = symbol.map_or(1, char::len_utf8);
        if symbol.is_none() && rest.len() < 4 && !is_all {
            return None;
        }
        let is_blank = byte == LATIN_1_NO_BREAK_SPACE
            || WIDE_BLANKS.iter().any(|blank| rest.starts_with(blank.as_bytes()));
        if is_blank || byte < 0x80 && STOPS[usize::from(byte)] {
            return Some(if length == 0 { (Kind::Blank, width) } else { (Kind::Word, length) });
        }
        length += width;
    }
    is_all.then_some((Kind::Word, length))
}

/// A tag that is whole on this line. Its value ends at the first `"]`, since many programs leave
/// the quotes within it unescaped.
#[inline]
fn tag(bytes: &[u8], is_all: bool) -> Scan {
    let skip = |from: usize, test: fn(u8) -> bool| {
        from + bytes[from..].iter().take_while(|&&byte| test(byte)).count()
    };
    let is_space = |byte| byte == b' ' || byte == b'\t';
    let name_start = skip(1, is_space);
    let name = (name_start, skip(name_start, is_name_byte));
    let start = skip(name.1, is_space) + 1;
    if name.0 == name.1 || bytes.get(start - 1) != Some(&b'"') {
        return None;
    }
    // A value such as "C:\" seems to escape its closing quote.
    let mut fallback = None;
    for quote in memchr2_iter(b'"', b'\n', &bytes[start..]).map(|offset| start + offset) {
        if bytes[quote] == b'\n' {
            return fallback;
        }
        let bracket = skip(quote + 1, is_space);
        if bytes.get(bracket) == Some(&b']') {
            let found = Some((Kind::Tag { name, value: (start, quote) }, bracket + 1));
            if bytes[..quote].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                return found;
            }
            fallback = found;
        }
    }
    fallback.filter(|_| is_all)
}

/// A comment is taken as unclosed if it runs over a tag, and then meets another `{` or the end.
/// It stops before that tag, so that the next game is still read.
#[inline]
fn comment(bytes: &[u8], is_all: bool) -> Scan {
    match memchr3(b'}', b'{', b'\n', &bytes[1..]) {
        Some(offset) if bytes[offset + 1] == b'}' => {
            Some((Kind::Comment { line_ends: 0 }, offset + 2))
        }
        _ => long_comment(bytes, is_all),
    }
}

fn long_comment(bytes: &[u8], is_all: bool) -> Scan {
    let mut from = 0;
    for brace in memchr2_iter(b'}', b'{', bytes).skip(1).chain(is_all.then_some(bytes.len())) {
        if bytes.get(brace) == Some(&b'}') {
            let line_ends = memchr_iter(b'\n', &bytes[..brace]).count();
            return Some((Kind::Comment { line_ends }, brace + 1));
        }
        let mut line_ends = memchr_iter(b'\n', &bytes[from..brace]).map(|offset| from + offset);
        let is_before_tag = |&end: &usize| {
            bytes[end + 1..].starts_with(b"[") && tag(&bytes[end + 1..brace], true).is_some()
        };
        if let Some(end) = line_ends.find(is_before_tag) {
            return Some((Kind::UnclosedComment, end));
        }
        from = brace;
    }
    is_all.then_some((Kind::UnclosedComment, bytes.len()))
}

/// Whether a reader would take all these bytes as one comment in braces.
pub(crate) fn is_one_comment(bytes: &[u8]) -> bool {
    matches!(comment(bytes, true), Some((Kind::Comment { .. }, length)) if length == bytes.len())
}
