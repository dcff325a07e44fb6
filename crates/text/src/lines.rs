use std::io::{self, BufRead, BufReader, Read};

const MAX_BYTES: u64 = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The message for a [`Line::TooLong`].
pub const TOO_LONG: &str = "the line is longer than the limit of 1 MiB";

/// What [`Lines`] found next.
#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// A line, without its end or a byte-order mark.
    Text(&'a [u8]),
    /// A line past the limit. It is reported at once, since it may never end.
    TooLong,
}

/// Reads lines that end in LF or CRLF, in constant memory.
pub struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    is_overrun: bool,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Lines<R> {
        Lines {
            input: BufReader::with_capacity(1 << 16, input),
            line: Vec::new(),
            is_overrun: false,
        }
    }

    /// The next line, or `None` at the end of the input.
    ///
    /// # Errors
    /// The input fails.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if std::mem::take(&mut self.is_overrun) {
            self.input.skip_until(b'\n')?;
        }
        self.line.clear();
        if self.input.by_ref().take(MAX_BYTES + 2).read_until(b'\n', &mut self.line)? == 0 {
            return Ok(None);
        }
        let text = self.line.strip_suffix(b"\n").unwrap_or(&self.line);
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        if text.len() as u64 > MAX_BYTES {
            self.is_overrun = !self.line.ends_with(b"\n");
            return Ok(Some(Line::TooLong));
        }
        Ok(Some(Line::Text(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text))))
    }

    /// Passes over white space and byte-order marks, and adds the line ends to `line_ends`. Returns
    /// the next byte, which stays unread.
    ///
    /// # Errors
    /// The input fails.
    pub fn skip_blanks(&mut self, line_ends: &mut u64) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf()? {
                rest if rest.starts_with(BYTE_ORDER_MARK) => self.input.consume(3),
                &[byte, ..] if byte.is_ascii_whitespace() => {
                    *line_ends += u64::from(byte == b'\n');
                    self.input.consume(1);
                }
                rest => return Ok(rest.first().copied()),
            }
        }
    }

    /// The bytes that are not read yet.
    pub fn rest(&mut self) -> &mut BufReader<R> {
        &mut self.input
    }

    /// Whether the next line can be had without waiting for the input.
    pub fn has_line_ready(&self) -> bool {
        !self.is_overrun && memchr::memchr(b'\n', self.input.buffer()).is_some()
    }
}
