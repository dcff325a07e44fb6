//! Ruling out that a fault is only a misunderstanding between us and the program.

use bitply_core::Position;
use bitply_perft::Progress;

use super::{FaultFinder, Finding, Kind, compare::Difference};
use crate::{
    Error,
    engine::{EngineError, Query},
};

impl FaultFinder<'_> {
    /// Repeats the finding's request in a new process. Fails if the fault does not show again, or
    /// if a misunderstanding explains the answer as well.
    pub fn confirm(&mut self, finding: &Finding) -> Result<(), Error> {
        if finding.kind == Kind::PositionMoves {
            return Ok(());
        }
        self.engine.stop();
        let repro = &finding.repro;
        let nonsense = match self.difference(repro)? {
            None => Some(
                "it answers wrongly after other requests, but rightly once started again. \
                 Something outlasts a new position, such as castling rights or a hash table"
                    .into(),
            ),
            // If the engine fails on the further requests, the finding stands.
            Some(difference) => self.misunderstanding(repro, &difference).ok().flatten(),
        };
        nonsense.map_or(Ok(()), |what| Err(self.engine.blame(repro, EngineError::Nonsense(what))))
    }

    fn misunderstanding(
        &mut self,
        repro: &Query,
        difference: &Difference,
    ) -> Result<Option<String>, Error> {
        let start = repro.root.variant().startpos();
        let counts = (0..=4).map(|depth| self.counter.count(&start, depth, &Progress::new()));
        let start_counts = counts.collect::<Result<Vec<_>, _>>()?;
        if repro.position().key() != start.key() && self.totals(repro, 2)? == start_counts[1..=2] {
            return Ok(Some(
                "it counts the start position in place of the one that it was given. If another \
                 command sets a position, pass --position-command"
                    .into(),
            ));
        }
        match difference {
            Difference::Total { .. } => self.misread_totals(start, &start_counts),
            Difference::List(_) => self.misspelled_moves(repro),
            Difference::Count(_) => Ok(None),
        }
    }

    /// The program's totals, from depth 1.
    fn totals(&mut self, query: &Query, deepest: u32) -> Result<Vec<u128>, Error> {
        (1..=deepest).map(|depth| Ok(self.engine.divide(&query.at_depth(depth))?.nodes())).collect()
    }

    /// Checks whether the number that we read as the total means something else. `counts` are the
    /// true counts of the start position, from depth 0.
    fn misread_totals(
        &mut self,
        start: Position,
        counts: &[u128],
    ) -> Result<Option<String>, Error> {
        let start = Query::new(start, 2);
        let totals = self.totals(&start, 3)?;
        let growth = [totals[1].wrapping_sub(totals[0]), totals[2].wrapping_sub(totals[1])];
        let meaning = if totals == counts[2..=4] {
            "counts one ply more than it is asked to"
        } else if totals == counts[..=2] {
            "counts one ply less than it is asked to"
        } else if growth == counts[2..=3] {
            "counts the inner nodes as well as the leaves"
        } else if totals[1] <= totals[0] {
            "does not grow with the depth"
        } else {
            return Ok(None);
        };
        let answer = self.engine.divide(&start)?;
        let line = answer.total().map_or("", |(_, line)| line);
        Ok(Some(format!(
            "its answer could not be read as a perft total. For the start position at depth 2 it \
             printed {line:?}, which {meaning}. If another command counts the leaves, pass \
             --perft-command"
        )))
    }

    /// Checks whether the engine has the right moves but prints them in a way that we misread.
    fn misspelled_moves(&mut self, repro: &Query) -> Result<Option<String>, Error> {
        let position = repro.position();
        for depth in [repro.depth, 2, 3] {
            let expected =
                self.expected(&position, depth)?.iter().map(|&(_, nodes)| nodes).sum::<u128>();
            if self.engine.divide(&repro.at_depth(depth))?.nodes() != expected {
                return Ok(None);
            }
        }
        let answer = self.engine.divide(repro)?;
        let unread = answer.moves().find(|(line, _)| position.parse_move(&line.text).is_err());
        Ok(unread.map(|(_, line)| {
            format!(
                "its counts are right to depth 3, but the line {line:?} could not be read as a legal \
                 move, so look at how it prints moves. To compare totals alone, pass a \
                 --perft-command that prints no moves"
            )
        }))
    }
}
