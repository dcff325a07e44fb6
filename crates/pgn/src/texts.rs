//! Many texts in one allocation.

use crate::error::Fault;

/// Where a text starts. It runs to [`END`], which keeps every element of a game at eight bytes.
pub(crate) type Span = u32;
/// No UTF-8 has this byte.
const END: u8 = 0xff;
/// Room for a usual game's tags, or its clocks.
const USUAL_BYTES: usize = 2048;

/// Each span is UTF-8. Bytes are quicker to add, and most text is never looked at.
#[derive(Clone, Default)]
pub(crate) struct Texts(Vec<u8>);

impl Texts {
    pub(crate) fn get(&self, span: Span) -> &str {
        let text = &self.0[span as usize..];
        let length = memchr::memchr(END, text).unwrap_or(text.len());
        str::from_utf8(&text[..length]).expect("only decoded text is kept")
    }

    pub(crate) fn is_in_any_case(&self, span: Span, wanted: &str) -> bool {
        let text = &self.0[span as usize..];
        text.get(wanted.len()) == Some(&END)
            && text[..wanted.len()].eq_ignore_ascii_case(wanted.as_bytes())
    }

    #[inline]
    pub(crate) fn keep(&mut self, utf8: &[u8]) -> Span {
        let span = self.0.len() as Span;
        if span == 0 {
            self.0.reserve(USUAL_BYTES);
        }
        self.0.extend(utf8);
        self.0.push(END);
        span
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn check_room(&self, text: &str) -> Result<(), Fault> {
        check_size(self.0.len() + text.len())
    }
}

/// Half of what a span can address is left for the text that is added unchecked.
pub(crate) fn check_size(bytes: usize) -> Result<(), Fault> {
    if bytes > Span::MAX as usize / 2 { Err(Fault::TooLarge) } else { Ok(()) }
}
