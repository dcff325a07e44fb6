//! The commands that Lichess and others write in comments, such as `[%clk 0:03:00]`.

use std::{ops::Range, time::Duration};

use crate::{Element, Record};

/// An engine's view of a position. Positive numbers favour White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// Mate in that many moves.
    Mate(i32),
}

/// Where the first command with this opening stands, from its `[` to its `]`.
fn find(comment: &str, opening: &str) -> Option<Range<usize>> {
    let mut commands = comment.match_indices('[').map(|(start, _)| (start, &comment[start + 1..]));
    let (start, rest) = commands.find(|(_, rest)| {
        rest.strip_prefix(opening).is_some_and(|rest| rest.starts_with(char::is_whitespace))
    })?;
    let close = rest.find(['[', ']']).filter(|&end| rest[end..].starts_with(']'))?;
    Some(start..start + close + 2)
}

fn operand<'a>(comment: &'a str, opening: &str) -> Option<&'a str> {
    let place = find(comment, opening)?;
    Some(comment[place.start + 1 + opening.len()..place.end - 1].trim())
}

/// The comment with one such command in place of all that it had, or else with none.
fn with_command(comment: &str, opening: &str, operand: Option<String>) -> String {
    let mut command = operand.map(|operand| format!("[{opening} {operand}]"));
    let (mut pieces, mut rest) = (Vec::new(), comment);
    while let Some(place) = find(rest, opening) {
        pieces.push(rest[..place.start].trim().to_owned());
        pieces.extend(command.take());
        rest = &rest[place.end..];
    }
    // A new command stands first, as Lichess writes it.
    pieces.extend(command);
    pieces.push(rest.trim().to_owned());
    pieces.retain(|piece| !piece.is_empty());
    pieces.join(" ")
}

pub(super) fn with_clock(comment: &str, left: Option<Duration>) -> String {
    let text = |left: Duration| {
        let milliseconds = (left.as_micros() + 500) / 1000;
        let seconds = milliseconds / 1000;
        let whole = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        whole + format!(".{:03}", milliseconds % 1000).trim_end_matches('0').trim_end_matches('.')
    };
    with_command(comment, "%clk", left.map(text))
}

pub(super) fn with_evaluation(
    comment: &str,
    evaluation: Option<Evaluation>,
    depth: Option<u32>,
) -> String {
    let text = |evaluation| match evaluation {
        Evaluation::Mate(moves) => format!("#{moves}"),
        Evaluation::Centipawns(score) => {
            let size = score.unsigned_abs();
            format!("{}{}.{:02}", if score < 0 { "-" } else { "" }, size / 100, size % 100)
        }
    };
    let depth = depth.map(|depth| format!(",{depth}")).unwrap_or_default();
    with_command(comment, "%eval", evaluation.map(|evaluation| text(evaluation) + &depth))
}

/// A number with no sign or exponent, in thousandths. Further decimals are cut off.
fn thousandths(text: &str) -> Option<u64> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let padded = decimals.bytes().chain([b'0'; 3]).take(3);
    let is_number =
        !text.is_empty() && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
    whole.bytes().chain(padded).try_fold(is_number.then_some(0_u64)?, |number, digit| {
        number.checked_mul(10)?.checked_add((digit - b'0').into())
    })
}

impl Record {
    /// For each move of the main line, the mover's time left as [`Node::clock`](crate::Node::clock)
    /// gives it. No tree is built.
    #[doc(hidden)]
    pub fn main_line_clocks(&self) -> Vec<Option<Duration>> {
        let mut clocks = self.main_line_commands(clock);
        clocks.remove(0);
        clocks
    }

    /// For each position of the main line, the start included, its
    /// [evaluation](crate::Node::evaluation). No tree is built.
    #[doc(hidden)]
    pub fn main_line_evaluations(&self) -> Vec<Option<Evaluation>> {
        self.main_line_commands(evaluation)
    }

    fn main_line_commands<T>(&self, read: impl Fn(&str) -> Option<T>) -> Vec<Option<T>> {
        let mut values = Vec::with_capacity(self.elements().size_hint().0 + 1);
        let (mut latest, mut depth) = (None, 0);
        self.elements().for_each(|element| match element {
            Element::Move(_) if depth == 0 => values.push(latest.take()),
            Element::Comment(text) if depth == 0 && latest.is_none() => latest = read(text),
            Element::VariationStart => depth += 1,
            Element::VariationEnd => depth -= 1,
            _ => {}
        });
        values.push(latest);
        values
    }
}

#[inline]
pub(super) fn clock(comment: &str) -> Option<Duration> {
    usual_clock(comment).or_else(|| any_clock(comment))
}

/// Nearly every comment of Lichess is only `[%clk 0:05:00]`.
#[inline]
fn usual_clock(comment: &str) -> Option<Duration> {
    let time = comment.as_bytes().trim_ascii().strip_prefix(b"[%clk ")?;
    let &[hours, b':', tens, minutes, b':', sixths, seconds, b']'] = time else { return None };
    let digits = [hours, tens, minutes, sixths, seconds];
    let parts = digits.iter().zip([3600, 600, 60, 10, 1]);
    let total = || parts.map(|(digit, unit)| u64::from(digit - b'0') * unit).sum();
    digits.iter().all(u8::is_ascii_digit).then(total).map(Duration::from_secs)
}

fn any_clock(comment: &str) -> Option<Duration> {
    let mut parts = operand(comment, "%clk")?.split(':');
    let milliseconds =
        parts.try_fold(0_u64, |sum, part| sum.checked_mul(60)?.checked_add(thousandths(part)?));
    milliseconds.map(Duration::from_millis)
}

pub(super) fn evaluation_depth(comment: &str) -> Option<u32> {
    evaluation(comment)?;
    operand(comment, "%eval")?.split(',').nth(1)?.trim().parse().ok()
}

/// The score is in pawns, as Lichess writes it. A depth may follow after a comma. ChessBase always
/// writes one, after a whole number of centipawns.
pub(super) fn evaluation(comment: &str) -> Option<Evaluation> {
    let mut fields = operand(comment, "%eval")?.split(',');
    let score = fields.next()?.trim();
    if fields.next().is_some_and(|depth| depth.trim().parse::<i64>().is_ok())
        && !score.contains(['.', '#'])
    {
        return score.parse().ok().map(Evaluation::Centipawns);
    }
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().map(Evaluation::Mate);
    }
    let size = thousandths(score.strip_prefix(['+', '-']).unwrap_or(score))?;
    let centipawns = i64::try_from(size.checked_add(5)? / 10).ok()?;
    let signed = if score.starts_with('-') { -centipawns } else { centipawns };
    signed.try_into().ok().map(Evaluation::Centipawns)
}

#[test]
fn the_usual_clock_reads_as_any_clock_does() {
    let usual = " [%clk 1:23:45] ";
    assert_eq!(usual_clock(usual), Some(Duration::from_secs(5025)));
    for place in 0..usual.len() {
        for symbol in '\0'..='~' {
            let comment = format!("{}{symbol}{}", &usual[..place], &usual[place + 1..]);
            assert_eq!(clock(&comment), any_clock(&comment), "{comment:?}");
        }
    }
}
