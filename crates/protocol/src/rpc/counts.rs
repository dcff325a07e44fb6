//! Counts, which run on a second thread so that they can be cancelled.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{self, Receiver},
    },
    time::Instant,
};

use bitply_core::Position;
use bitply_perft::{Counter, Kind, Options, PerftError, Progress};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::message::{Answer, Error, Response};
use crate::{json::CountObject, output::Output};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a depth")]
pub(super) struct Params {
    depth: u32,
    #[serde(default)]
    divide: bool,
}

pub(super) struct Count {
    pub(super) id: Box<RawValue>,
    pub(super) position: Position,
    pub(super) params: Params,
    pub(super) progress: Progress,
    /// The reader's number of counts that have not ended.
    pub(super) outstanding: Arc<AtomicUsize>,
}

impl Count {
    fn run(&self) -> Result<CountObject, PerftError> {
        let position = &self.position;
        let depth = self.params.depth;
        let counter = Counter::new(Options::suited_to(position, depth))?;
        let started = Instant::now();
        let tally = counter.tally(position, depth, Kind::Nodes, &self.progress)?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(CountObject::new(position, depth, &counter, &tally, seconds, self.params.divide))
    }
}

/// A response of a message that has a count.
pub(super) enum Reply {
    Ready(Vec<u8>),
    Waiting(Box<Count>),
}

impl Reply {
    fn finish(self) -> io::Result<Vec<u8>> {
        let count = match self {
            Reply::Ready(response) => return Ok(response),
            Reply::Waiting(count) => count,
        };
        let outcome = count.run().map_err(|error| Error::refusal(error.code(), error));
        count.outstanding.fetch_sub(1, SeqCst);
        Response::new(&count.id, outcome.map(Box::new).map(Answer::Count)).to_json()
    }
}

/// A line of output that waits for counts.
pub(super) struct Job {
    pub(super) replies: Vec<Reply>,
    pub(super) is_batch: bool,
    /// Dropping it tells the reader that the line is out.
    pub(super) _done: mpsc::Sender<()>,
}

impl Job {
    /// Runs the counts, and sends the line.
    pub(super) fn finish(self, output: &Output<impl Write>) -> io::Result<()> {
        let responses: Vec<_> =
            self.replies.into_iter().map(Reply::finish).collect::<Result<_, _>>()?;
        let (open, close) = if self.is_batch { ("[", "]\n") } else { ("", "\n") };
        output.send([open.as_bytes(), &responses.join(&b','), close.as_bytes()].concat())
    }
}

pub(super) fn work(jobs: Receiver<Job>, output: &Output<impl Write>) -> io::Result<()> {
    jobs.into_iter().try_for_each(|job| job.finish(output))
}
