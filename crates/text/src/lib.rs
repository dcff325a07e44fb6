//! Text as people save it. This crate is internal to bitply, and any release may change it.

#[cfg(not(bitply_only_utf8))]
mod archive;
#[cfg(not(bitply_only_utf8))]
mod decoded;
#[cfg_attr(bitply_only_utf8, path = "only_utf8.rs")]
mod encodings;
mod lines;
mod normalized;
#[cfg(feature = "archives")]
mod stored;

pub use lines::{Line, Lines, TOO_LONG};
pub use normalized::Normalized;
#[cfg(feature = "archives")]
pub use stored::{CodePage, Input, unpacked};

/// The start of a user's text, quoted and with control characters escaped, for a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let cut = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    format!("{:?}{cut}", text.chars().take(LENGTH).collect::<String>())
}
