//! Inferring which moves are wrong, for an engine that prints only totals.

use std::{cmp::Ordering, iter};

use bitply_core::{Move, Position, Square};
use bitply_perft::Progress;

use super::{Evidence, FaultFinder, Finding, Kind, finding::WrongMove};
use crate::{Error, engine::Query};

/// The most sets of missing moves that are tried.
const MAX_SETS: u128 = 5_000_000;
/// The largest count that is asked for to tell such sets apart. A slow engine takes seconds.
const MAX_NODES: u128 = 300_000;
/// A set must explain the shortfall at both these depths, since one match could be chance.
const PROVING_DEPTHS: [u32; 2] = [2, 3];
const MAX_DEPTH: u32 = 5;
/// The most missing moves that are looked for when no total tells their number.
const MOST_UNSEEN: u128 = 4;

impl FaultFinder<'_> {
    /// The wrong moves of a position in which the engine counts `actual` moves. Empty if the totals
    /// do not show them.
    pub(super) fn deduce(&mut self, position: &Position, actual: u128) -> Vec<WrongMove> {
        if self.engine.is_pseudo_legal() {
            return Vec::new();
        }
        // We already know that the count is wrong. If the engine fails now, we report that without a move.
        if let Ok(Some(moves)) = self.special_moves(position, actual) {
            return moves;
        }
        let missing = self.missing_moves(position, actual).ok().flatten().unwrap_or_default();
        missing.into_iter().map(|mv| WrongMove::missing(position, mv)).collect()
    }

    /// Finds moves that a generator lacks, in an engine whose total at depth 1 comes from a separate
    /// counter and is right. `actual` and `expected` are the totals of the query.
    pub(super) fn unseen_missing_moves(
        &mut self,
        query: &Query,
        actual: u128,
        expected: u128,
    ) -> Option<Finding> {
        let position = query.position();
        let legal = position.legal_move_count() as u128;
        let may_lack_moves = actual < expected && !self.engine.is_pseudo_legal();
        let mut sizes = (1..=MOST_UNSEEN.min(legal))
            .filter(|&size| may_lack_moves && (size < legal || actual == 0));
        let missing = sizes.find_map(|size| self.missing_moves(&position, legal - size).ok()?)?;
        let wrong_moves: Vec<_> =
            missing.into_iter().map(|mv| WrongMove::missing(&position, mv)).collect();
        let reason = format!(
            "{}. The move is inferred from totals: at depth {} the engine counts {actual}, and the true total \
             is {expected}. Its total at depth 1 is right, so that may come from a separate counter",
            wrong_moves.first()?.reason,
            query.depth
        );
        let evidence = Evidence { wrong_moves, ..Evidence::of_totals(actual, expected) };
        let (path, repro) = (query.clone(), query.by_fen());
        Some(Finding {
            kind: Kind::MissingMove,
            path,
            repro,
            text: evidence.text(),
            reason,
            evidence,
        })
    }

    fn total(&mut self, position: &Position, depth: u32) -> Result<u128, Error> {
        Ok(self.engine.divide(&Query::new(position.clone(), depth))?.nodes())
    }

    /// Removes the en passant square from the FEN, and then each castling right. If the engine's
    /// total falls by one, the engine had one move that needs that square or right.
    fn special_moves(
        &mut self,
        position: &Position,
        actual: u128,
    ) -> Result<Option<Vec<WrongMove>>, Error> {
        let mut wrong_moves = Vec::new();
        let mut rest = position.clone();
        let mut rest_total = actual;
        let rights = position.castling_rooks() & position.by_color(position.turn());
        for rook in iter::once(None).chain(rights.into_iter().map(Some)) {
            let mut setup = rest.to_setup();
            let candidates: Vec<_> = match rook {
                None => {
                    setup.set_skipped_square(None);
                    let moves = position.pseudo_legal_moves(position.turn()).into_iter();
                    moves
                        .filter(|mv| mv.is_en_passant())
                        .map(|mv| position.uci(mv).to_string())
                        .collect()
                }
                Some(rook) => {
                    setup.set_castling_rooks(rest.castling_rooks() - rook);
                    vec![castling_text(position, rook)]
                }
            };
            let Ok(without) = setup.to_position() else { return Ok(None) };
            let total = self.total(&without, 1)?;
            let Some(made) = rest_total.checked_sub(total) else { return Ok(None) };
            let Some(moves) = explain(position, &candidates, made) else { return Ok(None) };
            wrong_moves.extend(moves);
            rest = without;
            rest_total = total;
        }
        Ok((rest_total == rest.legal_move_count() as u128).then_some(wrong_moves))
    }

    /// Finds missing moves from deeper totals. We ask the engine for the total of each legal child,
    /// and add them up. Its total for the position itself is smaller by the subtrees of the missing
    /// moves. So we look for the set of moves whose subtrees have that sum.
    fn missing_moves(
        &mut self,
        position: &Position,
        actual: u128,
    ) -> Result<Option<Vec<Move>>, Error> {
        let moves = position.legal_moves();
        let Some(size) = (moves.len() as u128).checked_sub(actual) else { return Ok(None) };
        if actual == 0 {
            return Ok(Some(moves.to_vec()));
        }
        let set_count = (0..size.min(actual)).try_fold(1, |sets: u128, taken| {
            Some(sets * (moves.len() as u128 - taken) / (taken + 1))
                .filter(|&sets| sets <= MAX_SETS)
        });
        if set_count.is_none() {
            return Ok(None);
        }

        let mut equations = Vec::new();
        for depth in PROVING_DEPTHS[0]..=MAX_DEPTH {
            let is_needed = PROVING_DEPTHS.contains(&depth);
            if !is_needed && self.counter.count(position, depth, &Progress::new())? > MAX_NODES {
                break;
            }
            let counts = moves.iter().map(|&mv| self.total(&position.after(mv), depth - 1));
            let counts = counts.collect::<Result<Vec<_>, _>>()?;
            let sum = counts.iter().fold(0, |sum: u128, &count| sum.saturating_add(count));
            let Some(shortfall) = sum.checked_sub(self.total(position, depth)?) else { break };
            equations.push(Equation { counts, shortfall });

            let mut sets = Vec::new();
            solve(&equations, size as usize, &mut Vec::new(), &mut sets);
            match sets.as_slice() {
                [] => break,
                [set] if equations.len() >= PROVING_DEPTHS.len() => {
                    return Ok(Some(set.iter().map(|&index| moves[index]).collect()));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Castling with this rook, as the program is sent moves.
fn castling_text(position: &Position, rook: Square) -> String {
    let king = position.king(position.turn());
    let file = if rook > king { 'g' } else { 'c' };
    if position.is_chess960() {
        format!("{king}{rook}")
    } else {
        format!("{king}{file}{}", king.rank())
    }
}

/// The engine makes `made` of the candidate moves. Returns the wrong ones, if only one choice fits.
fn explain(position: &Position, candidates: &[String], made: u128) -> Option<Vec<WrongMove>> {
    let legal: Vec<_> =
        candidates.iter().filter_map(|text| position.parse_move(text).ok()).collect();
    let illegal = candidates.iter().filter(|text| position.parse_move(text).is_err());
    let made = usize::try_from(made).ok()?;
    match made.cmp(&legal.len()) {
        Ordering::Equal => Some(Vec::new()),
        Ordering::Less if made == 0 => {
            Some(legal.into_iter().map(|mv| WrongMove::missing(position, mv)).collect())
        }
        Ordering::Greater if legal.len() == candidates.len() && made == 2 * legal.len() => {
            Some(legal.into_iter().map(|mv| WrongMove::duplicate(position, mv)).collect())
        }
        Ordering::Greater if made == candidates.len() => {
            Some(illegal.map(|text| WrongMove::illegal(position, text.clone())).collect())
        }
        _ => None,
    }
}

/// The counts of the missing moves add up to the shortfall.
struct Equation {
    counts: Vec<u128>,
    shortfall: u128,
}

/// Finds sets of `size` indices that extend `chosen` and fit every equation. Stops at the second
/// set, which shows that the answer is ambiguous.
fn solve(equations: &[Equation], size: usize, chosen: &mut Vec<usize>, sets: &mut Vec<Vec<usize>>) {
    let sum =
        |equation: &Equation| chosen.iter().map(|&index| equation.counts[index]).sum::<u128>();
    if sets.len() > 1 || equations.iter().any(|equation| sum(equation) > equation.shortfall) {
        return;
    }
    if chosen.len() == size {
        if equations.iter().all(|equation| sum(equation) == equation.shortfall) {
            sets.push(chosen.clone());
        }
        return;
    }
    let first = chosen.last().map_or(0, |last| last + 1);
    for index in first..=equations[0].counts.len() - (size - chosen.len()) {
        chosen.push(index);
        solve(equations, size, chosen, sets);
        chosen.pop();
    }
}
