//! How a program's answer differs from the true one.

use bitply_core::{Move, PieceKind, Position, Reason};

use super::finding::WrongMove;
use crate::engine::{Divide, EngineError, MoveLine};

pub struct WrongCount {
    pub mv: Move,
    /// The move as the program will understand it.
    pub text: String,
    pub actual: u128,
    pub expected: u128,
    /// The move that the program counted just before.
    pub previous: Option<String>,
    /// The engine's line, if it has several numbers and we may have read the wrong one.
    pub doubt: Option<String>,
}

pub enum Difference {
    /// Every move that is extra or missing, the extra ones first.
    List(Vec<WrongMove>),
    /// The first move whose count is wrong.
    Count(WrongCount),
    /// The total is wrong, and there is no whole list to say more.
    Total { actual: u128, expected: u128 },
}

/// A program's lines, matched to the legal moves.
#[derive(Default)]
struct List<'a> {
    legal: Vec<(Move, &'a MoveLine, &'a str)>,
    extra: Vec<WrongMove>,
    /// Some line fits several moves.
    is_ambiguous: bool,
}

impl<'a> List<'a> {
    fn read(position: &Position, theirs: &'a Divide, ours: &[(Move, u128)]) -> List<'a> {
        let mut list = List::default();
        for (line, quote) in theirs.moves() {
            let repeats = theirs.moves().filter(|(other, _)| other.text == line.text).count();
            let queening = (repeats == 1).then(|| bare_promotion(position, line, ours)).flatten();
            // With `--pseudo-legal`, an illegal move may be expected.
            let expected =
                || ours.iter().map(|&(mv, _)| mv).find(|&mv| position.uci(mv) == &*line.text);
            let read =
                || position.parse_move(&line.text).or_else(|refusal| expected().ok_or(refusal));
            match queening.map_or_else(read, Ok) {
                Ok(mv) if list.legal.iter().all(|&(listed, ..)| listed != mv) => {
                    list.legal.push((mv, line, quote));
                }
                // A pseudo-legal generator may list a move that it tried and took back, with the count 0.
                Err(_) if line.nodes == 0 => {}
                Ok(mv) => list.extra.push(match illegal_reading(position, line) {
                    Some(text) => WrongMove::illegal(position, text),
                    None => WrongMove::duplicate(position, mv),
                }),
                Err(refusal) => match refusal.reason() {
                    Reason::Ambiguous | Reason::PromotionRequired => list.is_ambiguous = true,
                    _ => {
                        let text = illegal_reading(position, line).unwrap_or(line.text.clone());
                        list.extra.push(WrongMove::illegal(position, text));
                    }
                },
            }
        }
        list
    }

    /// The first wrong count in the engine's own order. A bad unmake spoils all the counts after it.
    fn wrong_count(&self, position: &Position, ours: &[(Move, u128)]) -> Option<WrongCount> {
        self.legal.iter().enumerate().find_map(|(index, &(mv, line, quote))| {
            let &(_, expected) =
                ours.iter().find(|&&(our_move, nodes)| our_move == mv && nodes != line.nodes)?;
            // Engines differ in how they write castling, so an engine gets its own spelling back.
            let is_uci =
                mv.castling_side().is_some() && line.text.starts_with(&mv.from().to_string());
            let previous = index.checked_sub(1).map(|index| self.legal[index].0);
            Some(WrongCount {
                mv,
                text: if is_uci { line.text.clone() } else { position.uci(mv).to_string() },
                actual: line.nodes,
                expected,
                previous: previous.map(|mv| position.uci(mv).to_string()),
                doubt: line.has_more_numbers.then(|| quote.into()),
            })
        })
    }
}

/// The queen promotion that a line such as `b7b8: 1` stands for. `None` if the line is no promotion
/// without a piece, or if its count is that of all the promotions together.
fn bare_promotion(position: &Position, line: &MoveLine, ours: &[(Move, u128)]) -> Option<Move> {
    position
        .parse_move(&line.text)
        .err()
        .filter(|error| error.reason() == Reason::PromotionRequired)?;
    let suffix = if line.is_san { "=Q" } else { "q" };
    let queening = position.parse_move(&format!("{}{suffix}", line.text)).ok()?;
    let promotions =
        ours.iter().filter(|(mv, _)| (mv.from(), mv.to()) == (queening.from(), queening.to()));
    (promotions.map(|&(_, nodes)| nodes).sum::<u128>() != line.nodes).then_some(queening)
}

/// The UCI text of the one illegal move that a line in SAN can stand for.
fn illegal_reading(position: &Position, line: &MoveLine) -> Option<String> {
    let letter = line.text.chars().next().filter(char::is_ascii_uppercase).unwrap_or('P');
    let moves = position.pseudo_legal_moves(position.turn());
    let mut fitting = moves.iter().filter(|&&mv| {
        let kind = mv.piece().kind();
        line.is_san
            && !position.is_legal(mv)
            && kind == PieceKind::from_letter(letter).unwrap_or(kind)
            && line.text.contains(&mv.to().to_string())
    });
    let only = fitting.next().filter(|_| fitting.next().is_none())?;
    Some(position.uci(*only).to_string())
}

/// Compares move by move if we have read the engine's whole list. Otherwise compares the totals.
pub fn difference(
    position: &Position,
    theirs: &Divide,
    ours: &[(Move, u128)],
) -> Result<Option<Difference>, EngineError> {
    let list = List::read(position, theirs, ours);
    // Some programs leave out a move that has nothing below it.
    let is_missing = |&&(mv, nodes): &&(Move, u128)| {
        nodes > 0 && list.legal.iter().all(|&(listed, ..)| listed != mv)
    };
    let (missing, missing_counts): (Vec<_>, Vec<_>) = ours
        .iter()
        .filter(is_missing)
        .map(|&(mv, nodes)| (WrongMove::missing(position, mv), nodes))
        .unzip();
    let unread = theirs.unread(|number| missing_counts.contains(&number));
    let mut wrong_count = list.wrong_count(position, ours);

    let sum = theirs.sum();
    let total = theirs.total().map(|(nodes, _)| nodes);
    let is_whole = match total {
        Some(total) => total == sum,
        None => missing.is_empty() || unread.is_none(),
    };
    if theirs.has_moves() && is_whole && !list.is_ambiguous {
        let wrong_moves = [list.extra, missing].concat();
        if !wrong_moves.is_empty() {
            return Ok(Some(Difference::List(wrong_moves)));
        }
        if let Some(wrong) = wrong_count.as_mut().filter(|_| total.is_some()) {
            wrong.doubt = None;
        }
        return Ok(wrong_count.map(Difference::Count));
    }

    let actual = theirs.nodes();
    let expected = ours.iter().map(|&(_, nodes)| nodes).sum();
    let is_list_right = list.extra.is_empty() && missing.is_empty() && wrong_count.is_none();
    if actual == expected {
        Ok(None)
    } else if let Some(line) = unread {
        Err(EngineError::unreadable(Some(line)))
    } else if theirs.has_moves() && is_list_right {
        let nonsense = format!("each move's count is right, but its total is {actual}, not {sum}");
        Err(EngineError::Nonsense(nonsense))
    } else {
        Ok(Some(Difference::Total { actual, expected }))
    }
}
