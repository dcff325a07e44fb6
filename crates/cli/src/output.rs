//! The output of a check, whose verdict must outlast its reader.

use std::io::{self, ErrorKind, Write};

/// Drops what is written once the reader has gone, as `head` does.
pub struct Output<W> {
    inner: W,
    is_closed: bool,
}

impl<W: Write> Output<W> {
    pub fn new(inner: W) -> Output<W> {
        Output { inner, is_closed: false }
    }

    /// If so, a check with more to do stops, and has not passed.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn unless_closed<T>(
        &mut self,
        act: impl FnOnce(&mut W) -> io::Result<T>,
        dropped: T,
    ) -> io::Result<T> {
        if !self.is_closed {
            match act(&mut self.inner) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
                outcome => return outcome,
            }
        }
        Ok(dropped)
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|inner| inner.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(W::flush, ())
    }
}
