//! Text that is not UTF-8.

use std::{
    borrow::Cow,
    io::{self, Chain, Cursor, Read},
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Reads UTF-8, or else Latin-1 with the additions that Windows makes to it.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

pub(crate) fn open<R: Read>(mut input: R) -> io::Result<Decoder<R>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    // Only then is more needed, so a person's first short line is not held back.
    if start.contains(&0) {
        input.by_ref().take(2).read_to_end(&mut start)?;
    }
    let encoding = match start[..] {
        [0xff, 0xfe] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_sniffing(false).strip_bom(false);
    Ok(builder.build(Cursor::new(start).chain(input)))
}
