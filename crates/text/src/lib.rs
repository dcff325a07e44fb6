//! Text as people save it. This crate is internal to bitply, and any release may change it.

mod lines;
mod normalized;
#[cfg(feature = "archives")]
mod stored;

use std::borrow::Cow;

pub use lines::{Line, Lines, TOO_LONG};
pub use normalized::Normalized;
#[cfg(feature = "archives")]
pub use stored::{CodePage, Input, unpacked};

/// Reads UTF-8, or else Latin-1 with the additions that Windows makes to it.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The start of a user's text, quoted and with control characters escaped, for a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let cut = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    format!("{:?}{cut}", text.chars().take(LENGTH).collect::<String>())
}
