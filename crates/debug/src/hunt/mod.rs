//! Following a wrong count down to one position and one move.

mod compare;
mod confirm;
mod deduce;
mod finding;

use bitply_core::{NAMED_POSITIONS, Position, Variant};
use bitply_perft::{Counter, Progress};
use compare::{Difference, WrongCount};
pub use finding::{Evidence, Finding, Kind};

use crate::{
    Error,
    subject::{Divide, Query, Subject, Trouble, sent_fen},
};

/// The built-in positions of a variant. The Chess960 ones must be asked for.
pub fn tricky_positions(variant: Variant, chess960: bool) -> Result<Vec<Position>, Error> {
    let lines = |text: &'static str| text.lines().filter(|line| !line.starts_with('#'));
    let own = lines(include_str!("tricky_variants.txt"))
        .filter_map(|line| line.strip_prefix(variant.name()));
    // Horde and Racing Kings have none of the positions of standard chess, but for their own start.
    let is_like_chess = !matches!(variant, Variant::Horde | Variant::RacingKings);
    let usual =
        lines(include_str!("tricky.txt")).chain(NAMED_POSITIONS.iter().map(|&(name, _)| name));
    let usual = usual.filter(|&fen| is_like_chess || fen == "startpos");
    let mut positions = own
        .chain(usual)
        .map(|fen| variant.read_position(fen, chess960))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| Error::new("bad_fen", error.to_string()))?;
    positions
        .retain(|position| position.is_chess960() == chess960 && position.variant_end().is_none());
    Ok(positions)
}

pub struct Hunter<'a> {
    subject: &'a mut Subject,
    counter: &'a Counter,
    /// Found out when it first matters.
    makes_moves: Option<bool>,
}

impl<'a> Hunter<'a> {
    pub fn new(subject: &'a mut Subject, counter: &'a Counter) -> Hunter<'a> {
        Hunter { subject, counter, makes_moves: None }
    }

    /// The fault behind the program's answer to a request, unless that answer is right.
    pub fn hunt(&mut self, query: &Query) -> Result<Option<Finding>, Error> {
        let Some(mut finding) = self.descend(query)? else { return Ok(None) };
        finding.repro = self.as_sent(&finding.repro)?;
        self.confirm(&finding)?;
        Ok(Some(finding))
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
            "{}. The list is right at depth 1 and wrong at depth {}, so look at the unmake of the \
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
        if wrong.doubt.is_some() {
            return Err(self.subject.blame(query, Trouble::Unreadable(wrong.doubt)));
        }
        let seen = format!(
            "its count at depth {} is {}, not {}, yet the position after it is counted right when \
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

    /// With no list to point the way, asks for each child's total.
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
        let seen = format!(
            "its total at depth {} is {actual}, not {expected}, yet it has the right number of \
             moves, and each position after them is counted right when asked for alone",
            query.depth
        );
        let (kind, reason) = self.spoiled_board(query, &seen, "the moves here and below")?;
        let evidence = Evidence::of_totals(actual, expected);
        Ok(Some(within_count(kind, query, None, reason, evidence)))
    }

    /// Explains a count whose parts are right alone.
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

    /// Whether the position's own moves are wrong, and if so whether that is the generator's fault
    /// or that of a make before it.
    fn check_moves(&mut self, query: &Query) -> Result<Option<Finding>, Error> {
        let path = query.at_depth(1);
        let Some(by_moves) = self.wrong_moves(&path)? else { return Ok(None) };
        let repro = path.by_fen();
        if let Some(mut evidence) = self.wrong_moves(&repro)? {
            if let Some((actual, _)) = evidence.totals {
                evidence.wrong_moves = self.deduce(&repro.root, actual);
            }
            let repro = repro.at_depth(evidence.depth());
            let kind = evidence.kind();
            let reason = evidence.reason();
            return Ok(Some(Finding {
                kind,
                path,
                repro,
                text: evidence.text(),
                reason,
                evidence,
            }));
        }

        // The move at fault is the last one that the program must make itself to go wrong.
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
        Err(self.subject.blame(&path, Trouble::Nonsense(nonsense)))
    }

    /// What is wrong with the moves of a request of depth 1.
    fn wrong_moves(&mut self, query: &Query) -> Result<Option<Evidence>, Error> {
        let shallow = self.ask(query)?;
        let difference = self.compare(query, &shallow)?;
        // A program that counts the last ply in bulk lists its moves only from depth 2 up. An illegal
        // move may crash it there, and a bad unmake may change the list's length.
        if !shallow.has_moves()
            && let Ok(deep) = self.ask(&query.at_depth(2))
            && deep.moves().count() as u128 == shallow.nodes()
            && let Ok(Some(Difference::List(wrong_moves))) = self.compare(&query.at_depth(2), &deep)
        {
            return Ok(Some(Evidence { needs_depth_2: true, ..Evidence::of_list(wrong_moves) }));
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
        self.subject.divide(&query)
    }

    fn as_sent(&mut self, query: &Query) -> Result<Query, Error> {
        let keeps_moves = query.moves.is_empty() || self.makes_moves(query.root.variant())?;
        Ok(if keeps_moves { query.clone() } else { query.by_fen() })
    }

    /// A wrong count of a move comes back only from depth 2 up, where there is a child to follow.
    fn compare(&self, query: &Query, theirs: &Divide) -> Result<Option<Difference>, Error> {
        let position = query.position();
        let ours = self.counter.divide(&position, query.depth, &Progress::new())?;
        let difference = match compare::difference(&position, theirs, &ours) {
            Ok(Some(Difference::Count(wrong))) if query.depth == 1 => {
                Err(Trouble::Nonsense(format!(
                    "at depth 1 each move counts 1, but it gave {} for {}",
                    wrong.actual, wrong.text
                )))
            }
            difference => difference,
        };
        difference.map_err(|trouble| self.subject.blame(query, trouble))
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
