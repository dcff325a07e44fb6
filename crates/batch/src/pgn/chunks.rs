//! Cuts PGN between games, so that threads can parse the pieces apart.

use std::io::{self, Cursor, Read};

use bitply_pgn::decode;
use bitply_text::{Input, Normalized};
use memchr::{memchr_iter, memmem, memrchr, memrchr2};

const CHUNK_BYTES: u64 = 128 << 10;
/// If this much text has no certain end of a game, the rest is read by one thread.
const LONGEST_SEARCH: usize = 2 << 20;
const RESULTS: [&[u8]; 4] = [b"1-0", b"0-1", b"1/2-1/2", b"*"];

pub(super) struct Chunk {
    pub(super) text: Vec<u8>,
    pub(super) first_line: u64,
}

pub(super) struct Chunks {
    input: Normalized<Input>,
    /// What is read but not yet given out, and the line on which it starts.
    pending: Vec<u8>,
    line: u64,
    failure: Option<io::Error>,
    is_stuck: bool,
}

impl Chunks {
    pub(super) fn new(input: Input) -> Chunks {
        Chunks {
            input: Normalized::new(input),
            pending: Vec::new(),
            line: 1,
            failure: None,
            is_stuck: false,
        }
    }

    /// Whether no more can be cut off. [`Chunks::into_rest`] has what is left, if anything.
    pub(super) fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The text that was not given out, with its first line.
    pub(super) fn into_rest(self) -> (Input, u64) {
        let pending = Cursor::new(self.pending);
        match self.failure {
            Some(failure) => (Box::new(pending.chain(Failing(Some(failure)))), self.line),
            None => (Box::new(pending.chain(self.input)), self.line),
        }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        while !self.is_stuck {
            self.pending.reserve(CHUNK_BYTES as usize);
            match (&mut self.input).take(CHUNK_BYTES).read_to_end(&mut self.pending) {
                Ok(length) => self.is_stuck = length == 0 || self.pending.len() > LONGEST_SEARCH,
                Err(failure) => {
                    self.failure = Some(failure);
                    self.is_stuck = true;
                }
            }
            if let Some(cut) = last_cut(&self.pending) {
                let rest = self.pending.split_off(cut);
                let chunk = Chunk {
                    text: std::mem::replace(&mut self.pending, rest),
                    first_line: self.line,
                };
                self.line += memchr_iter(b'\n', &chunk.text).count() as u64;
                return Some(chunk);
            }
        }
        None
    }
}

/// The start of the last tag that follows a result, and cannot lie within a comment.
fn last_cut(text: &[u8]) -> Option<usize> {
    let mut cuts = memmem::rfind_iter(text, b"\n[").map(|line_end| line_end + 1);
    cuts.find(|&cut| {
        let before = text[..cut].trim_ascii_end();
        let is_in_comment =
            || memrchr2(b'{', b'}', before).is_some_and(|brace| before[brace] == b'{');
        // A chunk that ended in `; 1-0` would look like a file that is cut short.
        let is_in_line_comment = || {
            let line = &before[memrchr(b'\n', before).map_or(0, |end| end + 1)..];
            line.contains(&b';')
                || matches!(decode(line).trim_start().as_bytes(), [b'%' | b'#', ..])
        };
        RESULTS.iter().any(|result| before.ends_with(result))
            && !is_in_comment()
            && !is_in_line_comment()
    })
}

/// Gives a failure of the input again, to the reader that comes to its place.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
