//! Text in a known encoding, as UTF-8. A byte that does not fit is an error, and is never replaced.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult};

pub(crate) struct Decoded<R> {
    input: BufReader<R>,
    /// `None` once the input has ended, or has had a bad byte.
    decoder: Option<Decoder>,
    text: Cursor<Vec<u8>>,
    /// The error for a bad byte. It waits until the text before that byte has been read, so that
    /// the caller can tell the line.
    complaint: Option<String>,
    advice: &'static str,
}

impl<R: Read> Decoded<R> {
    /// `advice` ends the message for a bad byte.
    pub(crate) fn new(input: R, decoder: Decoder, advice: &'static str) -> Decoded<R> {
        Decoded {
            input: BufReader::with_capacity(1 << 16, input),
            decoder: Some(decoder),
            text: Cursor::default(),
            complaint: None,
            advice,
        }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() {
            let Some(decoder) = &mut self.decoder else {
                let failure = |message| Err(io::Error::new(io::ErrorKind::InvalidData, message));
                return self.complaint.take().map_or(Ok(0), failure);
            };
            let bytes = self.input.fill_buf()?;
            let is_last = bytes.is_empty();
            let text = self.text.get_mut();
            // No encoding takes over three bytes of UTF-8 for one of its own. The decoder may also
            // hold the start of a character from the last call.
            text.resize(3 * bytes.len() + 16, 0);
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, text, is_last);
            text.truncate(written);
            self.text.set_position(0);
            self.input.consume(read);
            if let DecoderResult::Malformed(..) = result {
                let name = decoder.encoding().name();
                self.complaint = Some(format!("the text here is not {name}; {}", self.advice));
            }
            if is_last || self.complaint.is_some() {
                self.decoder = None;
            }
        }
        self.text.read(buffer)
    }
}
