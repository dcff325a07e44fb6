//! Text in a known encoding, as UTF-8. A byte that does not fit is an error, and is never replaced.

use std::io::{self, BufReader, Read};

use encoding_rs::Decoder;
use encoding_rs_rw::{DecodingReader, MalformedError};

pub(crate) struct Decoded<R> {
    input: DecodingReader<BufReader<R>>,
    /// The name of the encoding. A byte-order mark may change it.
    name: &'static str,
    advice: &'static str,
}

impl<R: Read> Decoded<R> {
    /// `advice` ends the message for a bad byte.
    pub(crate) fn new(input: R, decoder: Decoder, advice: &'static str) -> Decoded<R> {
        let name = decoder.encoding().name();
        let input = DecodingReader::new(BufReader::with_capacity(1 << 16, input), decoder);
        Decoded { input, name, advice }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer);
        self.name = self.input.decoder_ref().map_or(self.name, |decoder| decoder.encoding().name());
        read.map_err(|error| match MalformedError::wrapped_in(&error) {
            Some(_) => {
                let message = format!("the text here is not {}; {}", self.name, self.advice);
                io::Error::new(io::ErrorKind::InvalidData, message)
            }
            None => error,
        })
    }
}
