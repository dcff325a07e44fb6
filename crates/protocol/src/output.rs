use std::{
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// An output that the thread which reads requests shares with the one that counts.
pub(crate) struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    pub(crate) fn new(output: W) -> Output<W> {
        Output(Mutex::new(output))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, W> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn send(&self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let mut output = self.lock();
        output.write_all(text.as_ref())?;
        output.flush()
    }
}
