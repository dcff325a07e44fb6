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

use super::message::{Error, respond, write_json};
use crate::{json::CountObject, output::Output};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a depth")]
pub(super) struct Params {
    depth: u32,
    #[serde(default)]
    divide: bool,
}

pub(super) struct Count {
    pub(super) id: String,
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

/// A line of output that waits for counts: its text, with each count's response after a part.
pub(super) struct Job {
    pub(super) parts: Vec<(Vec<u8>, Option<Count>)>,
    /// Dropping it tells the reader that the line is out.
    pub(super) _done: mpsc::Sender<()>,
}

pub(super) fn work(jobs: Receiver<Job>, output: &Output<impl Write>) -> io::Result<()> {
    for job in jobs {
        let mut line = Vec::new();
        for (text, count) in job.parts {
            line.extend(text);
            let Some(count) = count else { continue };
            respond(&mut line, &count.id, |out| {
                let result = count.run().map_err(|error| Error::refusal(error.code(), error))?;
                write_json(out, &result);
                Ok(())
            });
            count.outstanding.fetch_sub(1, SeqCst);
        }
        output.send(line)?;
    }
    Ok(())
}
