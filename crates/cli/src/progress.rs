//! Progress on standard error: a bar on a terminal, or plain lines for a log.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use bitply_perft::Progress;
use indicatif::{ProgressBar, ProgressStyle};

use crate::format::duration;

pub const QUIET_START: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 10_000;

/// Runs a count, and shows its progress once it has taken a second.
pub fn watch<T>(label: &str, plain_lines: bool, count: impl FnOnce(&Progress) -> T) -> T {
    watch_resumed(label, plain_lines, 0.0, count)
}

/// As [`watch`], for a count of which an earlier run did the fraction `resumed`.
pub fn watch_resumed<T>(
    label: &str,
    plain_lines: bool,
    resumed: f64,
    count: impl FnOnce(&Progress) -> T,
) -> T {
    let progress = Progress::new();
    if !plain_lines && !io::stderr().is_terminal() {
        return count(&progress);
    }
    let (finished, finish) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watcher =
            Watcher { label, progress: &progress, resumed, finish, started: Instant::now() };
        // If no thread can be had, the count still can: it only goes unwatched.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, move || if plain_lines { watcher.log() } else { watcher.draw() });
        let _hang_up_when_done = finished;
        count(&progress)
    })
}

struct Watcher<'a> {
    label: &'a str,
    progress: &'a Progress,
    resumed: f64,
    finish: mpsc::Receiver<()>,
    started: Instant,
}

impl Watcher<'_> {
    fn log(self) {
        // Lines grow sparser, so that a run of days leaves a short log.
        while self.runs_after((self.started.elapsed() / 10).clamp(QUIET_START, 60 * QUIET_START)) {
            let _ = writeln!(io::stderr(), "{}: {}", self.label, self.state());
        }
    }

    fn draw(self) {
        if !self.runs_after(QUIET_START) {
            return;
        }
        let style = ProgressStyle::with_template("{prefix} {wide_bar:.cyan} {msg}");
        let bar = ProgressBar::new(BAR_STEPS)
            .with_style(style.expect("the template is valid"))
            .with_prefix(self.label.to_owned());
        loop {
            bar.set_position((self.whole_fraction() * BAR_STEPS as f64) as u64);
            bar.set_message(self.state());
            if !self.runs_after(Duration::from_millis(200)) {
                return bar.finish_and_clear();
            }
        }
    }

    fn runs_after(&self, wait: Duration) -> bool {
        self.finish.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
    }

    /// The part of the whole count that is done, by this run and by earlier ones.
    fn whole_fraction(&self) -> f64 {
        self.resumed + (1.0 - self.resumed) * self.progress.fraction()
    }

    fn state(&self) -> String {
        // The time remaining follows from this run's own pace.
        let done = self.progress.fraction();
        let elapsed = self.started.elapsed().as_secs_f64();
        let remaining = match done {
            0.0 => "time remaining unknown".into(),
            _ => format!("about {} remaining", duration(elapsed * (1.0 - done) / done)),
        };
        format!("{:.1}% after {}, {remaining}", 100.0 * self.whole_fraction(), duration(elapsed))
    }
}
