//! Long work that Ctrl-C can stop.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use bitply_perft::{PerftError, Progress};
use pyo3::prelude::*;

use crate::errors;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Counts on another thread without the GIL. An exception from `poll` cancels the count.
pub fn interruptible<T: Send>(
    py: Python,
    poll: impl Fn(Python) -> PyResult<()> + Sync,
    count: impl FnOnce(&Progress) -> Result<T, PerftError> + Send,
) -> PyResult<T> {
    let progress = &Progress::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, outcome) = mpsc::channel();
            thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(count(progress)).is_ok())?;
            loop {
                match outcome.recv_timeout(POLL_INTERVAL) {
                    Ok(outcome) => return outcome.map_err(errors::perft),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(&poll).inspect_err(|_| progress.cancel())?
                    }
                    // The thread has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(errors::perft(PerftError::Cancelled));
                    }
                }
            }
        })
    })
}
