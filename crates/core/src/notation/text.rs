//! A move's text, on the stack.

#![allow(unsafe_code)]

use core::{fmt, ops::Deref};

use crate::Square;

/// A move in writing, held without allocation. It displays, compares and dereferences as a `str`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoveText {
    /// ASCII, and then zeros.
    bytes: [u8; 15],
    length: u8,
}

impl MoveText {
    #[inline]
    pub(super) fn new(text: &str) -> MoveText {
        let mut new = MoveText { bytes: [0; 15], length: 0 };
        text.chars().for_each(|symbol| new.push(symbol));
        new
    }

    /// It has no branch, since the parts of a move's text cannot be predicted.
    #[inline(always)]
    pub(super) fn push_if(&mut self, is_wanted: bool, ascii: char) {
        self.bytes[usize::from(self.length)] = (ascii as u8 & 0x7f) * u8::from(is_wanted);
        self.length += u8::from(is_wanted);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, ascii: char) {
        self.push_if(true, ascii);
    }

    #[inline(always)]
    pub(super) fn push_square(&mut self, square: Square) {
        self.push(square.file());
        self.push((b'0' + square.rank()).into());
    }
}

impl Deref for MoveText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: only `push_if` writes a byte, and it writes ASCII.
        unsafe { str::from_utf8_unchecked(&self.bytes[..usize::from(self.length)]) }
    }
}

impl PartialEq<&str> for MoveText {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
