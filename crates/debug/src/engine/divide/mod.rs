//! What a program printed for one request: a count for each move, a total, or both.

mod layout;
mod line;
mod notation;

use std::collections::HashSet;

pub use layout::Layout;
use line::{Line, Total, all_numbers, labelled_counts};
pub use line::{MoveLine, is_complaint};

/// The most characters of a line that are read. A longer line is no count.
const LINE_LENGTH: usize = 200;

/// Each part of the answer keeps its line, so that a message can quote it.
pub struct Divide {
    depth: u32,
    layout: Layout,
    /// Every line that is not blank.
    lines: Vec<String>,
    moves: Vec<(MoveLine, String)>,
    /// The moves that have a line with no unknown word.
    plain_moves: HashSet<String>,
    totals: Vec<(Total, String)>,
    ends_with_total: bool,
    /// The lines that have a number but could not be read.
    unknown: Vec<String>,
    /// The last unexpected line that was neither a count nor a statistic. It may be an error message.
    chatter: Option<String>,
}

impl Divide {
    pub fn new(depth: u32) -> Divide {
        Divide::with_layout(depth, Layout::default())
    }

    pub(super) fn with_layout(depth: u32, layout: Layout) -> Divide {
        Divide {
            depth,
            layout,
            lines: Vec::new(),
            moves: Vec::new(),
            plain_moves: HashSet::new(),
            totals: Vec::new(),
            ends_with_total: false,
            unknown: Vec::new(),
            chatter: None,
        }
    }

    /// Learns the layout from this count of the start position, and reads the count again with it.
    pub fn with_learned_layout(self, true_nodes: u128) -> Divide {
        let mut again = Divide::with_layout(self.depth, Layout::learn(&self, true_nodes));
        self.lines.iter().for_each(|line| again.take_in(line));
        again
    }

    pub(super) fn into_layout(self) -> Layout {
        self.layout
    }

    pub fn take_in(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let text = format!("{text:.LINE_LENGTH$}");
        let is_expected = self.layout.is_no_move(&text);
        let line = match (Line::read(&text, self.depth), self.layout.total(&text, self.depth)) {
            (Line::Move(line), _) if !is_expected => Line::Move(line),
            (_, Some(nodes)) => Line::Total(Total { nodes, is_loose: true }),
            (Line::Total(total), None) if !self.layout.has_total() => Line::Total(total),
            _ if is_expected => Line::Statistic,
            (Line::Total(_), None) => Line::Statistic,
            (line, None) => line,
        };
        match line {
            Line::Move(line) => {
                self.plain_moves.extend((!line.is_in_sentence).then(|| line.text.clone()));
                self.moves.push((line, text.clone()));
                self.ends_with_total = false;
            }
            Line::Total(total) => {
                self.totals.push((total, text.clone()));
                self.ends_with_total = true;
            }
            Line::Unknown => {
                self.unknown.push(text.clone());
                self.chatter = Some(text.clone());
            }
            Line::Chatter => self.chatter = Some(text.clone()),
            Line::Statistic => {}
        }
        self.lines.push(text);
    }

    /// As [`Divide::take_in`], but drops a console's prompts from the first line, as in `> > 400`.
    pub fn take_in_after_prompt(&mut self, text: &str) {
        let text = &format!("{text:.LINE_LENGTH$}");
        let read = |text| Line::read(text, self.depth);
        let mut tails = text.match_indices(['>', '$', ':']).map(|(index, sign)| {
            let tail = text[index + 1..].trim_start();
            (tail, sign == ":")
        });
        // A lone number after a colon may be a time, as in `Time: 3`.
        let count = tails.find(|&(tail, is_after_colon)| match read(tail) {
            Line::Move(_) => true,
            Line::Total(_) => !is_after_colon,
            _ => false,
        });
        let is_plain_move = matches!(read(text), Line::Move(line) if !line.is_in_sentence);
        let is_start = self.moves.is_empty() && !is_plain_move;
        self.take_in(count.filter(|_| is_start).map_or(text, |(tail, _)| tail));
    }

    /// The moves in the program's order, each with its line.
    pub fn moves(&self) -> impl Iterator<Item = &(MoveLine, String)> {
        let writes_san = self.writes_san();
        // A sentence about a move that also has a plain line is only a log message.
        let is_log = |line: &MoveLine| line.is_in_sentence && self.plain_moves.contains(&line.text);
        self.moves.iter().filter(move |(line, _)| (writes_san || !line.is_san) && !is_log(line))
    }

    /// Whether most moves are in SAN. Among UCI moves, `d3 8902` more likely means depth 3.
    fn writes_san(&self) -> bool {
        let san_lines = self.moves.iter().filter(|(line, _)| line.is_san).count();
        2 * san_lines >= self.moves.len()
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn has_total(&self, may_be_loose: bool) -> bool {
        self.totals.iter().any(|(total, _)| may_be_loose || !total.is_loose)
    }

    pub fn has_counts(&self) -> bool {
        self.has_moves() || self.has_total(true)
    }

    /// Whether the answer has one total, and no move after it.
    pub fn ends_with_total(&self) -> bool {
        self.ends_with_total && self.totals.len() == 1
    }

    /// Whether the last line is a total: a known form of one, or a line with the true count.
    pub(super) fn last_line_has_total(&self, true_nodes: u128) -> bool {
        let is_last = |text: &String| Some(text) == self.lines.last();
        let is_move = self.moves.last().is_some_and(|(_, text)| is_last(text));
        let counts = self.last_line().map(|line| labelled_counts(line, self.depth));
        self.totals.last().is_some_and(|(total, text)| is_last(text) && !total.is_loose)
            || !is_move && counts.unwrap_or_default().iter().any(|&(_, nodes)| nodes == true_nodes)
    }

    pub fn sum(&self) -> u128 {
        self.moves().fold(0, |sum, (line, _)| sum.saturating_add(line.nodes))
    }

    /// The total that was printed, with its line.
    pub fn total(&self) -> Option<(u128, &str)> {
        let sum = self.sum();
        let confirmed =
            self.totals.iter().find(|(total, _)| total.nodes == sum && self.has_moves());
        // A loose total may be a mere progress report, so a fully read list outranks it.
        let may_be_loose = !self.has_moves() || self.unknown_lines().next().is_some();
        let (_, first) = confirmed
            .or_else(|| self.totals.iter().find(|(total, _)| !total.is_loose))
            .or_else(|| self.totals.first().filter(|_| may_be_loose))?;
        // Some programs print a total for each depth up to the one that was asked.
        let wording = |text: &str| text.replace(|symbol: char| !symbol.is_alphabetic(), "");
        let repeats = confirmed.is_none() && !wording(first).is_empty();
        let (total, quote) = self.totals.iter().rfind(|(_, quote)| {
            if repeats { wording(quote) == wording(first) } else { quote == first }
        })?;
        Some((total.nodes, quote))
    }

    /// The total that was printed, or else the sum of the moves.
    pub fn nodes(&self) -> u128 {
        self.total().map_or_else(|| self.sum(), |(nodes, _)| nodes)
    }

    /// The lines that were not read, and may have been a move's count.
    fn unknown_lines(&self) -> impl Iterator<Item = &str> {
        let writes_san = self.writes_san();
        let stray_san = self.moves.iter().filter(move |(line, _)| line.is_san && !writes_san);
        self.unknown.iter().chain(stray_san.map(|(_, text)| text)).map(String::as_str)
    }

    /// A line that was not read and may explain why [`Divide::nodes`] is wrong. A line with a number
    /// explains it only if `is_missing_count` says that the answer lacks that number.
    pub fn unread(&self, is_missing_count: impl Fn(u128) -> bool) -> Option<&str> {
        let chatter = self.chatter().filter(|_| !self.has_moves());
        match self.total() {
            None => self
                .unknown_lines()
                .find(|line| all_numbers(line).any(&is_missing_count))
                .or(chatter),
            Some((0, _)) => chatter.filter(|line| is_complaint(line)),
            Some(_) => None,
        }
    }

    pub(super) fn chatter(&self) -> Option<&str> {
        self.chatter.as_deref()
    }

    pub(super) fn last_line(&self) -> Option<&str> {
        self.lines.last().map(String::as_str)
    }
}

#[test]
fn the_total_is_chosen_among_several() {
    for (answer, nodes) in [
        ("Nodes: 20\nNodes: 400\nTime: 3", 400),
        ("400\n3", 400),
        ("info depth 1 nodes 20\ninfo depth 2 nodes 400", 400),
        ("a2a3 20\ninfo nodes 7\na2a4 20", 40),
        ("a2a3 20\nd2 400\na2a4 20", 40),
        ("a2a3 20\nSf3 20\ninfo depth 2 nodes 40", 40),
        ("White(1): White(1): a3 20\nNf3 20", 40),
        ("> > 400", 400),
        ("engine: Time: 3\nNodes: 400", 400),
    ] {
        let mut divide = Divide::new(2);
        answer.lines().for_each(|line| divide.take_in_after_prompt(line));
        assert_eq!(divide.nodes(), nodes, "{answer}");
    }
}

#[test]
fn the_start_position_shows_which_line_is_the_total() {
    for (start, answer, nodes) in [
        ("n = 400", "n = 8,902", 8902),
        ("build 390\n400 found, 1 hit", "build 390\n8902 found, 7 hit", 8902),
        ("n = 399", "n = 15", 15),
        ("Total at d2: 400", "Total at d3: 8902", 8902),
        ("Count: 20\nSum = 400", "Count: 5\nSum = 15", 15),
        ("depth 1 n 20\ndepth 2 n 400", "depth 1 n 5\ndepth 2 n 15", 15),
        ("a2a3 200\na2a4 100\nb2b3 100\nSum = 400\nHits 1", "a1a2 7\nSum = 7\nHits 1", 7),
    ] {
        let mut learned = Divide::new(2);
        start.lines().for_each(|line| learned.take_in(line));
        let mut divide = Divide::with_layout(2, learned.with_learned_layout(400).into_layout());
        answer.lines().for_each(|line| divide.take_in(line));
        assert_eq!(divide.total().map(|(nodes, _)| nodes), Some(nodes), "{answer}");
        assert_eq!(divide.unknown_lines().next(), None, "{answer}");
    }
}
