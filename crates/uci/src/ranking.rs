//! The best lines of a search, from all that the engine printed.
//!
//! The last report of each rank is not enough. A search that is cut short can leave one move at two ranks.

use std::cmp::Reverse;

use bitply_core::Move;

use crate::Info;

#[derive(Default)]
pub(crate) struct Ranking {
    /// One line for each first move. The one that was reported last comes last.
    lines: Vec<Info>,
    /// The latest report of rank 1, with or without moves.
    leader: Option<Info>,
}

impl Ranking {
    pub(crate) fn take(&mut self, info: &Info) {
        if info.rank == 1 {
            self.leader = Some(info.clone());
        }
        let Some(&first) = info.moves.first() else { return };
        // An exact score of the last depth says more than a bound.
        let is_better = |old: &Info| {
            info.is_bound && !old.is_bound && old.depth >= info.depth.saturating_sub(1)
        };
        let kept = self.remove(first).filter(is_better);
        self.lines.push(kept.unwrap_or_else(|| info.clone()));
    }

    fn remove(&mut self, first: Move) -> Option<Info> {
        let place = self.lines.iter().position(|line| line.moves[0] == first)?;
        Some(self.lines.remove(place))
    }

    /// At most `count` lines: that of the engine's choice, and then the latest of the others by score.
    pub(crate) fn best(mut self, choice: Move, count: usize) -> Vec<Info> {
        let own = self
            .remove(choice)
            .or(self.leader.map(|leader| Info { moves: vec![choice], ..leader }));
        let Some(own) = own else { return Vec::new() };
        let others = self.lines.split_off(self.lines.len().saturating_sub(count - 1));
        ranked(vec![own], others)
    }
}

/// The first line, and then the rest of them and the others by score.
pub(crate) fn ranked(mut lines: Vec<Info>, others: Vec<Info>) -> Vec<Info> {
    lines.extend(others);
    lines[1..].sort_by_key(|line| Reverse(line.score.key()));
    lines.iter_mut().zip(1..).for_each(|(line, rank)| line.rank = rank);
    lines
}
