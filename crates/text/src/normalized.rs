use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// DOS ends a file with this.
const CONTROL_Z: u8 = 0x1a;

type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Turns UTF-16 into UTF-8 and every line end into LF, and drops NULs. Other bytes pass as they
/// are, for [`decode`](crate::decode) to judge piece by piece: joined files may mix encodings.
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
        let (mut read, mut kept) = (0, 0);
        while read < bytes.len() {
            let byte = bytes[read];
            let is_second_half = self.after_carriage_return && byte == b'\n';
            self.after_carriage_return = byte == b'\r' || self.after_carriage_return && byte == 0;
            if byte == b'\r' {
                bytes[kept] = b'\n';
                (read, kept) = (read + 1, kept + 1);
            } else if is_second_half || byte == 0 || byte == CONTROL_Z {
                read += 1;
            } else {
                let rest = &bytes[read..];
                let plain = memchr::memchr3(b'\r', 0, CONTROL_Z, rest).unwrap_or(rest.len());
                bytes.copy_within(read..read + plain, kept);
                (read, kept) = (read + plain, kept + plain);
            }
        }
        kept
    }
}

fn open<R: Read>(mut input: R) -> io::Result<Decoder<R>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    // Only then is more needed, so a person's first short line is not held back.
    if start.contains(&0) {
        input.by_ref().take(2).read_to_end(&mut start)?;
    }
    let encoding = match start[..] {
        [0xff, 0xfe] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_sniffing(false).strip_bom(false);
    Ok(builder.build(Cursor::new(start).chain(input)))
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
