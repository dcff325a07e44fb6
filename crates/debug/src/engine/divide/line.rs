//! What one line of a program's output says.

use super::notation::{as_uci, is_san, square_pair};

const COUNT_WORDS: [&str; 9] =
    ["nodes", "node", "searched", "total", "leaves", "leaf", "count", "positions", "result"];
const DEPTH_WORDS: [&str; 3] = ["depth", "perft", "ply"];
const TIME_UNITS: [&str; 7] = ["ms", "us", "s", "sec", "secs", "seconds", "milliseconds"];
const TIMING_WORDS: [&str; 5] = ["time", "elapsed", "took", "nps", "speed"];
/// A move after one of these words belongs to a search or to an echoed command.
const SEARCH_WORDS: [&str; 5] = ["pv", "currmove", "bestmove", "ponder", "moves"];
const STATISTICS: [&str; 10] = [
    "info",
    "time",
    "elapsed",
    "took",
    "nps",
    "speed",
    "nodes/second",
    "nodes/s",
    "moves",
    "depth",
];

#[derive(Debug, PartialEq)]
pub enum Line {
    Move(MoveLine),
    Total(Total),
    /// A line with a number, in no known form. It may be a move's count.
    Unknown,
    /// A time, a speed or a blank.
    Statistic,
    Chatter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveLine {
    /// In UCI if it names both squares, and otherwise as it was spelled.
    pub text: String,
    pub is_san: bool,
    pub nodes: u128,
    /// Whether other numbers follow. If so, `nodes` may be the wrong one of them.
    pub has_more_numbers: bool,
    /// Whether unknown words stand around the move, as in `e2e4 leads to 20 leaves`.
    pub is_in_sentence: bool,
}

#[derive(Debug, PartialEq)]
pub struct Total {
    pub nodes: u128,
    /// Whether the number was picked from among others, as in `info depth 3 nodes 8902 time 1`.
    pub is_loose: bool,
}

impl Line {
    /// Reads a line of the answer to a count of this depth.
    pub fn read(line: &str, depth: u32) -> Line {
        let text = line.strip_prefix("info string").unwrap_or(line);
        if let Some(move_line) = move_line(text) {
            return Line::Move(move_line);
        }
        if let Some(nodes) = plain_total(&split(text, &[' ', '\t', ':', '|'])) {
            return Line::Total(Total { nodes, is_loose: false });
        }

        let text = text.to_ascii_lowercase().replace("perft:", "nodes ");
        let words = words(&text);
        let has_move = words.iter().any(|word| as_uci(word).is_some());
        if !has_move && let Some(nodes) = loose_total(&words, depth) {
            return Line::Total(Total { nodes, is_loose: true });
        }
        let is_statistic = |word: &&str| STATISTICS.contains(word) || TIME_UNITS.contains(word);
        if words.first().is_none_or(is_statistic) || !has_move && words.iter().any(is_statistic) {
            Line::Statistic
        } else if words.iter().any(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
            Line::Unknown
        } else {
            Line::Chatter
        }
    }
}

fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    text.split(separators).filter(|word| !word.is_empty()).collect()
}

/// The words of a line, without the punctuation around them.
fn words(text: &str) -> Vec<&str> {
    let words = split(text, &[' ', '\t', ':', '|', '=', '(', ')', '[', ']', ';', '"', '{', '}']);
    words.iter().map(|word| word.trim_end_matches([',', '.'])).collect()
}

/// A move and, later in the line, its count: `e2e4: 20`, `Nf3 - 20` or `3. e2e4 has 20 leaves`.
fn move_line(text: &str) -> Option<MoveLine> {
    // A promotion stays one word, as in `e8=Q` and `e7e8(q)`.
    let text = ["Q", "R", "B", "N", "K", "q", "r", "b", "n", "k"].iter().fold(
        text.to_owned(),
        |text, letter| {
            text.replace(&format!("({letter})"), letter)
                .replace(&format!("8={letter}"), &format!("8{letter}"))
                .replace(&format!("1={letter}"), &format!("1{letter}"))
        },
    );
    let mut words = words(&text);
    words.retain(|word| {
        word.contains(char::is_alphanumeric) && !is_one_of(word, &["e.p", "ep", "to"])
    });
    let is_filler =
        |word: &&str| is_one_of(word, &["move", "nodes", "count"]) || number(word).is_some();

    let (index, (text, is_san, length)) = (0..words.len()).find_map(|index| {
        // SAN looks like any square, so it is a move only at the start or after the word "move".
        let may_be_san = index < 4 && words[..index].iter().all(is_filler)
            || index > 0 && is_one_of(words[index - 1], &["move"]);
        Some((index, spelled_move(&words[index..], may_be_san)?))
    })?;
    if words[..index].iter().any(|word| is_one_of(word, &SEARCH_WORDS)) {
        return None;
    }
    let after = &words[index + length..];
    let mut counts = (0..after.len()).filter_map(|index| Some((index, count_at(after, index)?)));
    let (count_index, nodes) = counts.next()?;
    Some(MoveLine {
        text,
        is_san,
        nodes,
        has_more_numbers: counts.next().is_some(),
        is_in_sentence: !words[..index].iter().chain(&after[..count_index]).all(is_filler),
    })
}

/// The move that the words start with, whether it is SAN, and how many words it takes.
fn spelled_move(words: &[&str], may_be_san: bool) -> Option<(String, bool, usize)> {
    if let Some(uci) = words.get(1).and_then(|second| square_pair(words[0], second)) {
        return Some((uci, false, 2));
    }
    let spelled = words[0].trim_end_matches(['-', '>', '+', '#']);
    let spelled = spelled.trim_end_matches("e.p").trim_end_matches("ep");
    match as_uci(spelled) {
        Some(uci) => Some((uci, false, 1)),
        None if ["O-O", "O-O-O", "0-0", "0-0-0"].contains(&spelled) => {
            Some((spelled.into(), false, 1))
        }
        None => (may_be_san && is_san(spelled)).then(|| (spelled.into(), true, 1)),
    }
}

/// The number at this index, unless its neighbours show that it is a depth, a time or a speed.
fn count_at(words: &[&str], index: usize) -> Option<u128> {
    let before = index.checked_sub(1).map_or("", |index| words[index]);
    let after = words.get(index + 1).copied().unwrap_or_default();
    // In `nodes 20 nps 5000`, the word nps belongs to the next number.
    let is_unit = is_one_of(after, &TIME_UNITS)
        || is_one_of(after, &["nps"])
            && words.get(index + 2).is_none_or(|next| number(next).is_none());
    let is_other =
        is_one_of(before, &["depth", "ply"]) || is_one_of(before, &TIMING_WORDS) || is_unit;
    number(words[index]).filter(|_| !is_other)
}

fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// A line with `#` for each word that holds a digit. `Sum = 15` and `Sum = 400` are both `sum #`.
pub fn wording(text: &str) -> String {
    masked(&words(text))
}

fn masked(words: &[&str]) -> String {
    let has_digit = |word: &str| word.contains(|symbol: char| symbol.is_ascii_digit());
    let words = words.iter().map(|&word| if has_digit(word) { "#" } else { word });
    words.collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// The numbers of a line that may be node counts, each with a label that tells it from the others.
/// The label is the wording before the number, or the next word if the number comes first.
pub fn labelled_counts(text: &str, depth: u32) -> Vec<(String, u128)> {
    /// No total stands further into a line than this.
    const MOST_WORDS: usize = 40;
    let mut words = words(text);
    words.truncate(MOST_WORDS);
    let names_other_depth = |pair: &[&str]| {
        is_one_of(pair[0], &["depth", "ply"])
            && number(pair[1]).is_some_and(|named| named != depth.into())
    };
    if words.windows(2).any(names_other_depth) {
        return Vec::new();
    }
    let label = |index: usize| {
        masked(if index == 0 { &words[..words.len().min(2)] } else { &words[..index] })
    };
    (0..words.len()).filter_map(|index| Some((label(index), count_at(&words, index)?))).collect()
}

/// Every number in a line, whatever groups its digits. `1.200` gives 1200.
pub fn all_numbers(text: &str) -> impl Iterator<Item = u128> {
    words(text).into_iter().filter_map(|word| number(&word.replace('.', "")))
}

pub fn is_complaint(text: &str) -> bool {
    const COMPLAINTS: [&str; 7] =
        ["error", "invalid", "illegal", "unknown", "unrecogni", "bad", "fail"];
    let text = text.to_ascii_lowercase();
    COMPLAINTS.iter().any(|word| text.contains(word))
}

/// A number alone, or one after words such as `Nodes searched` or `Total`.
fn plain_total(words: &[&str]) -> Option<u128> {
    let is_label = |word: &&&str| {
        let word = word.to_ascii_lowercase();
        ["=", "-"].contains(&word.as_str()) || COUNT_WORDS.contains(&word.as_str())
    };
    let labels = words.iter().take_while(is_label).count();
    number(words.get(labels)?).filter(|_| labels > 0 || words.len() == 1)
}

/// The count in a line such as `perft(3) = 8902` or `8902 nodes in 2 ms`, unless the line names
/// another depth.
fn loose_total(words: &[&str], depth: u32) -> Option<u128> {
    let is_filler = |word: &&str| ["info", "for", "at", "is", "-", "->", ""].contains(word);
    let mut words: Vec<_> = words.iter().copied().filter(|word| !is_filler(word)).collect();
    let names_depth = |pair: &[&str]| DEPTH_WORDS.contains(&pair[0]) && number(pair[1]).is_some();
    if let Some(index) = words.windows(2).position(names_depth) {
        if number(words.remove(index + 1)) != Some(depth.into()) {
            return None;
        }
        // What follows a depth is its count, as if a label stood there.
        words[index] = "nodes";
    }
    let is_label = |index: usize| words.get(index).is_some_and(|word| COUNT_WORDS.contains(word));
    let is_rate = |index: usize| {
        words.get(index).is_some_and(|word| *word == "per" || TIME_UNITS.contains(word))
    };
    let numbers = (0..words.len()).filter(|&index| number(words[index]).is_some());
    let mut numbers = numbers.filter(|&index| !is_rate(index + 1));
    let after_label = numbers.clone().find(|&index| index > 0 && is_label(index - 1));
    let before_label = numbers.find(|&index| is_label(index + 1) && !is_rate(index + 2));
    let index = before_label.filter(|&index| index == 0).or(after_label).or(before_label)?;
    number(words[index])
}

fn number(word: &str) -> Option<u128> {
    let digits = word.replace([',', '_', '\''], "");
    digits.parse().ok().filter(|_| word.starts_with(|symbol: char| symbol.is_ascii_digit()))
}

#[test]
fn moves_are_read_in_each_notation() {
    for (line, text) in [
        ("e2e4: 1200", "e2e4"),
        ("b2b4 1200", "b2b4"),
        ("E2E4 - 1,200", "e2e4"),
        ("e7e8Q:\t1200", "e7e8q"),
        ("e7-e8=N = 1200 nodes", "e7e8n"),
        ("12. move: e2e4  nodes: 1200", "e2e4"),
        ("info string 0-0-0: 1200", "0-0-0"),
        ("O-O+ 1200", "O-O"),
        ("Ng1-f3: 1200", "g1f3"),
        ("Bb5xNc6+: 1200", "b5c6"),
        ("e5xd6 e.p.: 1200", "e5d6"),
        ("Nbd2: 1200", "Nbd2"),
        ("R1xa3#: 1200", "R1xa3"),
        ("bxa8=Q+ 1200", "bxa8Q"),
        ("exd6ep 1200", "exd6"),
        ("e4 1200", "e4"),
        ("N@f3: 1200", "N@f3"),
        ("@e4+ 1200", "P@e4"),
        ("a8=K 1200", "a8K"),
        ("e2e4 has 1200 leaves", "e2e4"),
        ("Perft for move Nf3 is 1200", "Nf3"),
        ("counting e2e4 (depth 2) ... nodes=1200, 3 ms", "e2e4"),
        ("e2e4 took 3 ms for 1,200 nodes", "e2e4"),
        ("e7 -> e8q: 1200", "e7e8q"),
        ("{\"move\": \"e2e4\", \"nodes\": 1200}", "e2e4"),
    ] {
        let Line::Move(read) = Line::read(line, 3) else { panic!("{line}") };
        assert_eq!((read.text.as_str(), read.nodes), (text, 1200));
    }
}

#[test]
fn totals_are_told_from_other_figures() {
    let total = |line| match Line::read(line, 3) {
        Line::Total(total) => Some(total.nodes),
        Line::Move(_) => panic!("{line}"),
        _ => None,
    };
    for line in [
        "Nodes searched: 8902",
        "8902",
        "Total nodes = 8,902",
        "nodes 8902 time 3",
        "info depth 3 nodes 8902 time 2 nps 4451000",
        "info depth 3 time 2 nodes 8902 nps 4451000",
        "perft(3) = 8902",
        "Perft: 8902",
        "Depth 3: 8902 nodes, 2 ms",
        "8902 nodes 4451000 nps",
        "Found 8902 leaves in 2 ms.",
        "Sjeng: Raw nodes for depth 3: 8902",
    ] {
        assert_eq!(total(line), Some(8902), "{line}");
    }
    for line in [
        "info depth 3 nodes 20 pv e2e4",
        "info depth 2 nodes 400",
        "go perft 3",
        "Total time: 3",
        "Nodes/second: 9",
        "4451000 nodes per second",
        "Moves: 20",
        "bestmove e2e4",
        "info currmove e2e4 currmovenumber 3",
        "fen 4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1",
        "é",
    ] {
        assert_eq!(total(line), None, "{line}");
    }
    for line in ["Sf3: 440", "castles: 43", "e2e4: 1.200"] {
        assert_eq!(Line::read(line, 3), Line::Unknown, "{line}");
    }
}
