//! Ruling out that a fault is only a misunderstanding between us and the program.

use bitply_core::{Position, Variant};
use bitply_perft::Progress;

use super::{Finding, Hunter, compare::Difference};
use crate::{
    Error,
    subject::{Query, Trouble},
};

/// A position with a move that changes the number of moves, and that any engine can make.
fn move_probe(variant: Variant) -> (&'static str, &'static str) {
    match variant {
        Variant::Horde => ("4k3/8/8/8/8/8/8/R7 w - - 0 1", "a1a2"),
        Variant::RacingKings => ("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "a1a2"),
        _ => ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "a1a2"),
    }
}

impl Hunter<'_> {
    /// Fails if the finding has another explanation than the one that it gives.
    pub(super) fn confirm(&mut self, finding: &Finding) -> Result<(), Error> {
        self.subject.stop();
        let repro = &finding.repro;
        let nonsense = match self.difference(repro)? {
            None => Some(
                "it answers wrongly after other requests, but rightly once started again. \
                 Something outlasts a new position, such as castling rights or a hash table"
                    .into(),
            ),
            // The fault stands if the program fails on these further requests.
            Some(difference) => self.misunderstanding(repro, &difference).ok().flatten(),
        };
        nonsense.map_or(Ok(()), |what| Err(self.subject.blame(repro, Trouble::Nonsense(what))))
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
        (1..=deepest)
            .map(|depth| Ok(self.subject.divide(&query.at_depth(depth))?.nodes()))
            .collect()
    }

    /// Whether the number that is taken for its total means something else. `counts` are the true
    /// ones of the start position, from depth 0.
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
        let answer = self.subject.divide(&start)?;
        let line = answer.total().map_or("", |(_, line)| line);
        Ok(Some(format!(
            "its answer could not be read as a perft total. For the start position at depth 2 it \
             printed {line:?}, which {meaning}. If another command counts the leaves, pass \
             --perft-command"
        )))
    }

    /// Whether a wrong list stands for the right moves, as their counts would show.
    fn misspelled_moves(&mut self, repro: &Query) -> Result<Option<String>, Error> {
        let position = repro.position();
        for depth in [repro.depth, 2, 3] {
            let expected = self.counter.count(&position, depth, &Progress::new())?;
            if self.subject.divide(&repro.at_depth(depth))?.nodes() != expected {
                return Ok(None);
            }
        }
        let answer = self.subject.divide(repro)?;
        let unread = answer.moves().find(|(line, _)| position.parse_move(&line.text).is_err());
        Ok(unread.map(|(_, line)| {
            format!(
                "its counts are right to depth 3, but the line {line:?} could not be read as a legal \
                 move, so look at how it prints moves. To compare totals alone, pass a \
                 --perft-command that prints no moves"
            )
        }))
    }

    /// Whether the program makes the moves that it is sent. If not, it is sent FENs alone.
    pub(super) fn makes_moves(&mut self, variant: Variant) -> Result<bool, Error> {
        if let Some(known) = self.makes_moves {
            return Ok(known);
        }
        let (fen, text) = move_probe(variant);
        let root = variant.read_fen(fen, false).expect("the probe is a position");
        let mv = root.parse_move(text).expect("the probe's move is legal");
        let probe = Query::new(root, 2);
        let makes_moves = self.subject.is_sent_moves() && {
            let before = self.subject.divide(&probe.at_depth(1))?.nodes();
            let after = self.subject.divide(&probe.child(mv, text.into()));
            after.is_ok_and(|after| after.has_counts() && after.nodes() != before)
        };
        Ok(*self.makes_moves.insert(makes_moves))
    }
}
