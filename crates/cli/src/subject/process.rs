//! A child process that cannot hang us, flood us or outlive us.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{ExitStatus, Stdio},
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Trouble;

const MAX_LINE_BYTES: u64 = 1 << 20;
/// One answer is some hundred short lines, so this leaves room for much chatter.
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// How long a program that has closed its output may take to end.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// The one running child, where the signal handler can reach it.
static CHILD: Mutex<Option<Box<dyn ChildWrapper>>> = Mutex::new(None);

fn child() -> MutexGuard<'static, Option<Box<dyn ChildWrapper>>> {
    CHILD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills the child's whole group, which has whatever the child started.
fn kill(slot: &mut Option<Box<dyn ChildWrapper>>) {
    if let Some(mut child) = slot.take() {
        let _ = child.start_kill();
        let _ = child.wait();
    }
}

/// Splits a command as a shell would, though none runs it. A path to a file is taken whole.
pub fn words(command: &str) -> Result<Vec<String>, Trouble> {
    let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let words = if Path::new(command).is_file() {
        Some(vec![command.into()])
    } else {
        shlex::split(&escaped)
    };
    words
        .filter(|words| !words.is_empty())
        .ok_or(Trouble::CannotStart("it is empty, or has an unclosed quote".into()))
}

pub struct Process {
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// Gives the end of the standard error once that is closed.
    complaint: Receiver<String>,
    timeout: Duration,
    asked_at: Instant,
    bytes_read: usize,
}

impl Process {
    pub fn start(words: &[String], timeout: Duration) -> Result<Process, Trouble> {
        Process::spawn(words, timeout).map_err(|error| {
            let is_here = error.kind() == io::ErrorKind::NotFound && Path::new(&words[0]).is_file();
            Trouble::CannotStart(format!(
                "{error}{}",
                if is_here { "; write ./ before its name" } else { "" }
            ))
        })
    }

    fn spawn(words: &[String], timeout: Duration) -> io::Result<Process> {
        // In a group of its own, the child does not get the terminal's Ctrl-C.
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let _ = ctrlc::set_handler(|| {
                let mut slot = child();
                kill(&mut slot);
                std::process::exit(130);
            });
        });

        let mut command = CommandWrap::with_new(&words[0], |command| {
            command
                .args(&words[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut slot = child();
        let child = slot.insert(command.spawn()?);
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        drop(slot);

        let ((input, requests), (lines, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let (complain, complaint) = mpsc::channel();
        let process = Process {
            input: Some(input),
            output,
            complaint,
            timeout,
            asked_at: Instant::now(),
            bytes_read: 0,
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // Each pipe has a thread, since any of them may block for ever.
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || raw_lines(stdout).try_for_each(|line| lines.send(line)))?;
        thread::Builder::new().spawn(move || complain.send(last_lines(stderr)))?;
        Ok(process)
    }

    /// Sends lines, and starts the limits on their answer afresh.
    pub fn ask(&mut self, text: String) {
        (self.asked_at, self.bytes_read) = (Instant::now(), 0);
        // If the program has gone, the next read says so.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of the answer. The end of the output is [`Trouble::Ended`].
    pub fn line(&mut self) -> Result<String, Trouble> {
        self.line_within(self.timeout)?.ok_or(Trouble::Hung(self.timeout))
    }

    /// As [`Process::line`], but a silence of `patience` gives `None`.
    pub fn line_within(&mut self, patience: Duration) -> Result<Option<String>, Trouble> {
        let left =
            self.timeout.checked_sub(self.asked_at.elapsed()).ok_or(Trouble::Hung(self.timeout))?;
        let line = match self.output.recv_timeout(left.min(patience)) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
        };
        // Each line costs more than its bytes, so that a flood of empty ones ends soon too.
        self.bytes_read += line.len() + 64;
        match line.len() as u64 {
            length if length > MAX_LINE_BYTES => {
                Err(Trouble::Flooded("a line longer than the limit of 1 MiB"))
            }
            _ if self.bytes_read > MAX_ANSWER_BYTES => {
                Err(Trouble::Flooded("far more lines than any answer has"))
            }
            _ => Ok(Some(String::from_utf8_lossy(&line).trim().into())),
        }
    }

    fn ending(&self) -> Trouble {
        let closed_at = Instant::now();
        let status: Option<ExitStatus> = loop {
            let status = child().as_mut().and_then(|child| child.try_wait().ok().flatten());
            if status.is_some() || closed_at.elapsed() > EXIT_GRACE {
                break status;
            }
            thread::sleep(Duration::from_micros(200));
        };
        kill(&mut child());
        Trouble::Ended(status, self.complaint.recv_timeout(EXIT_GRACE).unwrap_or_default())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&mut child());
    }
}

/// A line past the limit comes in pieces, of which the first is one byte too long.
fn raw_lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        (pipe.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line).ok()? > 0)
            .then_some(line)
    })
}

/// The starts of the last three lines, on one line.
fn last_lines(pipe: impl Read) -> String {
    let mut tail = VecDeque::new();
    for line in raw_lines(pipe).filter(|line| !line.trim_ascii().is_empty()) {
        tail.push_back(format!("{:.120}", String::from_utf8_lossy(&line).trim()));
        tail.drain(..tail.len().saturating_sub(3));
    }
    Vec::from(tail).join(" ")
}
