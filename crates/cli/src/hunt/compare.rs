//! Where a program's divide first differs from the true one.

use bitply_core::{Move, PieceKind, Position};

use crate::subject::Divide;

/// A fault in the list of moves itself.
#[derive(Clone)]
pub struct ListFault {
    /// `missing_move`, `illegal_move` or `duplicate_move`.
    pub kind: &'static str,
    pub text: String,
    pub reason: String,
}

pub struct CountFault {
    pub mv: Move,
    /// The move as the program will understand it.
    pub text: String,
    pub theirs: u128,
    pub expected: u128,
    /// The move that the program counted just before.
    pub previous: Option<String>,
}

pub enum Difference {
    List(ListFault),
    Count(CountFault),
}

pub fn first_difference(
    position: &Position,
    theirs: &Divide,
    ours: &[(Move, u128)],
) -> Option<Difference> {
    let mut listed: Vec<Move> = Vec::new();
    for (text, _) in &theirs.moves {
        let (kind, text, reason) = match position.parse_move(&plain(text)) {
            Err(refusal) => ("illegal_move", plain(text), format!("it is illegal: {refusal}")),
            Ok(mv) if listed.contains(&mv) => (
                "duplicate_move",
                position.uci(mv).to_string(),
                "it is legal, but is listed twice".into(),
            ),
            Ok(mv) => {
                listed.push(mv);
                continue;
            }
        };
        return Some(Difference::List(ListFault { kind, text, reason }));
    }
    if let Some(&(mv, _)) = ours.iter().find(|(mv, _)| !listed.contains(mv)) {
        let (text, reason) =
            (position.uci(mv).to_string(), format!("it is legal: {}", why_legal(position, mv)));
        return Some(Difference::List(ListFault { kind: "missing_move", text, reason }));
    }

    // In the program's own order, since a bad unmake spoils the counts that come after it.
    listed.iter().zip(&theirs.moves).enumerate().find_map(|(index, (&mv, (spelled, theirs)))| {
        let &(_, expected) =
            ours.iter().find(|&&(our_move, nodes)| our_move == mv && nodes != *theirs)?;
        let in_squares = plain(spelled).starts_with(&mv.from().to_string());
        let text = if in_squares { plain(spelled) } else { position.uci(mv).to_string() };
        let previous = index.checked_sub(1).map(|index| position.uci(listed[index]).to_string());
        Some(Difference::Count(CountFault { mv, text, theirs: *theirs, expected, previous }))
    })
}

/// Plain UCI text, unless the move is castling as in SAN.
fn plain(text: &str) -> String {
    if text.starts_with(['O', '0']) {
        text.into()
    } else {
        text.to_ascii_lowercase().replace(['-', 'x', '=', '+', '#'], "")
    }
}

/// What the move does, and the points that a generator may have taken for an obstacle.
fn why_legal(position: &Position, mv: Move) -> String {
    let (from, to, kind) = (mv.from(), mv.to(), mv.piece().kind());
    if let Some(side) = mv.castling_side() {
        return format!(
            "{} has the right to castle {side}, the path is clear, and no square that the king stands on, crosses or \
             reaches is attacked. The rook's squares may be",
            position.turn()
        );
    }
    let mut words = match mv.captured().zip(mv.captured_on()) {
        Some((_, victim)) if mv.is_en_passant() => {
            format!(
                "the pawn on {from} captures en passant the pawn that has just made a double push to {victim}"
            )
        }
        Some((victim, _)) => format!("the {kind} on {from} captures the {} on {to}", victim.kind()),
        None => format!("the {kind} on {from} moves to {to}"),
    };
    if let Some(promotion) = mv.promotion() {
        words += &format!(" and promotes to a {promotion}");
    }
    match position.checkers().first() {
        _ if kind == PieceKind::KING => words + ", which nothing attacks",
        Some(checker) => format!("{words}, which answers the check from {checker}"),
        None if position.pinned(position.turn()).contains(from) => {
            words + ", staying on the line of its pin"
        }
        None => words + ", and the king stays safe",
    }
}
