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
    io::{self, BufWriter, Read, Write},
    mem,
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
use counts::{Count, Job, Reply};
use message::{Answer, Error, Message, Parsed, Request, Response};
use referee::{Nothing, Referee};
use serde_json::value::RawValue;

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
        match message {
            Message::Single(request) if is_count(&request) => self.queue(vec![request], false),
            Message::Single(request) => {
                let mut unsent = mem::take(&mut self.unsent);
                if let Some(response) = self.call(request) {
                    response.write(&mut unsent)?;
                    unsent.push(b'\n');
                }
                self.unsent = unsent;
                Ok(())
            }
            Message::Batch(requests) if !requests.iter().any(is_count) => self.stream(requests),
            Message::Batch(requests) if requests.len() > LONGEST_COUNTING_BATCH => {
                let limit =
                    format!("a batch with perft is limited to {LONGEST_COUNTING_BATCH} requests");
                self.answer(Message::failed(Error::invalid_request(limit)))
            }
            Message::Batch(requests) => self.queue(requests, true),
        }
    }

    /// Writes the responses of a batch as they come, so that a long one takes no memory.
    fn stream(&mut self, requests: Vec<Parsed>) -> io::Result<()> {
        if requests.iter().all(|request| matches!(request, Ok(Request { id: None, .. }))) {
            requests.into_iter().for_each(|request| drop(self.call(request)));
            return Ok(());
        }
        self.send()?;
        // The lock keeps a count's response from splitting the line.
        let mut output = self.output.lock();
        let mut line = BufWriter::with_capacity(BUFFER_BYTES, &mut *output);
        let mut separator = '[';
        for request in requests {
            if let Some(response) = self.call(request) {
                write!(line, "{}", mem::replace(&mut separator, ','))?;
                response.write(&mut line)?;
            }
        }
        writeln!(line, "]")?;
        line.flush()
    }

    /// Hands a message with counts to the second thread. Its other requests are carried out now.
    fn queue(&mut self, requests: Vec<Parsed>, is_batch: bool) -> io::Result<()> {
        self.send()?;
        let patience = if self.outstanding_counts() == 0 { COUNT_PATIENCE } else { Duration::ZERO };
        let mut replies = Vec::new();
        for request in requests {
            let response = match request {
                Ok(ref perft @ Request { id: Some(id), .. }) if is_count(&request) => {
                    match self.count(id, perft) {
                        Ok(count) => {
                            replies.push(Reply::Waiting(count.into()));
                            continue;
                        }
                        Err(refusal) => Some(Response::new(id, Err(refusal))),
                    }
                }
                other => self.call(other),
            };
            replies.extend(response.as_ref().map(Response::to_json).transpose()?.map(Reply::Ready));
        }
        let has_count = replies.iter().any(|reply| matches!(reply, Reply::Waiting(_)));
        let (done, finish) = mpsc::channel();
        let job = Job { replies, is_batch, _done: done };
        // A refused count has nothing to wait for.
        if !has_count {
            return job.finish(self.output);
        }
        self.jobs.send(job).map_err(|_| io::ErrorKind::BrokenPipe)?;
        let _ = finish.recv_timeout(patience);
        Ok(())
    }

    /// Carries out any request but a count. A notification has no response.
    fn call<'a>(&'a mut self, request: Parsed<'a>) -> Option<Response<'a>> {
        let (id, outcome) = match request {
            Err((id, invalid)) => (Some(id), Err(invalid)),
            Ok(request) if request.method == "cancel" => (request.id, self.cancel(&request)),
            Ok(request) => (request.id, self.referee.call(&request)),
        };
        Some(Response::new(id?, outcome))
    }

    fn count(&self, id: &RawValue, request: &Request) -> Result<Count, Error> {
        if self.outstanding_counts() >= MOST_COUNTS {
            return Err(Error::refusal(
                "busy",
                format_args!("the limit of {MOST_COUNTS} waiting counts is reached"),
            ));
        }
        let params = request.params()?;
        self.outstanding.fetch_add(1, SeqCst);
        Ok(Count {
            id: id.to_owned(),
            position: self.referee.position().clone(),
            params,
            progress: self.progress.clone(),
            outstanding: self.outstanding.clone(),
        })
    }

    fn cancel(&mut self, request: &Request) -> Result<Answer<'static>, Error> {
        request.params::<Nothing>()?;
        let had_counts = self.outstanding_counts() > 0;
        mem::take(&mut self.progress).cancel();
        self.outstanding = Arc::default();
        Ok(Answer::Cancelled(had_counts))
    }

    fn outstanding_counts(&self) -> usize {
        self.outstanding.load(SeqCst)
    }
}

/// A `perft` notification has nobody to tell, so it is not counted.
fn is_count(request: &Parsed) -> bool {
    request.as_ref().is_ok_and(|request| request.method == "perft" && request.id.is_some())
}
