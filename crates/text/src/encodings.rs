//! What the first bytes of a file announce: UTF-16, by its byte-order mark, or an archive.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};

use crate::{archive::Archive, decoded::Decoded};

/// An input whose first bytes were read to tell its encoding, and then put back.
type Restored<R> = Chain<Cursor<Vec<u8>>, R>;

pub(crate) enum Decoder<R> {
    Bytes(Restored<R>),
    Utf16(Box<Decoded<Restored<R>>>),
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Decoder::Bytes(input) => input.read(buffer),
            Decoder::Utf16(input) => input.read(buffer),
        }
    }
}

pub(crate) fn open<R: Read>(mut input: R) -> io::Result<Decoder<R>> {
    let mut start = Vec::new();
    read_at_least(2, &mut input, &mut start)?;
    // More is awaited only where it is needed, so a person's first short line is not held back.
    if start == [0xef, 0xbb] || start.len() > 1 && Archive::may_start_with(&start) {
        read_at_least(4, &mut input, &mut start)?;
    }
    if let Some(archive) = Archive::starting_with(&start) {
        return Err(archive.refusal(None));
    }
    let encoding = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
    let input = Cursor::new(start).chain(input);
    Ok(match encoding.filter(|&encoding| encoding != UTF_8) {
        Some(encoding) => {
            let decoder = encoding.new_decoder_without_bom_handling();
            Decoder::Utf16(Box::new(Decoded::new(input, decoder, "the file is cut or damaged")))
        }
        None => Decoder::Bytes(input),
    })
}

/// Fills `start` to this length, unless the input ends first. It keeps all that each read gives, so
/// that a later reader can look ahead into a whole buffer.
pub(crate) fn read_at_least(
    length: usize,
    input: &mut impl Read,
    start: &mut Vec<u8>,
) -> io::Result<()> {
    let mut buffer = [0; 512];
    while start.len() < length {
        match input.read(&mut buffer) {
            Ok(0) => break,
            Ok(read) => start.extend(&buffer[..read]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
