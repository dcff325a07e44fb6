//! The commands that Lichess and others write in comments, such as `[%clk 0:03:00]`.

use std::time::Duration;

/// An engine's view of a position. Positive numbers favour White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// Mate in that many moves.
    Mate(i32),
}

fn operand<'a>(comment: &'a str, opening: &str) -> Option<&'a str> {
    let mut commands =
        comment.split('[').skip(1).filter_map(|command| command.strip_prefix(opening));
    let rest = commands.find(|rest| rest.starts_with(char::is_whitespace))?;
    Some(rest.split_once(']')?.0.trim())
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

impl crate::Record {
    /// For each move of the main line, the mover's time left as [`Node::clock`](crate::Node::clock)
    /// gives it. No tree is built.
    #[doc(hidden)]
    pub fn main_line_clocks(&self) -> Vec<Option<Duration>> {
        let mut clocks = Vec::new();
        for (depth, element) in self.elements_with_depth() {
            match (depth, element, clocks.last_mut()) {
                (0, crate::Element::Move(_), _) => clocks.push(None),
                (0, crate::Element::Comment(text), Some(latest @ None)) => *latest = clock(text),
                _ => {}
            }
        }
        clocks
    }
}

pub(super) fn clock(comment: &str) -> Option<Duration> {
    let mut parts = operand(comment, "%clk")?.split(':');
    let milliseconds =
        parts.try_fold(0_u64, |sum, part| sum.checked_mul(60)?.checked_add(thousandths(part)?));
    milliseconds.map(Duration::from_millis)
}

/// A depth may follow the score, after a comma.
pub(super) fn evaluation(comment: &str) -> Option<Evaluation> {
    let score = operand(comment, "%eval")?.split(',').next()?;
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().map(Evaluation::Mate);
    }
    let size = thousandths(score.strip_prefix(['+', '-']).unwrap_or(score))?;
    let centipawns = i32::try_from(size.checked_add(5)? / 10).ok()?;
    Some(Evaluation::Centipawns(if score.starts_with('-') { -centipawns } else { centipawns }))
}
