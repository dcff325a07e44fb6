//! What a count of the start position shows about a program's other lines.
//!
//! We know that this count is 400 at depth 2. So if the program prints `Sum = 400` there, then
//! `Sum = N` is its total in every position. Its other lines there are not counts, in any position.

use std::collections::HashSet;

use super::{
    Divide,
    line::{labelled_counts, wording},
};

/// With fewer move lines than this, the start position's answer is no list of moves.
const FEWEST_MOVES: usize = 3;

#[derive(Clone, Default)]
pub struct Layout {
    /// The label of the total, if the line reader does not know it.
    total_label: Option<String>,
    /// The wordings of lines that are not a move's count.
    not_moves: HashSet<String>,
}

impl Layout {
    /// `answer` is the program's count of the start position, and `true_nodes` is ours.
    pub(super) fn learn(answer: &Divide, true_nodes: u128) -> Layout {
        let is_list = answer.moves().count() >= FEWEST_MOVES;
        let moves: HashSet<_> =
            answer.moves().filter(|_| is_list).map(|(_, line)| wording(line)).collect();
        let others = || answer.lines.iter().filter(|line| !moves.contains(&wording(line)));

        let wanted = if is_list { answer.sum() } else { true_nodes };
        let known = answer.total().map(|(nodes, _)| nodes);
        let counts = others().rev().flat_map(|line| labelled_counts(line, answer.depth));
        let nearest = counts.min_by_key(|&(_, nodes)| nodes.abs_diff(wanted));
        let total = nearest.filter(|&(_, nodes)| match known {
            Some(known) => known != wanted && nodes == wanted,
            None if is_list => nodes == wanted,
            // A bug may spoil even this count, but hardly by a factor of two.
            None => (wanted / 2..=wanted * 2).contains(&nodes),
        });
        // A wording without letters, such as `# #`, is also that of a plain move line.
        let not_moves = others().map(|line| wording(line));
        Layout {
            total_label: total.map(|(label, _)| label),
            not_moves: not_moves.filter(|wording| wording.contains(char::is_alphabetic)).collect(),
        }
    }

    pub(super) fn has_total(&self) -> bool {
        self.total_label.is_some()
    }

    /// The total in this line, if it has the learned label.
    pub(super) fn total(&self, line: &str, depth: u32) -> Option<u128> {
        let wanted = self.total_label.as_ref()?;
        labelled_counts(line, depth)
            .into_iter()
            .find(|(label, _)| label == wanted)
            .map(|(_, nodes)| nodes)
    }

    pub(super) fn is_no_move(&self, line: &str) -> bool {
        !self.not_moves.is_empty() && self.not_moves.contains(&wording(line))
    }
}
