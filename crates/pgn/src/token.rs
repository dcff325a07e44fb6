//! Recognising one token at the start of some bytes.

use memchr::{memchr, memchr_iter, memchr2_iter, memchr3};

use crate::{
    joined,
    symbols::{STOPS, ends_word, first_symbol},
    tags::is_name_byte,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Offsets into the token: the name, and the value within its quotes.
    Tag {
        name: (usize, usize),
        value: (usize, usize),
        has_line_ends: bool,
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

/// `bytes` starts with no ASCII blank. If `is_all`, nothing follows them, and there is an answer.
#[inline(always)]
pub(crate) fn scan(bytes: &[u8], starts_line: bool, is_all: bool) -> Scan {
    let line = |kind| Some((kind, memchr(b'\n', bytes).or(is_all.then_some(bytes.len()))?));
    match bytes.first() {
        None => is_all.then_some((Kind::End, 0)),
        Some(b'[') => tag(bytes, is_all)?.or_else(|| line(Kind::BadTag)),
        Some(b'{') => comment(bytes, is_all),
        Some(b';') => line(Kind::LineComment),
        Some(b'%' | b'#') if starts_line => line(Kind::LineComment),
        Some(b'(') => match bytes[1..] {
            [b'D', b')', ..] => Some((Kind::Word, "(D)".len())),
            [] | [b'D'] if !is_all => None,
            _ => Some((Kind::Open, 1)),
        },
        Some(b')') => Some((Kind::Close, 1)),
        Some(b'*') => Some((Kind::Word, 1)),
        Some(0x80..) => unusual_word(bytes, 0, is_all),
        Some(&first) => {
            let length = 1 + ascii_run(&bytes[1..]);
            // `&` makes this one branch, which move numbers never take.
            let may_be_score = matches!(first, b'0' | b'1') & (bytes[length - 1] != b'.');
            match bytes.get(length) {
                Some(&stop @ ..0x80) if !may_be_score & (stop != b'(') => {
                    Some((Kind::Word, length))
                }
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

/// Goes on from `length` through a word that has more than ASCII, reaches the end of the bytes, or
/// may go on past a parenthesis or a space.
#[cold]
fn unusual_word(bytes: &[u8], mut length: usize, is_all: bool) -> Scan {
    while let Some(&byte) = bytes.get(length) {
        let (mut width, is_blank) = first_symbol(&bytes[length..], is_all)?;
        if is_blank && length == 0 {
            return Some((Kind::Blank, width));
        } else if is_blank && byte != b'\n' {
            return Some((Kind::Word, joined::spaced_result_end(bytes, length, is_all)?));
        } else if byte == b'(' {
            width = joined::promotion_length(bytes, length, is_all)?;
        } else if is_blank || ends_word(byte) {
            width = 0;
        }
        if width == 0 {
            return Some((Kind::Word, length));
        }
        length += width;
    }
    is_all.then_some((Kind::Word, length))
}

/// Where the blanks from `from` on end, or `None` if the bytes so far cannot tell.
#[inline(always)]
fn after_blanks(
    bytes: &[u8],
    mut from: usize,
    is_all: bool,
    has_line_ends: &mut bool,
) -> Option<usize> {
    loop {
        match bytes.get(from) {
            Some(b'!'..=b'~') => return Some(from),
            Some(b' ') => from += 1,
            _ => match first_symbol(&bytes[from..], is_all)? {
                (width, true) => {
                    *has_line_ends |= bytes[from] == b'\n';
                    from += width;
                }
                (_, false) => return Some(from),
            },
        }
    }
}

/// A tag, if the bytes so far can tell whether there is one. Its value is on one line, and ends at
/// the first `"]`, since many programs leave the quotes within it unescaped.
#[inline]
fn tag(bytes: &[u8], is_all: bool) -> Option<Scan> {
    let mut has_line_ends = false;
    let name_start = after_blanks(bytes, 1, is_all, &mut has_line_ends)?;
    let name_length = bytes[name_start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let name = (name_start, name_start + name_length);
    let start = after_blanks(bytes, name.1, is_all, &mut has_line_ends)? + 1;
    if name_length == 0 || bytes.get(start - 1) != Some(&b'"') {
        return Some(None);
    }
    // A value such as "C:\" seems to escape its closing quote.
    let mut fallback = None;
    for quote in memchr2_iter(b'"', b'\n', &bytes[start..]).map(|offset| start + offset) {
        if bytes[quote] == b'\n' {
            return Some(fallback);
        }
        let bracket = after_blanks(bytes, quote + 1, is_all, &mut has_line_ends)?;
        if bytes.get(bracket) == Some(&b']') {
            let found =
                Some((Kind::Tag { name, value: (start, quote), has_line_ends }, bracket + 1));
            if bytes[..quote].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                return Some(found);
            }
            fallback = found;
        }
    }
    is_all.then_some(fallback)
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
            bytes[end + 1..].starts_with(b"[")
                && tag(&bytes[end + 1..brace], true).flatten().is_some()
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
