use std::io::{self, Read};

use crate::encodings::{Decoder, open};

/// DOS ends a file with this.
const CONTROL_Z: u8 = 0x1a;

/// Turns UTF-16 into UTF-8 and every line end into LF, and drops NULs. Other bytes pass as they
/// are, since joined files may mix encodings.
pub struct Normalized<R> {
    /// The input, until its first bytes have told the encoding.
    unread: Option<R>,
    decoder: Option<Decoder<R>>,
    after_carriage_return: bool,
}

impl<R: Read> Normalized<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Normalized<R> {
        Normalized { unread: Some(input), decoder: None, after_carriage_return: false }
    }

    /// Rewrites the bytes in place, and returns how many are left.
    fn tidy(&mut self, bytes: &mut [u8]) -> usize {
        let mut read = 0;
        let mut kept = 0;
        while read < bytes.len() {
            let byte = bytes[read];
            let is_second_half = self.after_carriage_return && byte == b'\n';
            self.after_carriage_return = byte == b'\r' || self.after_carriage_return && byte == 0;
            if byte == b'\r' {
                bytes[kept] = b'\n';
                read += 1;
                kept += 1;
            } else if is_second_half || byte == 0 || byte == CONTROL_Z {
                read += 1;
            } else {
                let rest = &bytes[read..];
                let plain = memchr::memchr3(b'\r', 0, CONTROL_Z, rest).unwrap_or(rest.len());
                bytes.copy_within(read..read + plain, kept);
                read += plain;
                kept += plain;
            }
        }
        kept
    }
}

impl<R: Read> Read for Normalized<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(input) = self.unread.take() {
            self.decoder = Some(open(input)?);
        }
        let mut dropped = 0;
        while let Some(decoder) = &mut self.decoder {
            let length = decoder.read(buffer)?;
            let kept = self.tidy(&mut buffer[..length]);
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
            // No limit on lines or games would ever stop a stream of nothing else.
            dropped += length;
            if dropped > 16 << 20 {
                return Err(io::Error::other(
                    "it is not text: it has over 16 MiB of NULs in a row",
                ));
            }
        }
        Ok(0)
    }
}
