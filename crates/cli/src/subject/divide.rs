//! Reading the many spellings of divide output.

use bitply_core::Square;

/// What a program printed for one request.
#[derive(Default)]
pub struct Divide {
    /// Each move as it was spelled, with its count, in the program's order.
    pub moves: Vec<(String, u128)>,
    pub total: Option<u128>,
    /// The last line that was neither, which may be an error message.
    pub chatter: Option<String>,
}

impl Divide {
    pub fn take_in(&mut self, line: &str) {
        let text = line.strip_prefix("info string").unwrap_or(line);
        let words: Vec<_> =
            text.split([' ', '\t', ':', '|']).filter(|word| !word.is_empty()).collect();
        if let Some(entry) = move_line(&words) {
            self.moves.push(entry);
        } else if let Some(total) = total_line(&words) {
            self.total.get_or_insert(total);
        } else if !words.is_empty() {
            self.chatter = Some(line.chars().take(120).collect());
        }
    }

    pub fn sum(&self) -> u128 {
        self.moves.iter().fold(0, |sum, &(_, nodes)| sum.saturating_add(nodes))
    }

    /// The total that was printed, or else the sum of the moves.
    pub fn nodes(&self) -> u128 {
        self.total.unwrap_or_else(|| self.sum())
    }
}

/// A move and then a number, as in `e2e4: 20`, `e2e4 - 20` or `3. move e2e4 nodes 20`.
fn move_line(words: &[&str]) -> Option<(String, u128)> {
    let is_filler = |word: &&&str| {
        let word = word.to_ascii_lowercase();
        ["move", "nodes", "count"].contains(&word.as_str()) || !word.contains(char::is_alphanumeric)
    };
    let is_numbering = |word: &&&str| number(word.trim_end_matches(['.', ')'])).is_some();
    let mut words = words.iter().filter(|word| !is_filler(word)).skip_while(is_numbering);
    let text = words.next()?.trim_end_matches([',', '=', '-']);
    is_move(text).then_some((text.into(), number(words.next()?)?))
}

/// Two squares and perhaps a promotion letter, or castling as in SAN.
fn is_move(word: &str) -> bool {
    let bare: String = word
        .trim_end_matches(['+', '#'])
        .chars()
        .filter(|symbol| !"-x=".contains(*symbol))
        .collect();
    let is_square = |start: usize| {
        bare.get(start..start + 2).is_some_and(|name| name.parse::<Square>().is_ok())
    };
    bare.len() <= 5 && is_square(0) && is_square(2)
        || ["O-O", "O-O-O", "0-0", "0-0-0"].contains(&word)
}

/// A number alone, or one after words such as `Nodes searched` or `Total`.
fn total_line(words: &[&str]) -> Option<u128> {
    const LABELS: [&str; 9] =
        ["nodes", "node", "searched", "total", "leaves", "leaf", "count", "=", "-"];
    let labels = words
        .iter()
        .take_while(|word| LABELS.contains(&word.to_ascii_lowercase().as_str()))
        .count();
    number(words.get(labels)?).filter(|_| labels > 0 || words.len() == 1)
}

fn number(word: &str) -> Option<u128> {
    let digits = word.replace([',', '_', '\''], "");
    digits.parse().ok().filter(|_| word.starts_with(|symbol: char| symbol.is_ascii_digit()))
}

#[test]
fn common_spellings_are_read_and_chatter_is_not() {
    let read = |line| {
        let mut divide = Divide::default();
        divide.take_in(line);
        (divide.moves.pop(), divide.total)
    };
    for (line, text) in [
        ("e2e4: 1200", "e2e4"),
        ("e2e4 1200", "e2e4"),
        ("e2e4 - 1,200", "e2e4"),
        ("e7e8Q:\t1200", "e7e8Q"),
        ("e7-e8=N = 1200 nodes", "e7-e8=N"),
        ("12. move: e2e4  nodes: 1200", "e2e4"),
        ("info string 0-0-0: 1200", "0-0-0"),
    ] {
        assert_eq!(read(line), (Some((text.into(), 1200)), None), "{line}");
    }
    for line in ["Nodes searched: 8902", "8902", "Total nodes = 8,902", "nodes 8902 time 3"] {
        assert_eq!(read(line), (None, Some(8902)), "{line}");
    }
    for line in [
        "info depth 1 nodes 20 pv e2e4",
        "Total time: 3",
        "Nodes/second: 9",
        "Moves: 20",
        "bestmove e2e4",
        "é",
    ] {
        assert_eq!(read(line), (None, None), "{line}");
    }
}
