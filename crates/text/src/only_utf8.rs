//! Stands in for `encodings.rs` in the npm package, whose text JavaScript has decoded already. The
//! decoder's tables would be half of its size.

use std::io;

pub(crate) type Decoder<R> = R;

pub(crate) fn open<R>(input: R) -> io::Result<Decoder<R>> {
    Ok(input)
}
