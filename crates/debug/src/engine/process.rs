//! A child process that cannot hang us, flood us or outlive us.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::ExitStatus,
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anstream::adapter::strip_str;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::EngineError;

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

/// Kills the child, and every process that the child started.
fn kill(slot: &mut Option<Box<dyn ChildWrapper>>) {
    if let Some(mut child) = slot.take() {
        let _ = child.start_kill();
        let _ = child.wait();
    }
}

/// Splits a command as a shell would, though none runs it. A path to a file is taken whole.
pub fn words(command: &str) -> Result<Vec<String>, EngineError> {
    let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let words = if Path::new(command).is_file() {
        Some(vec![command.into()])
    } else {
        shlex::split(&escaped)
    };
    words
        .filter(|words| !words.is_empty())
        .ok_or(EngineError::CannotStart("it is empty, or has an unclosed quote".into()))
}

/// What is read as the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Streams {
    Output,
    /// The standard error too. One pipe carries both, so that the lines keep their order.
    Both,
}

/// A program's status if it has exited, and its last words.
pub type End = (Option<ExitStatus>, String);

pub struct Process {
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// Gives the last lines of standard error, once the program has closed it.
    complaint: Receiver<Tail>,
    /// The end of the output. It replaces `complaint` when both streams share one pipe.
    tail: Option<Tail>,
    timeout: Duration,
    asked_at: Instant,
    bytes_read: usize,
}

impl Process {
    pub fn start(
        words: &[String],
        streams: Streams,
        timeout: Duration,
    ) -> Result<Process, EngineError> {
        Process::spawn(words, streams, timeout).map_err(|error| {
            let is_here = error.kind() == io::ErrorKind::NotFound && Path::new(&words[0]).is_file();
            EngineError::CannotStart(format!(
                "{error}{}",
                if is_here { "; write ./ before its name" } else { "" }
            ))
        })
    }

    fn spawn(words: &[String], streams: Streams, timeout: Duration) -> io::Result<Process> {
        // In a group of its own, the child does not get the terminal's Ctrl-C.
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let _ = ctrlc::set_handler(|| {
                let mut slot = child();
                kill(&mut slot);
                std::process::exit(130);
            });
        });

        let (child_stdin, mut stdin) = io::pipe()?;
        let (stdout, child_stdout) = io::pipe()?;
        let (stderr, mut child_stderr) = io::pipe()?;
        if streams == Streams::Both {
            child_stderr = child_stdout.try_clone()?;
        }
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(child_stdin).stdout(child_stdout).stderr(child_stderr);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut slot = child();
        *slot = Some(command.spawn()?);
        drop(slot);

        let (input, requests) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(64);
        let (complain, complaint) = mpsc::channel();
        let process = Process {
            input: Some(input),
            output,
            complaint,
            tail: (streams == Streams::Both).then(Tail::default),
            timeout,
            asked_at: Instant::now(),
            bytes_read: 0,
        };
        // Each pipe has a thread, since any of them may block for ever.
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || raw_lines(stdout).try_for_each(|line| lines.send(line)))?;
        thread::Builder::new().spawn(move || complain.send(Tail::of(stderr)))?;
        Ok(process)
    }

    /// Sends lines, and starts the limits on their answer afresh.
    pub fn ask(&mut self, lines: &[String]) {
        self.asked_at = Instant::now();
        self.bytes_read = 0;
        lines.iter().for_each(|line| self.tell(line));
    }

    /// Sends one more line, within the same limits.
    pub fn tell(&self, line: &str) {
        // If the program has gone, the next read says so.
        let _ = self.input.as_ref().map(|input| input.send(format!("{line}\n")));
    }

    pub fn is_running(&self) -> bool {
        child().as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(None)))
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Closes the input, and waits for the program to end.
    pub fn read_to_end(mut self) -> Result<(Vec<String>, End), EngineError> {
        self.close_input();
        let mut lines = Vec::new();
        loop {
            match self.line() {
                Ok(line) => lines.push(line),
                Err(EngineError::Ended(status, complaint)) => {
                    return Ok((lines, (status, complaint)));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The next line of the answer. The end of the output is [`EngineError::Ended`].
    pub fn line(&mut self) -> Result<String, EngineError> {
        self.line_within(self.timeout)?.ok_or(EngineError::Hung(self.timeout))
    }

    /// As [`Process::line`], but a silence of `patience` gives `None`.
    pub fn line_within(&mut self, patience: Duration) -> Result<Option<String>, EngineError> {
        let left = self
            .timeout
            .checked_sub(self.asked_at.elapsed())
            .ok_or(EngineError::Hung(self.timeout))?;
        let line = match self.output.recv_timeout(left.min(patience)) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
        };
        self.tail.iter_mut().for_each(|tail| tail.push(&line));
        // Each line costs more than its bytes, so that a flood of empty ones ends soon too.
        self.bytes_read += line.len() + 64;
        match line.len() as u64 {
            length if length > MAX_LINE_BYTES => {
                Err(EngineError::Flooded("a line longer than the limit of 1 MiB"))
            }
            _ if self.bytes_read > MAX_ANSWER_BYTES => {
                Err(EngineError::Flooded("far more lines than any answer has"))
            }
            _ => {
                // Many programs print colours even to a pipe.
                let text = strip_str(&String::from_utf8_lossy(&line)).to_string();
                Ok(Some(text.trim().into()))
            }
        }
    }

    fn ending(&self) -> EngineError {
        let closed_at = Instant::now();
        let status: Option<ExitStatus> = loop {
            let status = child().as_mut().and_then(|child| child.try_wait().ok().flatten());
            if status.is_some() || closed_at.elapsed() > EXIT_GRACE {
                break status;
            }
            thread::sleep(Duration::from_micros(200));
        };
        kill(&mut child());
        let complaint = self.complaint.recv_timeout(EXIT_GRACE).unwrap_or_default();
        EngineError::Ended(status, self.tail.as_ref().unwrap_or(&complaint).text())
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

/// The starts of the last few lines.
#[derive(Default)]
struct Tail(VecDeque<String>);

impl Tail {
    const LINES: usize = 3;

    fn of(pipe: impl Read) -> Tail {
        let mut tail = Tail::default();
        raw_lines(pipe).for_each(|line| tail.push(&line));
        tail
    }

    fn push(&mut self, line: &[u8]) {
        if !line.trim_ascii().is_empty() {
            self.0.push_back(format!("{:.120}", String::from_utf8_lossy(line).trim()));
            self.0.drain(..self.0.len().saturating_sub(Tail::LINES));
        }
    }

    fn text(&self) -> String {
        Vec::from(self.0.clone()).join(" ")
    }
}
