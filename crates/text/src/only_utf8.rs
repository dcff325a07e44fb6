//! Stands in for `encodings.rs` in the npm package, whose text JavaScript has decoded already. The
//! decoder's tables would be half of its size.

use std::{borrow::Cow, io};

pub(crate) type Decoder<R> = R;

/// Reads UTF-8.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub(crate) fn open<R>(input: R) -> io::Result<Decoder<R>> {
    Ok(input)
}
