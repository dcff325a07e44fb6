//! A child process that cannot hang us, flood us or outlive us.

use std::{
    collections::VecDeque,
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::ExitStatus,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anstream::adapter::strip_str;
use process_wrap::std::CommandWrap;

use crate::Slot;

const MAX_LINE_BYTES: u64 = 1 << 20;
/// One answer is some hundred short lines, so this leaves room for much chatter.
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// How long a program that has closed its output may take to end.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// How often a wait asks whether it is interrupted.
const POLL: Duration = Duration::from_millis(100);

/// How a program is started.
#[derive(Clone, Default)]
pub struct Launch {
    /// The program and its arguments. It may not be empty.
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    pub streams: Streams,
    /// The longest wait for one answer.
    pub timeout: Duration,
    pub slot: Slot,
    /// It gets each line that is sent or read.
    pub transcript: Option<Arc<File>>,
    pub is_interrupted: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// How a program fails to answer. Its text goes on from "the program".
#[derive(Debug)]
pub enum Failure {
    CannotStart(String),
    /// With its status if it has exited, and the end of its standard error.
    Ended(Option<ExitStatus>, String),
    Hung(Duration),
    Flooded(&'static str),
    Transcript(io::Error),
    Interrupted,
}

impl Failure {
    pub fn code(&self) -> &'static str {
        match self {
            Failure::CannotStart(_) => "engine_not_started",
            Failure::Ended(..) => "engine_died",
            Failure::Hung(_) => "engine_timeout",
            Failure::Flooded(_) => "engine_flood",
            Failure::Transcript(_) => "write_failed",
            Failure::Interrupted => "interrupted",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::CannotStart(cause) => write!(f, "cannot be started: {cause}"),
            Failure::Ended(status, complaint) => {
                match status {
                    Some(status) => write!(f, "died ({status})")?,
                    None => write!(f, "closed its output")?,
                }
                if complaint.is_empty() { Ok(()) } else { write!(f, ", saying {complaint:?}") }
            }
            Failure::Hung(timeout) => write!(f, "gave no full answer within {timeout:?}"),
            Failure::Flooded(what) => write!(f, "flooded its output with {what}"),
            Failure::Transcript(error) => {
                write!(f, "was stopped, since the transcript cannot be written: {error}")
            }
            Failure::Interrupted => write!(f, "was interrupted"),
        }
    }
}

/// What is read as the answer.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Streams {
    #[default]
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
    tail: Tail,
    launch: Launch,
    polled_at: Instant,
    asked_at: Instant,
    bytes_read: usize,
}

impl Process {
    pub fn start(launch: &Launch) -> Result<Process, Failure> {
        if let Some(folder) = launch.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Failure::CannotStart(format!("{folder:?} is not a folder")));
        }
        Process::spawn(launch).map_err(|error| {
            let is_here =
                error.kind() == io::ErrorKind::NotFound && Path::new(&launch.words[0]).is_file();
            Failure::CannotStart(format!(
                "{error}{}",
                if is_here { "; write ./ before its name" } else { "" }
            ))
        })
    }

    fn spawn(launch: &Launch) -> io::Result<Process> {
        let Launch { words, folder, streams, slot, .. } = launch;
        let (child_stdin, mut stdin) = io::pipe()?;
        let (stdout, child_stdout) = io::pipe()?;
        let (stderr, mut child_stderr) = io::pipe()?;
        if *streams == Streams::Both {
            child_stderr = child_stdout.try_clone()?;
        }
        // Systems differ on whether a relative path starts from the new folder.
        let program = match Path::new(&words[0]) {
            path if folder.is_some() && path.components().count() > 1 => std::path::absolute(path)?,
            path => path.into(),
        };
        slot.spawn(CommandWrap::with_new(program, |command| {
            command.args(&words[1..]).stdin(child_stdin).stdout(child_stdout).stderr(child_stderr);
            if let Some(folder) = folder {
                command.current_dir(folder);
            }
        }))?;

        let (input, requests) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(64);
        let (complain, complaint) = mpsc::channel();
        let process = Process {
            input: Some(input),
            output,
            complaint,
            tail: Tail::default(),
            launch: launch.clone(),
            polled_at: Instant::now(),
            asked_at: Instant::now(),
            bytes_read: 0,
        };
        // Each pipe has a thread, since any of them may block for ever.
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || raw_lines(stdout).try_for_each(|line| lines.send(line)))?;
        thread::Builder::new().spawn(move || complain.send(Tail::of(stderr)))?;
        process.note('$', &words.join(" ".as_ref()).to_string_lossy())?;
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
        // If the program has gone or the disk is full, the next read says so.
        let _ = self.note('>', line);
        let _ = self.input.as_ref().map(|input| input.send(format!("{line}\n")));
    }

    fn note(&self, mark: char, line: &str) -> io::Result<()> {
        let write = |mut file: &File| file.write_all(format!("{mark} {line}\n").as_bytes());
        self.launch.transcript.as_deref().map_or(Ok(()), write)
    }

    pub(crate) fn slot(&self) -> &Slot {
        &self.launch.slot
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.launch.timeout
    }

    /// The end of the output so far.
    pub(crate) fn last_lines(&self) -> String {
        self.tail.text()
    }

    pub fn is_running(&self) -> bool {
        !self.launch.slot.is_empty() && self.launch.slot.status().is_none()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Closes the input, and waits for the program to end.
    pub fn read_to_end(mut self) -> Result<(Vec<String>, End), Failure> {
        self.close_input();
        let mut lines = Vec::new();
        loop {
            match self.line() {
                Ok(line) => lines.push(line),
                Err(Failure::Ended(status, complaint)) => {
                    return Ok((lines, (status, complaint)));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The next line of the answer. The end of the output is [`Failure::Ended`].
    pub fn line(&mut self) -> Result<String, Failure> {
        self.line_within(self.launch.timeout)?.ok_or(Failure::Hung(self.launch.timeout))
    }

    /// As [`Process::line`], but a silence of `patience` gives `None`.
    pub fn line_within(&mut self, patience: Duration) -> Result<Option<String>, Failure> {
        let left = self
            .launch
            .timeout
            .checked_sub(self.asked_at.elapsed())
            .ok_or(Failure::Hung(self.launch.timeout))?;
        let Some(line) = self.receive(left.min(patience))? else { return Ok(None) };
        self.tail.push(&line);
        // Each line costs more than its bytes, so that a flood of empty ones ends soon too.
        self.bytes_read += line.len() + 64;
        match line.len() as u64 {
            length if length > MAX_LINE_BYTES => {
                Err(Failure::Flooded("a line longer than the limit of 1 MiB"))
            }
            _ if self.bytes_read > MAX_ANSWER_BYTES => {
                Err(Failure::Flooded("far more lines than any answer has"))
            }
            _ => {
                // Many programs print colours even to a pipe.
                let text = strip_str(&String::from_utf8_lossy(&line)).to_string();
                self.note('<', text.trim_end()).map_err(Failure::Transcript)?;
                Ok(Some(text.trim().into()))
            }
        }
    }

    fn receive(&mut self, patience: Duration) -> Result<Option<Vec<u8>>, Failure> {
        let called = Instant::now();
        loop {
            if self.polled_at.elapsed() >= POLL {
                self.polled_at = Instant::now();
                if self
                    .launch
                    .is_interrupted
                    .as_ref()
                    .is_some_and(|is_interrupted| is_interrupted())
                {
                    return Err(Failure::Interrupted);
                }
            }
            match self.output.recv_timeout(patience.saturating_sub(called.elapsed()).min(POLL)) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) if called.elapsed() >= patience => return Ok(None),
                // A child of the program may hold the pipe open after the program has died.
                Err(RecvTimeoutError::Timeout)
                    if self.launch.slot.status().is_some_and(|status| !status.success()) =>
                {
                    return self.output.recv_timeout(POLL).map(Some).map_err(|_| self.ending());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn ending(&self) -> Failure {
        let closed_at = Instant::now();
        let status: Option<ExitStatus> = loop {
            let status = self.launch.slot.status();
            if status.is_some() || self.launch.slot.is_empty() || closed_at.elapsed() > EXIT_GRACE {
                break status;
            }
            thread::sleep(Duration::from_micros(200));
        };
        self.launch.slot.kill();
        let complaint = self.complaint.recv_timeout(EXIT_GRACE).unwrap_or_default();
        let tail = if self.launch.streams == Streams::Both { &self.tail } else { &complaint };
        Failure::Ended(status, tail.text())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.launch.slot.kill();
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
