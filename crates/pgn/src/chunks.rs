//! Cuts PGN between games, so that threads can parse the pieces apart.

use std::io::{self, Cursor, Read};

use bitply_text::Normalized;
use memchr::{memchr_iter, memmem, memrchr, memrchr2};

use crate::latin_1::decode;

/// A file that any thread may hold.
pub type Input = Box<dyn Read + Send + Sync>;

const CHUNK_BYTES: usize = 128 << 10;
/// A pipe that gives less than this in one read has a slow writer.
const TRICKLE_BYTES: usize = 4 << 10;
/// If this much text has no certain end of a game, the rest is read by one thread.
const LONGEST_SEARCH: usize = 2 << 20;
const RESULTS: [&[u8]; 4] = [b"1-0", b"0-1", b"1/2-1/2", b"*"];

pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) first_line: u64,
    /// Whether the next chunk may be long in coming.
    pub(crate) is_trickle: bool,
}

pub(crate) struct Chunks {
    input: Normalized<Input>,
    /// What is read but not yet given out, and the line on which it starts.
    pending: Vec<u8>,
    line: u64,
    buffer: Vec<u8>,
    failure: Option<io::Error>,
    is_stuck: bool,
}

impl Chunks {
    pub(crate) fn new(input: Input) -> Chunks {
        Chunks {
            input: Normalized::new(input),
            pending: Vec::new(),
            line: 1,
            buffer: vec![0; CHUNK_BYTES],
            failure: None,
            is_stuck: false,
        }
    }

    /// Whether no more can be cut off. [`Chunks::into_rest`] has what is left, if anything.
    pub(crate) fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The text that was not given out, with its first line.
    pub(crate) fn into_rest(self) -> (Input, u64) {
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
            let searched = self.pending.len();
            let length = self.input.read(&mut self.buffer).unwrap_or_else(|failure| {
                self.failure = Some(failure);
                0
            });
            if self
                .failure
                .take_if(|failure| failure.kind() == io::ErrorKind::Interrupted)
                .is_some()
            {
                continue;
            }
            self.pending.extend(&self.buffer[..length]);
            self.is_stuck = length == 0 || searched > LONGEST_SEARCH;
            if let Some(cut) = last_cut(&self.pending, searched) {
                let rest = self.pending.split_off(cut);
                let text = std::mem::replace(&mut self.pending, rest);
                let first_line = self.line;
                self.line += memchr_iter(b'\n', &text).count() as u64;
                self.is_stuck = false;
                return Some(Chunk { text, first_line, is_trickle: length < TRICKLE_BYTES });
            }
        }
        None
    }
}

/// The start of the last tag that surely begins a game: it follows a result that is in no comment or
/// tag. The first `searched` bytes are known to have none.
fn last_cut(text: &[u8], searched: usize) -> Option<usize> {
    let mut end = text.len();
    let from = searched.saturating_sub(1);
    loop {
        let line_end = from + memmem::rfind(text.get(from..end)?, b"\n[")?;
        end = line_end;
        let before = text[..line_end].trim_ascii_end();
        if !RESULTS.iter().any(|result| before.ends_with(result)) {
            continue;
        }
        let line = &before[memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let is_in_tag = memrchr2(b'[', b'}', line).is_some_and(|mark| line[mark] == b'[');
        let is_in_line_comment = line.contains(&b';')
            || matches!(decode(line).trim_start().as_bytes(), [b'%' | b'#', ..]);
        match memrchr2(b'{', b'}', before) {
            Some(brace) if before[brace] == b'{' => end = brace,
            _ if is_in_tag || is_in_line_comment => {}
            _ => return Some(line_end + 1),
        }
    }
}

/// Gives a failure of the input again, to the reader that comes to its place.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
