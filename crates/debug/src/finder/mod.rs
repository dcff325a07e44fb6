//! Following a wrong count down to one position and one move.

mod compare;
mod confirm;
mod deduce;
mod finding;
mod position_command;
mod pseudo_legal;
mod special_moves;

use bitply_perft::Counter;
use compare::{Difference, WrongCount};
pub use finding::{Evidence, Finding, Kind};

use crate::{
    Error,
    engine::{Divide, Engine, EngineError, Query, sent_fen},
};

pub struct FaultFinder<'a> {
    engine: &'a mut Engine,
    counter: &'a Counter,
    /// Whether the engine plays the moves that it is sent. `None` until it has been tested.
    makes_moves: Option<bool>,
}

impl<'a> FaultFinder<'a> {
    pub fn new(engine: &'a mut Engine, counter: &'a Counter) -> FaultFinder<'a> {
        FaultFinder { engine, counter, makes_moves: None }
    }

    /// The fault behind the engine's answer to a request, or `None` if the answer is right.
    /// Report a finding only after [`FaultFinder::confirm`].
    pub fn find(&mut self, query: &Query) -> Result<Option<Finding>, Error> {
        let Some(mut finding) = self.descend(query)? else { return Ok(None) };
        finding.repro = self.as_sent(&finding.repro)?;
        Ok(Some(self.misplayed_in(&finding.repro).unwrap_or(finding)))
    }

    fn descend(&mut self, query: &Query) -> Result<Option<Finding>, Error> {
        match self.difference(query)? {
            None => Ok(None),
            Some(Difference::List(wrong_moves)) => {
                self.follow_list(query, Evidence::of_list(wrong_moves))
            }
            Some(Difference::Count(wrong)) => self.follow_count(query, wrong),
            Some(Difference::Total { actual, expected }) => {
                self.follow_total(query, actual, expected)
            }
        }
    }

    fn follow_list(&mut self, query: &Query, seen: Evidence) -> Result<Option<Finding>, Error> {
        if let Some(finding) = self.check_moves(query)? {
            return Ok(Some(finding));
        }
        let reason = format!(
            "{}. Its answer is right at depth 1, and its list is wrong at depth {}, so look at the unmake of the \
             moves before it",
            seen.reason(),
            query.depth
        );
        Ok(Some(within_count(Kind::Unmake, query, seen.text(), reason, seen)))
    }

    fn follow_count(&mut self, query: &Query, wrong: WrongCount) -> Result<Option<Finding>, Error> {
        let child = query.child(wrong.mv, wrong.text);
        for child in [child.clone(), child.by_fen()] {
            if let Some(finding) = self.descend(&child)? {
                return Ok(Some(finding));
            }
        }
        // A total that is right at depth 1 says nothing of the list.
        if let Some(finding) = self.check_moves(&child)? {
            return Ok(Some(finding));
        }
        if wrong.doubt.is_some() {
            return Err(self.engine.blame(query, EngineError::Unreadable(wrong.doubt)));
        }
        let seen = format!(
            "at depth {} the engine counts {} for it, and the true count is {}. Yet the position after it is counted right when \
             asked for alone",
            query.depth, wrong.actual, wrong.expected
        );
        let suspect = wrong.previous.map_or("one of the moves below it".into(), |text| {
            format!("{text}, which came before, or of a move below either")
        });
        let (kind, reason) = self.spoiled_board(query, &seen, &suspect)?;
        let text = query.position().uci(wrong.mv).to_string();
        Ok(Some(within_count(kind, query, Some(text), reason, Evidence::default())))
    }

    /// The engine gave only a total, so we ask for each child's total to find the wrong one.
    fn follow_total(
        &mut self,
        query: &Query,
        actual: u128,
        expected: u128,
    ) -> Result<Option<Finding>, Error> {
        if let Some(finding) = self.check_moves(query)? {
            return Ok(Some(finding));
        }
        let position = query.position();
        for mv in position.legal_moves().into_iter().filter(|_| query.depth > 1) {
            if let Some(finding) = self.descend(&query.child(mv, position.uci(mv).to_string()))? {
                return Ok(Some(finding));
            }
        }
        if let Some(finding) = self.unseen_missing_moves(query, actual, expected) {
            return Ok(Some(finding));
        }
        let seen = format!(
            "at depth {} the engine counts {actual}, and the true total is {expected}. Yet its total at \
             depth 1 is right, and each position after a move is counted right when asked for alone",
            query.depth
        );
        let (kind, reason) = self.spoiled_board(query, &seen, "the moves here and below")?;
        let evidence = Evidence::of_totals(actual, expected);
        Ok(Some(within_count(kind, query, None, reason, evidence)))
    }

    /// Explains a count that is wrong although each child is counted right when asked for alone.
    fn spoiled_board(
        &mut self,
        query: &Query,
        seen: &str,
        suspect: &str,
    ) -> Result<(Kind, String), Error> {
        let others = "A hash table or a shortcut at the last ply can do the same";
        Ok(if self.makes_moves(query.root.variant())? {
            let cause = "So the count itself spoils the board";
            (Kind::Unmake, format!("{seen}. {cause}: look at the unmake of {suspect}. {others}"))
        } else {
            let cause = "It was given FENs alone, so either a make leaves a wrong state, such as a \
                         castling right, or the count spoils the board";
            (
                Kind::MakeOrUnmake,
                format!("{seen}. {cause}: look at the unmake of {suspect}. {others}"),
            )
        })
    }

    /// Checks the moves of the query's own position. If they are wrong, decides whether to blame
    /// the generator, the FEN reader, or the make of an earlier move.
    fn check_moves(&mut self, query: &Query) -> Result<Option<Finding>, Error> {
        let path = query.at_depth(1);
        let Some(by_moves) = self.wrong_moves(&path)? else { return Ok(None) };
        let repro = path.by_fen();
        if let Some(mut evidence) = self.wrong_moves(&repro)? {
            if let Some((actual, _)) = evidence.totals {
                evidence.wrong_moves = self.deduce(&repro.root, actual);
            }
            evidence.may_be_fen_reader = !self.makes_moves(repro.root.variant())?;
            let repro = repro.at_depth(evidence.depth());
            let mut reason = evidence.reason() + evidence.caveat();
            if evidence.has_surplus()
                && !self.engine.is_pseudo_legal()
                && self.seems_pseudo_legal(&repro.root)
            {
                reason += pseudo_legal::HINT;
            }
            let finding = Finding {
                kind: evidence.kind(),
                path,
                repro,
                text: evidence.text(),
                reason,
                evidence,
            };
            return Ok(Some(self.fen_fault(&finding).unwrap_or(finding)));
        }

        // The FEN alone is answered right. Let the engine make the last move, then the last two, and so
        // on. The first move of the shortest line that goes wrong is the one that is made wrongly.
        for skipped in (0..path.moves.len()).rev() {
            let repro = path.rerooted(skipped);
            if let Some(again) = self.wrong_moves(&repro)? {
                let repro = repro.at_depth(again.depth());
                let reason = format!(
                    "{}. Given this FEN the list is right, but not after making {} from {}, so that \
                     make leaves a wrong state",
                    by_moves.reason(),
                    repro.moves[0].1,
                    sent_fen(&repro.root)
                );
                let text = by_moves.text();
                let evidence = by_moves;
                return Ok(Some(Finding {
                    kind: Kind::State,
                    path,
                    repro,
                    text,
                    reason,
                    evidence,
                }));
            }
        }
        let nonsense = "it gave different answers to the same request".into();
        Err(self.engine.blame(&path, EngineError::Nonsense(nonsense)))
    }

    /// What is wrong with the moves of a request of depth 1.
    fn wrong_moves(&mut self, query: &Query) -> Result<Option<Evidence>, Error> {
        let shallow = self.ask(query)?;
        let difference = self.compare(query, &shallow)?;
        // An engine that counts the last ply in bulk lists its moves only from depth 2 up. If its
        // count at depth 1 is wrong, we use only a list of that length, since a bad unmake can change it.
        // A failure is ignored: an illegal move may crash the engine at depth 2.
        if !shallow.has_moves()
            && let Ok(deep) = self.ask(&query.at_depth(2))
            && (difference.is_none() || deep.moves().count() as u128 == shallow.nodes())
            && let Ok(Some(Difference::List(wrong_moves))) = self.compare(&query.at_depth(2), &deep)
        {
            let has_right_total = difference.is_none();
            return Ok(Some(Evidence {
                needs_depth_2: true,
                has_right_total,
                ..Evidence::of_list(wrong_moves)
            }));
        }
        Ok(match difference {
            Some(Difference::List(wrong_moves)) => Some(Evidence::of_list(wrong_moves)),
            Some(Difference::Total { actual, expected }) => {
                Some(Evidence::of_totals(actual, expected))
            }
            _ => None,
        })
    }

    fn difference(&mut self, query: &Query) -> Result<Option<Difference>, Error> {
        let theirs = self.ask(query)?;
        self.compare(query, &theirs)
    }

    fn ask(&mut self, query: &Query) -> Result<Divide, Error> {
        let query = self.as_sent(query)?;
        self.engine.divide(&query)
    }

    /// The query as the engine gets it. An engine that does not make moves gets the final FEN.
    fn as_sent(&mut self, query: &Query) -> Result<Query, Error> {
        let keeps_moves = query.moves.is_empty() || self.makes_moves(query.root.variant())?;
        Ok(if keeps_moves { query.clone() } else { query.by_fen() })
    }

    /// Compares an answer with ours. `Difference::Count` comes back only from depth 2 up.
    fn compare(&self, query: &Query, theirs: &Divide) -> Result<Option<Difference>, Error> {
        let position = query.position();
        // The root of a divide often tests its moves, although the last ply of a count does not.
        if self.engine.is_pseudo_legal()
            && query.depth == 1
            && theirs.nodes() == position.legal_move_count() as u128
        {
            return Ok(None);
        }
        let ours = self.expected(&position, query.depth)?;
        let difference = match compare::difference(&position, theirs, &ours) {
            Ok(Some(Difference::Count(wrong))) if query.depth == 1 => {
                Err(EngineError::Nonsense(format!(
                    "at depth 1 each move counts 1, but it gave {} for {}",
                    wrong.actual, wrong.text
                )))
            }
            difference => difference,
        };
        difference.map_err(|error| self.engine.blame(query, error))
    }
}

/// A fault that shows only in a whole count.
fn within_count(
    kind: Kind,
    query: &Query,
    text: Option<String>,
    reason: String,
    evidence: Evidence,
) -> Finding {
    Finding { kind, path: query.clone(), repro: query.clone(), text, reason, evidence }
}
