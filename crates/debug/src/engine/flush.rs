//! Reading from a UCI engine that counts on a second thread and does not flush the result.
//!
//! Such an engine's count stays in its output buffer until it prints something else. So we send
//! `isready` whenever it is silent, and its `readyok` pushes the count out.

use std::time::{Duration, Instant};

use bitply_uci::{Failure, Process};

pub struct Flusher {
    started: Instant,
    /// The shortest silence after which `isready` is sent.
    least_silence: Duration,
    awaits_readyok: bool,
    pub has_sent_isready: bool,
}

impl Flusher {
    pub fn new(least_silence: Duration) -> Flusher {
        Flusher {
            started: Instant::now(),
            least_silence,
            awaits_readyok: false,
            has_sent_isready: false,
        }
    }

    /// As [`Process::line_within`]. The answers to our own `isready` are left out.
    pub fn line_within(
        &mut self,
        process: &mut Process,
        patience: Duration,
    ) -> Result<Option<String>, Failure> {
        let called = Instant::now();
        while let Some(left) = patience.checked_sub(called.elapsed()) {
            // The pauses grow, so a long count is asked only a few hundred times.
            let silence = self.least_silence.max(self.started.elapsed() / 16);
            match process.line_within(silence.min(left))? {
                Some(line) if line == "readyok" && self.awaits_readyok => {
                    self.awaits_readyok = false
                }
                Some(line) => return Ok(Some(line)),
                None => self.send_isready(process),
            }
        }
        Ok(None)
    }

    /// Sends `isready`, unless one is still unanswered. Either way, exactly one `readyok` is then due.
    pub fn send_isready(&mut self, process: &Process) {
        if !self.awaits_readyok {
            process.tell("isready");
        }
        self.awaits_readyok = true;
        self.has_sent_isready = true;
    }
}
