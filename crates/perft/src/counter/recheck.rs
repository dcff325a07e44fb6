//! A second opinion on a journal.

use bitply_core::Position;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{Counter, Journal, PerftError, Progress, Stats};

/// A finished unit of a journal, counted again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recount {
    unit: usize,
    position: Position,
    recorded: Stats,
    recounted: Stats,
}

impl Recount {
    /// The unit's index, which starts its line in the journal.
    pub fn unit(&self) -> usize {
        self.unit
    }

    /// The position that was counted, to the journal's [unit depth](Journal::unit_depth).
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the journal holds. In a journal of nodes, the other figures are 0.
    pub fn recorded(&self) -> Stats {
        self.recorded
    }

    /// What this counter found.
    pub fn recounted(&self) -> Stats {
        self.recounted
    }
}

impl Counter {
    /// Counts up to `units` of a journal's finished units again, and returns them in order. The
    /// journal stays as it is.
    ///
    /// [`Options::seed`](crate::Options::seed) chooses the sample. For an independent result, use a
    /// new counter with another seed or back end than the one that wrote the journal.
    ///
    /// # Errors
    /// As [`Counter::tally`].
    pub fn recheck(
        &self,
        journal: &Journal,
        units: usize,
        progress: &Progress,
    ) -> Result<Vec<Recount>, PerftError> {
        let mut sample: Vec<_> = journal.finished().collect();
        sample.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.options.seed));
        sample.truncate(units);
        sample.sort_by_key(|&(unit, ..)| unit);
        let roots: Vec<_> = sample.iter().map(|&(_, position, _)| position.clone()).collect();
        let counts = self.collect(journal.kind(), &roots, journal.unit_depth(), progress)?;
        let recounts =
            sample.into_iter().zip(counts).map(|((unit, position, recorded), recounted)| Recount {
                unit,
                position: position.clone(),
                recorded,
                recounted,
            });
        Ok(recounts.collect())
    }
}
