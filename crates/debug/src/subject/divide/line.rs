//! What one line of a program's output says.

use bitply_core::Square;

const PIECE_LETTERS: [char; 6] = ['K', 'Q', 'R', 'B', 'N', 'P'];
const COUNT_WORDS: [&str; 9] =
    ["nodes", "node", "searched", "total", "leaves", "leaf", "count", "positions", "result"];
const DEPTH_WORDS: [&str; 3] = ["depth", "perft", "ply"];
const TIME_UNITS: [&str; 7] = ["ms", "us", "s", "sec", "secs", "seconds", "milliseconds"];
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
    /// It has a number but no known form, so it may be a move's count.
    Doubtful,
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
    /// If so, the number that was taken may not be the count.
    pub has_more_numbers: bool,
}

#[derive(Debug, PartialEq)]
pub struct Total {
    pub nodes: u128,
    /// It was picked from among other figures, as in `info depth 3 nodes 8902 time 1`.
    pub is_loose: bool,
}

impl Line {
    /// Reads a line of the answer to a count of this depth.
    pub fn read(line: &str, depth: u32) -> Line {
        let text = line.strip_prefix("info string").unwrap_or(line);
        let words = split(text, &[' ', '\t', ':', '|']);
        if let Some(move_line) = move_line(&words) {
            return Line::Move(move_line);
        }
        if let Some(nodes) = plain_total(&words) {
            return Line::Total(Total { nodes, is_loose: false });
        }

        let text = text.to_ascii_lowercase().replace("perft:", "nodes ");
        let words = split(&text, &[' ', '\t', ':', '|', '=', '(', ')', '[', ']', ';']);
        let words: Vec<_> = words.iter().map(|word| word.trim_end_matches([',', '.'])).collect();
        let has_move = words.iter().any(|word| as_uci(word).is_some());
        if !has_move && let Some(nodes) = loose_total(&words, depth) {
            return Line::Total(Total { nodes, is_loose: true });
        }
        let is_statistic = |word: &&str| STATISTICS.contains(word) || TIME_UNITS.contains(word);
        if words.first().is_none_or(is_statistic) || !has_move && words.iter().any(is_statistic) {
            Line::Statistic
        } else if words.iter().any(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
            Line::Doubtful
        } else {
            Line::Chatter
        }
    }
}

fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    text.split(separators).filter(|word| !word.is_empty()).collect()
}

/// A move and then a number, as in `e2e4: 20`, `Nf3 - 20` or `3. move e2e4 nodes 20`.
fn move_line(words: &[&str]) -> Option<MoveLine> {
    let is_filler = |word: &&&str| {
        let word = word.to_ascii_lowercase();
        ["move", "nodes", "count", "e.p.", "ep"].contains(&word.as_str())
            || !word.contains(char::is_alphanumeric)
    };
    let is_numbering = |word: &&&str| number(word.trim_end_matches(['.', ')'])).is_some();
    let mut words = words.iter().filter(|word| !is_filler(word)).skip_while(is_numbering);
    let spelled = words.next()?.trim_end_matches([',', '=', '-', '+', '#']);
    let spelled = spelled.trim_end_matches("e.p.").trim_end_matches("ep");
    let is_castling = ["O-O", "O-O-O", "0-0", "0-0-0"].contains(&spelled);
    let uci = as_uci(spelled);
    let is_san = uci.is_none() && is_san(spelled);
    if uci.is_none() && !is_san && !is_castling {
        return None;
    }
    Some(MoveLine {
        text: uci.unwrap_or_else(|| spelled.into()),
        is_san,
        nodes: number(words.next()?)?,
        has_more_numbers: words.any(|word| number(word).is_some()),
    })
}

/// The UCI form of a move that names both its squares, such as `Ng1-f3` or `e7xd8=Q`, or of a drop.
fn as_uci(word: &str) -> Option<String> {
    if let Some((piece, square)) = word.split_once('@') {
        let letter =
            if piece.is_empty() { 'P' } else { piece.parse::<char>().ok()?.to_ascii_uppercase() };
        return Some(format!("{letter}@{}", square.parse::<Square>().ok()?));
    }
    let bare = word.to_ascii_lowercase().replace(['-', 'x', '=', '(', ')'], "");
    let (from, rest) = leading_square(&bare)?;
    let (to, promotion) = leading_square(rest)?;
    (promotion.len() <= 1).then(|| format!("{from}{to}{promotion}"))
}

/// The square that starts the text, perhaps after a piece's letter, and what follows it.
fn leading_square(text: &str) -> Option<(Square, &str)> {
    let is_piece = |letter: char| PIECE_LETTERS.contains(&letter.to_ascii_uppercase());
    [Some(text), text.strip_prefix(is_piece)].into_iter().flatten().find_map(|text| {
        let (name, rest) = text.split_at_checked(2)?;
        Some((name.parse().ok()?, rest))
    })
}

/// Whether the word has the form of SAN, whatever the position.
fn is_san(word: &str) -> bool {
    let bare = word.strip_prefix(PIECE_LETTERS).unwrap_or(word).replace(['x', '='], "");
    let bare =
        bare.strip_suffix(['Q', 'R', 'B', 'N', 'K', 'q', 'r', 'b', 'n', 'k']).unwrap_or(&bare);
    matches!(
        bare.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h' | b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
    )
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
        ("bxa8=Q+ 1200", "bxa8=Q"),
        ("exd6ep 1200", "exd6"),
        ("e4 1200", "e4"),
        ("N@f3: 1200", "N@f3"),
        ("@e4+ 1200", "P@e4"),
        ("a8=K 1200", "a8=K"),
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
        "é",
    ] {
        assert_eq!(total(line), None, "{line}");
    }
    for line in ["Sf3: 440", "castles: 43", "e2e4: 1.200"] {
        assert_eq!(Line::read(line, 3), Line::Doubtful, "{line}");
    }
}
