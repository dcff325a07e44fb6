//! A shortcut for the tokens that fill databases. It tests eight bytes at a time, with no branch on a
//! move's length. Whatever it does not know is left to the [lexer](crate::token).

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES << 7;

pub(crate) enum Usual<'a> {
    /// Below 100, such as `12.` or `1...`, but not the `1.` that may start a game.
    Number,
    /// Such as `Nxe5+?`: a letter, and then letters, digits and `+!?#"`. Or castling. It cannot hold a result.
    Word(&'a [u8]),
    /// The text of an ASCII comment on one line.
    Comment(&'a [u8]),
}

/// The high bit of each byte that is in a range of ASCII.
#[inline(always)]
fn within(bytes: u64, first: u8, last: u8) -> u64 {
    let low = bytes & !HIGH_BITS;
    let at_least = |least: u8| low + ONES * u64::from(0x80 - least);
    at_least(first) & !at_least(last + 1) & !bytes & HIGH_BITS
}

#[inline(always)]
fn equal_to(bytes: u64, byte: u8) -> u64 {
    within(bytes, byte, byte)
}

#[inline(always)]
fn letters(bytes: u64) -> u64 {
    within(bytes | (ONES * 0x20), b'a', b'z')
}

/// The number of bytes before the first that lacks its high bit.
#[inline(always)]
fn leading(marks: u64) -> usize {
    (!marks & HIGH_BITS).trailing_zeros() as usize / 8
}

/// Where the bytes that `mark` marks end, or `None` if that is too near the end of the text.
#[inline(always)]
fn run_end(text: &[u8], mut end: usize, mark: impl Fn(u64) -> u64) -> Option<usize> {
    loop {
        match leading(mark(u64::from_le_bytes(*text.get(end..)?.first_chunk()?))) {
            8 => end += 8,
            length => return Some(end + length),
        }
    }
}

/// The token of movetext after one space or line end, and the length of both.
#[inline(always)]
pub(crate) fn token(text: &[u8]) -> Option<(Usual<'_>, usize)> {
    let [_, ahead @ .., _] = text.first_chunk::<10>().filter(|head| is_blank(head[0]))?;
    let (token, length) = match ahead[0] {
        b'{' => return comment(text).map(|comment| (Usual::Comment(comment), comment.len() + 3)),
        b'1'..=b'9' => (Usual::Number, number_length(ahead)?),
        b'A'..=b'z' => word(ahead).map(|word| (Usual::Word(word), word.len()))?,
        _ => return None,
    };
    is_blank(text[1 + length]).then_some((token, 1 + length))
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\n')
}

/// `text` starts with a blank and a brace.
#[inline(always)]
fn comment(text: &[u8]) -> Option<&[u8]> {
    let is_plain = |bytes| within(bytes, b' ', b'z');
    // A Lichess clock has 16 bytes. The CPU predicts this branch, and need not wait for the length.
    if let Some([_, _, clock @ .., b'}']) = text.first_chunk::<19>()
        && clock.as_chunks().0.iter().all(|&half| is_plain(u64::from_le_bytes(half)) == HIGH_BITS)
    {
        return Some(clock);
    }
    let end = run_end(text, 2, is_plain)?;
    (text[end] == b'}').then(|| &text[2..end])
}

/// A move number has the length of the one before, so branches are quicker here than arithmetic.
#[inline(always)]
fn number_length(ahead: &[u8; 8]) -> Option<usize> {
    match ahead {
        [_, b'.', b'.', b'.', ..] => Some(4),
        [b'2'..=b'9', b'.', ..] => Some(2),
        [_, b'0'..=b'9', b'.', b'.', b'.', ..] => Some(5),
        [_, b'0'..=b'9', b'.', ..] => Some(3),
        _ => None,
    }
}

#[inline(always)]
fn word(ahead: &[u8; 8]) -> Option<&[u8]> {
    let bytes = u64::from_le_bytes(*ahead);
    let word = &ahead[..leading(within(bytes, b'!', b'~'))];
    let known = within(bytes, b'0', b'9')
        | letters(bytes)
        | within(bytes, b'!', b'#')
        | equal_to(bytes, b'+')
        | equal_to(bytes, b'?');
    (leading(known) == word.len() || matches!(word, b"O-O" | b"O-O-O")).then_some(word)
}

/// The name and the value of an ASCII tag with no escape, after one line end, and the length of all that.
#[inline(always)]
pub(crate) fn tag(text: &[u8]) -> Option<(&[u8], &[u8], usize)> {
    let name_end = text.starts_with(b"\n[").then(|| run_end(text, 2, letters))??;
    let start = name_end + 2;
    let is_plain =
        |bytes| within(bytes, b' ', b'~') & !equal_to(bytes, b'"') & !equal_to(bytes, b'\\');
    let end = run_end(text, start, is_plain)?;
    (name_end > 2 && text[name_end..].starts_with(b" \"") && text[end..].starts_with(b"\"]"))
        .then(|| (&text[2..name_end], &text[start..end], end + 2))
}
