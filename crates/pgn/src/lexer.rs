//! Tokens from a stream, through a window that holds at least one.

use std::{
    io::{self, Read},
    panic::AssertUnwindSafe,
};

use bitply_text::Normalized;

use crate::token::{self, Kind};

pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 64 << 10;

pub(crate) struct Lexer<R> {
    input: Normalized<R>,
    window: Vec<u8>,
    /// The unread bytes of the window.
    start: usize,
    end: usize,
    has_ended: bool,
    /// A failure of the input, which waits until the bytes before it have been used.
    failure: AssertUnwindSafe<Option<io::Error>>,
    /// The bytes that have left the window.
    dropped: u64,
    line: u64,
    starts_line: bool,
}

impl<R: Read> Lexer<R> {
    pub(crate) fn new(input: R) -> Lexer<R> {
        Lexer {
            input: Normalized::new(input),
            window: Vec::new(),
            start: 0,
            end: 0,
            has_ended: false,
            failure: AssertUnwindSafe(None),
            dropped: 0,
            line: 1,
            starts_line: true,
        }
    }

    /// The next token's kind and length. It stays the next one until [`Lexer::advance`].
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> io::Result<(Kind, usize)> {
        loop {
            let mut rest = &self.window[self.start..self.end];
            while let [blank @ ..=b' ', after @ ..] = rest {
                self.line += u64::from(*blank == b'\n');
                self.starts_line |= *blank == b'\n';
                rest = after;
            }
            self.start = self.end - rest.len();
            let is_oversized = rest.len() > MAX_GAME_BYTES;
            match token::scan(rest, self.starts_line, self.has_ended || is_oversized) {
                Some((Kind::Blank, length)) => self.start += length,
                Some((_, length)) if is_oversized && length == rest.len() => {
                    return Ok((Kind::Oversized, length));
                }
                Some(token) => return Ok(token),
                None => self.refill()?,
            }
        }
    }

    #[inline]
    pub(crate) fn bytes(&self, length: usize) -> &[u8] {
        &self.window[self.start..self.start + length]
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, kind: Kind, length: usize) {
        self.line += match kind {
            Kind::Comment { line_ends } => line_ends,
            Kind::UnclosedComment | Kind::Oversized | Kind::Tag { has_line_ends: true, .. } => {
                memchr::memchr_iter(b'\n', self.bytes(length)).count()
            }
            _ => 0,
        } as u64;
        self.start += length;
        self.starts_line = false;
    }

    /// What the window has of the text that is still to come.
    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.window[self.start..self.end]
    }

    /// Passes over some whole tokens that are [unread](Lexer::unread), and the blanks before them.
    /// They end on `line`.
    #[inline]
    pub(crate) fn pass(&mut self, length: usize, line: u64) {
        self.start += length;
        self.line = line;
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn set_line(&mut self, line: u64) {
        self.line = line;
    }

    pub(crate) fn starts_line(&self) -> bool {
        self.starts_line
    }

    pub(crate) fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// After a failure, the input counts as ended.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if let Some(error) = self.failure.take() {
            // The failure is on the last line of the token that it interrupts.
            self.line +=
                memchr::memchr_iter(b'\n', self.bytes(self.end - self.start)).count() as u64;
            self.start = self.end;
            self.has_ended = true;
            return Err(error);
        }
        self.window.copy_within(self.start..self.end, 0);
        self.dropped += self.start as u64;
        self.end -= self.start;
        self.start = 0;
        // A long token is scanned afresh after each refill, so it must at least double.
        let wanted =
            if self.end < 256 { self.end + 1 } else { 2 * self.end }.min(MAX_GAME_BYTES + 1);
        self.window.resize(self.window.len().max(wanted + CHUNK_BYTES), 0);
        while self.end < wanted && !self.has_ended {
            match self.input.read(&mut self.window[self.end..]) {
                Ok(length) => {
                    self.end += length;
                    self.has_ended = length == 0;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    *self.failure = Some(error);
                    break;
                }
            }
        }
        Ok(())
    }
}
