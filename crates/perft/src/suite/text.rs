//! Lines of text from files as people save them.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 for a line that is not.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// Reads lines that end in LF, CRLF or CR, in constant memory.
pub(super) struct Lines<R> {
    input: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(mut input: R) -> io::Result<Lines<R>> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let encoding = match start[..] {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        };
        let input = BufReader::new(Cursor::new(start).chain(input));
        Ok(Lines { input, encoding, after_carriage_return: false })
    }

    /// The next line, without its end, NULs or byte-order marks.
    ///
    /// A line past the limit is an error rather than skipped, since it may never end.
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut units = Vec::new();
        loop {
            let unit = self.next_unit()?;
            let after_carriage_return =
                std::mem::replace(&mut self.after_carriage_return, unit == Some(0x0d));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(0x0a) if after_carriage_return => {}
                None | Some(0x0a | 0x0d) => break,
                Some(_) if units.len() == MAX_LINE_BYTES => {
                    return Err(io::Error::other("the line is longer than the limit of 1 MiB"));
                }
                Some(unit) => units.push(unit),
            }
        }
        let as_utf8 = (self.encoding == Encoding::Bytes)
            .then(|| String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok());
        // Latin-1 is the first 256 units of UTF-16.
        let line = as_utf8.flatten().unwrap_or_else(|| String::from_utf16_lossy(&units));
        Ok(Some(line.replace(['\0', '\u{feff}', '\u{1a}'], "")))
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.next_byte()? else { return Ok(None) };
        Ok(match self.encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16Little => {
                self.next_byte()?.map(|second| u16::from_le_bytes([first, second]))
            }
            Encoding::Utf16Big => {
                self.next_byte()?.map(|second| u16::from_be_bytes([first, second]))
            }
        })
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(byte.is_some().into());
        Ok(byte)
    }
}
