//! The PGN standard's own encoding is Latin-1, though most files of today are UTF-8.

use std::borrow::Cow;

/// Reads UTF-8, or else Latin-1 with the additions that Windows makes to it. The reader calls this
/// on each token by itself, since joined files may mix the two.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        // JavaScript has decoded the npm package's text already, and the tables would double its size.
        Err(_) if cfg!(bitply_only_utf8) => String::from_utf8_lossy(bytes),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
