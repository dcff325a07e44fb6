//! Whose counts a suite checks.

use std::io::{self, Write};

use bitply_core::Position;
use bitply_debug::{Error, Query, Subject, Trouble};
use bitply_perft::{Counter, PerftError, suite::KnownCount};

use super::report::Report;
use crate::{format::printable, progress, tuning::Tuning};

pub enum Source<'a> {
    Own(Box<GrowingCounter<'a>>),
    Program {
        subject: Box<Subject>,
        /// The last position that it failed on, and the depth. Deeper counts would only fail again.
        failed: Option<Box<(Position, u32)>>,
    },
}

impl Source<'_> {
    pub fn program(subject: Subject) -> Self {
        Source::Program { subject: Box::new(subject), failed: None }
    }

    pub fn check(
        &mut self,
        file: &str,
        known: &KnownCount,
        report: &mut Report<impl Write>,
    ) -> io::Result<()> {
        let position = known.position();
        let depth = known.depth();
        let (subject, failed) = match self {
            Source::Program { subject, failed } => (subject, failed),
            Source::Own(counter) => {
                return match counter.count(file, known.line(), position, depth) {
                    Ok(actual) => report.check(file, known, actual, None),
                    Err(error) => report.error(file, known.line(), &error.to_string()),
                };
            }
        };
        let has_failed =
            failed.as_deref().is_some_and(|(at, least)| at == position && *least <= depth);
        // Engines take `go perft 0` for a request to search.
        if depth == 0 || has_failed {
            report.skip(known);
            return Ok(());
        }
        let query = Query::new(position.clone(), depth);
        match ask(subject, &query, known.nodes()) {
            Ok(actual) => report.check(file, known, actual, Some(&subject.debug_command(&query))),
            Err(error) => {
                *failed = Some(Box::new((query.root, depth)));
                report.unanswered(file, known, &error.message)
            }
        }
    }
}

/// A count is called wrong only if the whole answer was read.
fn ask(subject: &mut Subject, query: &Query, expected: u128) -> Result<u128, Error> {
    let divide = subject.divide(query)?;
    match divide.unread().filter(|_| divide.nodes() != expected) {
        Some(line) => Err(subject.blame(query, Trouble::unreadable(Some(line)))),
        None => Ok(divide.nodes()),
    }
}

/// Starts afresh for each new greatest depth, so that a shallow suite never pays for a big cache.
pub struct GrowingCounter<'a> {
    tuning: &'a Tuning,
    pub counter: Counter,
    depth: u32,
}

impl<'a> GrowingCounter<'a> {
    pub fn new(tuning: &'a Tuning) -> Result<Self, PerftError> {
        Ok(GrowingCounter { tuning, counter: tuning.counter(&Position::startpos(), 0)?, depth: 0 })
    }

    pub fn count(
        &mut self,
        file: &str,
        line: u64,
        position: &Position,
        depth: u32,
    ) -> Result<u128, PerftError> {
        if depth > self.depth && !self.tuning.has_fixed_hash() {
            self.depth = depth;
            self.counter = self.tuning.counter(position, depth)?;
        }
        let label = format!("{}:{line} depth {depth}", printable(file));
        progress::watch(&label, self.tuning.progress, |progress| {
            self.counter.count(position, depth, progress)
        })
    }
}
