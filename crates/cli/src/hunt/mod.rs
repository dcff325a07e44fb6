//! Following a wrong count down to one position and one move.

mod compare;

use bitply_core::Position;
use bitply_perft::{Counter, NAMED_POSITIONS, Progress};
use compare::{CountFault, Difference, ListFault};

use crate::{
    failure::Failure,
    position_args::read_position,
    subject::{Query, Subject, Trouble, sent_fen},
};

/// The built-in positions. The Chess960 ones need that variant to be asked for.
pub fn tricky_positions(chess960: bool) -> Result<Vec<Position>, Failure> {
    let fens = include_str!("tricky.txt").lines().filter(|line| !line.starts_with('#'));
    let positions = fens
        .chain(NAMED_POSITIONS.iter().map(|&(_, fen)| fen))
        .map(|fen| read_position(fen, chess960));
    let mut positions = positions.collect::<Result<Vec<_>, _>>()?;
    positions.retain(|position| position.is_chess960() == chess960);
    Ok(positions)
}

pub struct Finding {
    /// A [`ListFault`]'s kind, `state` or `unmake`.
    pub kind: &'static str,
    /// How the faulty position was reached, and the depth at which the fault shows there.
    pub path: Query,
    /// The smallest request that shows the fault.
    pub repro: Query,
    pub text: String,
    pub reason: String,
}

pub struct Hunter<'a> {
    pub subject: &'a mut Subject,
    pub counter: &'a Counter,
}

impl Hunter<'_> {
    /// The fault behind the program's answer to a request, unless that answer is right.
    pub fn hunt(&mut self, query: &Query) -> Result<Option<Finding>, Failure> {
        self.difference(query)?.map(|difference| self.follow(query.clone(), difference)).transpose()
    }

    fn follow(&mut self, query: Query, difference: Difference) -> Result<Finding, Failure> {
        let fault = match difference {
            Difference::List(fault) => return self.classify(query, fault),
            Difference::Count(fault) => fault,
        };
        let mut child = Query { depth: query.depth - 1, ..query.clone() };
        child.moves.push((fault.mv, fault.text.clone()));
        for child in [child.clone(), child.rerooted(child.moves.len())] {
            if let Some(finding) = self.hunt(&child)? {
                return Ok(finding);
            }
        }
        let CountFault { mv, theirs, expected, previous, .. } = fault;
        let suspect = previous.map_or("one of the moves below it".into(), |text| {
            format!("{text}, which came before, or of a move below either")
        });
        let reason = format!(
            "its count at depth {} is {theirs}, not {expected}, yet the position after it is counted right when asked for \
             alone. So the count itself spoils the board: look at the unmake of {suspect}. A hash table or a shortcut at \
             the last ply can do the same",
            query.depth
        );
        let text = query.position().uci(mv).to_string();
        Ok(Finding { kind: "unmake", repro: query.clone(), path: query, text, reason })
    }

    /// Tells whether a wrong list is the generator's fault, or that of what ran before it.
    fn classify(&mut self, query: Query, seen: ListFault) -> Result<Finding, Failure> {
        let path = Query { depth: 1, ..query.clone() };
        let Some(by_moves) = self.list_fault(&path)? else {
            let reason = format!(
                "{}. The list is right at depth 1 and wrong at depth {}, so look at the unmake of the moves before it",
                seen.reason, query.depth
            );
            return Ok(Finding {
                kind: "unmake",
                repro: query.clone(),
                path: query,
                text: seen.text,
                reason,
            });
        };
        let direct = path.rerooted(path.moves.len());
        if let Some(ListFault { kind, text, reason }) = self.list_fault(&direct)? {
            return Ok(Finding { kind, path, repro: direct, text, reason });
        }

        // The move at fault is the last one that the program must make itself to go wrong.
        for skipped in (0..path.moves.len()).rev() {
            let repro = path.rerooted(skipped);
            if self.list_fault(&repro)?.is_some() {
                let reason = format!(
                    "{}. Given this FEN the list is right, but not after making {} from {}, so that make leaves a wrong state",
                    by_moves.reason,
                    repro.moves[0].1,
                    sent_fen(&repro.root)
                );
                return Ok(Finding { kind: "state", path, repro, text: by_moves.text, reason });
            }
        }
        Err(self.subject.blame(
            &path,
            Trouble::Nonsense("it gave different answers to the same request".into()),
        ))
    }

    fn list_fault(&mut self, query: &Query) -> Result<Option<ListFault>, Failure> {
        Ok(match self.difference(query)? {
            Some(Difference::List(fault)) => Some(fault),
            _ => None,
        })
    }

    /// A wrong count comes back only from depth 2 up, where there is a child to follow.
    fn difference(&mut self, query: &Query) -> Result<Option<Difference>, Failure> {
        let (position, theirs) = (query.position(), self.subject.divide(query)?);
        let ours = self.counter.divide(&position, query.depth, &Progress::new())?;
        let (total, sum) = (theirs.nodes(), theirs.sum());
        let nonsense = match compare::first_difference(&position, &theirs, &ours) {
            _ if theirs.moves.is_empty() && total > 0 => {
                "it printed a total, but no lines such as \"e2e4: 20\"".into()
            }
            Some(Difference::Count(fault)) if query.depth == 1 => {
                format!(
                    "at depth 1 each move counts 1, but it gave {} for {}",
                    fault.theirs, fault.text
                )
            }
            None if total != sum => {
                format!("each move's count is right, but its total is {total}, not {sum}")
            }
            difference => return Ok(difference),
        };
        Err(self.subject.blame(query, Trouble::Nonsense(nonsense)))
    }
}
