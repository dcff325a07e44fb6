//! What a program printed for one request: a count for each move, a total, or both.

mod line;

pub use line::MoveLine;
use line::{Line, Total};

/// The most characters of a line that a message quotes.
const QUOTE_LENGTH: usize = 120;

/// Each part keeps its line, for a message to quote.
pub struct Divide {
    depth: u32,
    moves: Vec<(MoveLine, String)>,
    totals: Vec<(Total, String)>,
    ends_with_total: bool,
    doubtful: Vec<String>,
    /// The last line that was neither a count nor a statistic. It may be an error message.
    chatter: Option<String>,
}

impl Divide {
    pub fn new(depth: u32) -> Divide {
        Divide {
            depth,
            moves: Vec::new(),
            totals: Vec::new(),
            ends_with_total: false,
            doubtful: Vec::new(),
            chatter: None,
        }
    }

    pub fn take_in(&mut self, text: &str) {
        let quote = format!("{text:.QUOTE_LENGTH$}");
        match Line::read(text, self.depth) {
            Line::Move(line) => {
                self.moves.push((line, quote));
                self.ends_with_total = false;
            }
            Line::Total(total) => {
                self.totals.push((total, quote));
                self.ends_with_total = true;
            }
            Line::Doubtful => {
                self.doubtful.push(quote.clone());
                self.chatter = Some(quote);
            }
            Line::Chatter => self.chatter = Some(quote),
            Line::Statistic => {}
        }
    }

    /// As [`Divide::take_in`], for a console, whose prompts stand before the start of its answer.
    pub fn take_in_after_prompt(&mut self, text: &str) {
        let read = |text| Line::read(text, self.depth);
        let mut tails = text.match_indices(['>', '$', ':']).map(|(index, sign)| {
            let tail = text[index + 1..].trim_start();
            (tail, sign == ":")
        });
        // After a colon, a number alone is as likely a time.
        let count = tails.find(|&(tail, is_after_colon)| match read(tail) {
            Line::Move(_) => true,
            Line::Total(_) => !is_after_colon,
            _ => false,
        });
        let is_start = self.moves.is_empty() && !matches!(read(text), Line::Move(_));
        self.take_in(count.filter(|_| is_start).map_or(text, |(tail, _)| tail));
    }

    /// The moves in the program's order, each with its line.
    pub fn moves(&self) -> impl Iterator<Item = &(MoveLine, String)> {
        let writes_san = self.writes_san();
        self.moves.iter().filter(move |(line, _)| writes_san || !line.is_san)
    }

    /// Among moves in UCI, a line such as `d3 8902` is more likely something else than a move.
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

    pub fn sum(&self) -> u128 {
        self.moves().fold(0, |sum, (line, _)| sum.saturating_add(line.nodes))
    }

    /// The total that was printed, with its line.
    pub fn total(&self) -> Option<(u128, &str)> {
        let sum = self.sum();
        let confirmed =
            self.totals.iter().find(|(total, _)| total.nodes == sum && self.has_moves());
        // A loose total beside a list that is all there may only be a report of progress.
        let may_be_loose = !self.has_moves() || self.doubtful().is_some();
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

    /// A line that was not read, and may have been a move's count.
    pub fn doubtful(&self) -> Option<&str> {
        let stray_san = self.moves.iter().find(|(line, _)| line.is_san && !self.writes_san());
        self.doubtful.last().or(stray_san.map(|(_, quote)| quote)).map(String::as_str)
    }

    /// The line because of which [`Divide::nodes`] may not be what the program counted.
    pub fn unread(&self) -> Option<&str> {
        const COMPLAINTS: [&str; 6] = ["error", "invalid", "illegal", "unknown", "bad", "fail"];
        let is_complaint =
            |text: &&str| COMPLAINTS.iter().any(|word| text.to_ascii_lowercase().contains(word));
        let chatter = self.chatter().filter(|_| !self.has_moves());
        match self.total() {
            None => self.doubtful().or(chatter),
            Some((0, _)) => chatter.filter(is_complaint),
            Some(_) => None,
        }
    }

    pub fn chatter(&self) -> Option<&str> {
        self.chatter.as_deref()
    }

    /// Forgets the lines with numbers that the program also prints unasked, such as its banner.
    pub fn pass_over(&mut self, banner: &[String]) {
        self.doubtful.retain(|quote| !banner.iter().any(|line| line.starts_with(quote)));
        self.chatter.take_if(|quote| banner.iter().any(|line| line.starts_with(&*quote)));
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
