//! Checking another engine's counts. Each position is reported once, at its shallowest failure.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use bitply_debug::{Engine, EngineError, Error, Query};
use bitply_perft::suite::KnownCount;

use super::report::{Report, Skip};

pub struct EngineCheck {
    pub engine: Engine,
    plays_chess960: bool,
    /// The least depth at which each position has failed, by its key. Deeper counts would fail too.
    failed_depths: HashMap<u64, u32>,
    /// The current position's failure. It is held back, since a shallower count may follow in the file.
    pending: Option<(KnownCount, Result<u128, Error>)>,
}

impl EngineCheck {
    pub fn new(engine: Engine, wants_chess960: bool) -> EngineCheck {
        let plays_chess960 = wants_chess960 || engine.offers("UCI_Chess960");
        EngineCheck { engine, plays_chess960, failed_depths: HashMap::new(), pending: None }
    }

    /// Checks one count, and returns whether it was wrong.
    pub fn check(
        &mut self,
        file: &str,
        known: &KnownCount,
        report: &mut Report<impl Write>,
    ) -> io::Result<bool> {
        let (position, depth) = (known.position(), known.depth());
        if self.pending.as_ref().is_some_and(|(failed, _)| failed.position() != position) {
            self.report_pending(file, report)?;
        }
        if position.is_chess960() && !self.plays_chess960 {
            report.skip(known, Skip::Chess960);
            return Ok(false);
        }
        // Engines take `go perft 0` for a request to search.
        if depth == 0
            || self.failed_depths.get(&position.key()).is_some_and(|&least| least <= depth)
        {
            report.skip(known, Skip::Other);
            return Ok(false);
        }
        let answer = self.ask(known);
        if answer.as_ref().is_ok_and(|&actual| actual == known.nodes()) {
            return report.check(file, known, known.nodes(), None).map(|()| false);
        }
        let is_wrong = answer.is_ok();
        self.failed_depths.insert(position.key(), depth);
        if let Some((deeper, _)) = self.pending.replace((known.clone(), answer)) {
            report.skip(&deeper, Skip::Other);
        }
        Ok(is_wrong)
    }

    pub fn report_pending(
        &mut self,
        file: &str,
        report: &mut Report<impl Write>,
    ) -> io::Result<()> {
        match self.pending.take() {
            Some((known, Ok(actual))) => {
                let query = Query::new(known.position().clone(), known.depth());
                report.check(file, &known, actual, Some(&self.engine.debug_command(&query)))
            }
            Some((known, Err(error))) => report.unanswered(file, &known, &error.message),
            None => Ok(()),
        }
    }

    /// A count is called wrong only if no unread line could hold the nodes that it lacks.
    fn ask(&mut self, known: &KnownCount) -> Result<u128, Error> {
        let query = Query::new(known.position().clone(), known.depth());
        let divide = self.engine.divide(&query)?;
        let shortfall = known.nodes().saturating_sub(divide.nodes());
        let unread = divide.unread(|number| (1..=shortfall).contains(&number));
        match unread.filter(|_| divide.nodes() != known.nodes()) {
            Some(line) => Err(self.engine.blame(&query, EngineError::unreadable(Some(line)))),
            None => Ok(divide.nodes()),
        }
    }
}
