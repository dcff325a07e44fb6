//! Whose counts a suite checks.

use std::io::{self, Write};

use bitply_core::Position;
use bitply_perft::{Counter, PerftError, suite::KnownCount};

use super::{engine::EngineCheck, report::Report};
use crate::{format::printable, progress, tuning::Tuning};

pub enum Source<'a> {
    Own(Box<GrowingCounter<'a>>),
    Engine(Box<EngineCheck>),
}

impl Source<'_> {
    /// Checks one count, and returns whether it was wrong.
    pub fn check(
        &mut self,
        file: &str,
        known: &KnownCount,
        report: &mut Report<impl Write>,
    ) -> io::Result<bool> {
        let counter = match self {
            Source::Engine(check) => return check.check(file, known, report),
            Source::Own(counter) => counter,
        };
        match counter.count(file, known.line(), known.position(), known.depth()) {
            Ok(actual) => report.check(file, known, actual, None).map(|()| actual != known.nodes()),
            Err(error) => report.error(file, known.line(), &error.to_string()).map(|()| false),
        }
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
