//! A referee for one game at a time, as JSON-RPC 2.0 with one message a line.
//!
//! ```
//! let request = r#"{"jsonrpc":"2.0","id":1,"method":"move","params":{"move":"e4"}}"#;
//! let mut output = Vec::new();
//! bitply_protocol::rpc::serve(request.as_bytes(), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains(r#""turn":"black""#));
//! # Ok::<(), std::io::Error>(())
//! ```

mod counts;
mod message;
mod referee;

use std::{
    io::{self, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{self, SyncSender},
    },
    thread,
    time::Duration,
};

use bitply_perft::Progress;
use bitply_text::{Line, Lines, TOO_LONG};
use counts::{Count, Job};
use message::{Error, Message, Parsed, Request, respond};
use referee::{Nothing, Referee};

use crate::output::Output;

/// How long a count keeps its place among the responses, before later requests go ahead of it.
const COUNT_PATIENCE: Duration = Duration::from_millis(100);
const MOST_COUNTS: usize = 256;
/// A batch with a count cannot stream its responses, so it has a limit of its own.
const LONGEST_COUNTING_BATCH: usize = 256;
const BUFFER_BYTES: usize = 64 << 10;

/// Answers requests until the end of the input, and then lets the counts that were asked for finish.
///
/// Responses come in the order of the requests, except that a long `perft` is overtaken. No message
/// ends the conversation: only a failure of the input or the output is an error.
///
/// # Errors
/// The input or the output fails.
pub fn serve(input: impl Read, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    let (jobs, queue) = mpsc::sync_channel(MOST_COUNTS);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || counts::work(queue, &output))?;
        let mut server = Server {
            referee: Referee::default(),
            output: &output,
            unsent: Vec::new(),
            jobs,
            progress: Progress::new(),
            outstanding: Arc::default(),
        };
        let served = server.run(Lines::new(input)).inspect_err(|_| server.progress.cancel());
        drop(server);
        served.and(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

struct Server<'a, W> {
    referee: Referee,
    output: &'a Output<W>,
    /// Responses are gathered while more requests are waiting.
    unsent: Vec<u8>,
    jobs: SyncSender<Job>,
    /// Shared by the counts since the last `cancel`.
    progress: Progress,
    /// How many of those have not ended yet.
    outstanding: Arc<AtomicUsize>,
}

impl<W: Write> Server<'_, W> {
    fn run(&mut self, mut lines: Lines<impl Read>) -> io::Result<()> {
        while let Some(line) = lines.next_line()? {
            match line {
                Line::Text(text) if text.trim_ascii().is_empty() => {}
                Line::Text(text) => self.answer(Message::read(text))?,
                Line::TooLong => self.answer(Message::failed(Error::invalid_request(TOO_LONG)))?,
            }
            if !lines.has_line_ready() || self.unsent.len() >= BUFFER_BYTES {
                self.send()?;
            }
        }
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        self.output.send(&self.unsent)?;
        self.unsent.clear();
        Ok(())
    }

    fn answer(&mut self, message: Message) -> io::Result<()> {
        let (requests, [open, close]) = match message {
            Message::Single(request) => (vec![request], ["", "\n"]),
            Message::Batch(requests) => (requests, ["[", "]\n"]),
        };
        let has_count = requests.iter().flatten().any(is_count);
        if has_count && requests.len() > LONGEST_COUNTING_BATCH {
            let limit =
                format!("a batch with perft is limited to {LONGEST_COUNTING_BATCH} requests");
            return self.answer(Message::failed(Error::invalid_request(limit)));
        }
        if has_count {
            self.send()?;
        }
        let output = self.output;
        let was_idle = self.outstanding_counts() == 0;
        let mut parts = Vec::new();
        let mut is_answered = false;
        // Held once a part of this line is out, so that no count's response can split it.
        let mut lock = None;
        for request in requests {
            if !matches!(request, Ok(Request { id: None, .. })) {
                self.unsent.extend(if is_answered { "," } else { open }.as_bytes());
                is_answered = true;
            }
            if let Some(count) = self.call(request) {
                parts.push((std::mem::take(&mut self.unsent), Some(count)));
            } else if !has_count && self.unsent.len() >= 2 * BUFFER_BYTES {
                lock.get_or_insert_with(|| output.lock()).write_all(&self.unsent)?;
                self.unsent.clear();
            }
        }
        self.unsent.extend(if is_answered { close } else { "" }.as_bytes());
        if let Some(mut output) = lock {
            output.write_all(&std::mem::take(&mut self.unsent))?;
        }
        if !parts.is_empty() {
            parts.push((std::mem::take(&mut self.unsent), None));
            let (done, finish) = mpsc::channel();
            self.jobs.send(Job { parts, _done: done }).map_err(|_| io::ErrorKind::BrokenPipe)?;
            let _ = finish.recv_timeout(if was_idle { COUNT_PATIENCE } else { Duration::ZERO });
        }
        Ok(())
    }

    /// Writes the response if one is due, unless it has to wait for the count that is returned.
    fn call(&mut self, request: Parsed) -> Option<Count> {
        let (id, refusal) = match request {
            Err(invalid) => invalid,
            Ok(request) if is_count(&request) => match self.count(&request) {
                Ok(count) => return Some(count),
                Err(refusal) => (request.id?, refusal),
            },
            Ok(request) => {
                let mut out = std::mem::take(&mut self.unsent);
                let kept = request.id.is_some();
                let before = out.len();
                respond(&mut out, request.id.unwrap_or_default(), |out| {
                    match request.method.as_str() {
                        "cancel" => self.cancel(&request, out),
                        _ => self.referee.call(&request, out),
                    }
                });
                out.truncate(if kept { out.len() } else { before });
                self.unsent = out;
                return None;
            }
        };
        respond(&mut self.unsent, id, |_| Err(refusal));
        None
    }

    fn count(&self, request: &Request) -> Result<Count, Error> {
        if self.outstanding_counts() >= MOST_COUNTS {
            return Err(Error::refusal(
                "busy",
                format_args!("the limit of {MOST_COUNTS} waiting counts is reached"),
            ));
        }
        let params = request.params()?;
        self.outstanding.fetch_add(1, SeqCst);
        Ok(Count {
            id: request.id.unwrap_or_default().into(),
            position: self.referee.position().clone(),
            params,
            progress: self.progress.clone(),
            outstanding: self.outstanding.clone(),
        })
    }

    fn cancel(&mut self, request: &Request, out: &mut Vec<u8>) -> Result<(), Error> {
        request.params::<Nothing>()?;
        out.extend((self.outstanding_counts() > 0).to_string().as_bytes());
        std::mem::take(&mut self.progress).cancel();
        self.outstanding = Arc::default();
        Ok(())
    }

    fn outstanding_counts(&self) -> usize {
        self.outstanding.load(SeqCst)
    }
}

/// A `perft` notification has nobody to tell, so it is not counted.
fn is_count(request: &Request) -> bool {
    request.method == "perft" && request.id.is_some()
}
