//! A fault that was found, and the words for it.

use bitply_core::{Move, PieceKind, Position, Variant};

use crate::engine::Query;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    MissingMove,
    IllegalMove,
    DuplicateMove,
    /// The number of moves is wrong, and nothing shows which they are.
    WrongCount,
    /// The moves are wrong when the position is given as a FEN, and right when it is played.
    Fen,
    /// The engine does not play the moves in its `position` command, or plays one wrongly.
    PositionMoves,
    /// The moves are right when the position is given as a FEN, and wrong when it is played.
    State,
    Unmake,
    /// `State` or `Unmake`, in a program that cannot be told to make a move.
    MakeOrUnmake,
}

impl Kind {
    pub fn code(self) -> &'static str {
        match self {
            Kind::MissingMove => "missing_move",
            Kind::IllegalMove => "illegal_move",
            Kind::DuplicateMove => "duplicate_move",
            Kind::WrongCount => "wrong_count",
            Kind::Fen => "fen",
            Kind::PositionMoves => "position_moves",
            Kind::State => "state",
            Kind::Unmake => "unmake",
            Kind::MakeOrUnmake => "make_or_unmake",
        }
    }
}

/// A move that is missing from the engine's list, or should not be in it.
#[derive(Clone)]
pub struct WrongMove {
    pub kind: Kind,
    pub text: String,
    pub reason: String,
}

impl WrongMove {
    pub fn missing(position: &Position, mv: Move) -> WrongMove {
        let reason = match position.is_legal(mv) {
            true => format!("it is legal: {}", why_legal(position, mv)),
            false => {
                "it is pseudo-legal, so with --pseudo-legal the last ply should count it".into()
            }
        };
        WrongMove { kind: Kind::MissingMove, text: position.uci(mv).to_string(), reason }
    }

    pub fn illegal(position: &Position, text: String) -> WrongMove {
        let refusal = position.parse_move(&text).err().map(|refusal| format!(": {refusal}"));
        let reason = format!("it is illegal{}", refusal.unwrap_or_default());
        WrongMove { kind: Kind::IllegalMove, text, reason }
    }

    pub fn duplicate(position: &Position, mv: Move) -> WrongMove {
        let reason = "it is legal, but is listed twice".into();
        WrongMove { kind: Kind::DuplicateMove, text: position.uci(mv).to_string(), reason }
    }
}

/// What is known to be wrong with the moves of one position.
#[derive(Clone, Default)]
pub struct Evidence {
    pub wrong_moves: Vec<WrongMove>,
    /// The program's total and the true one, if it gave no list.
    pub totals: Option<(u128, u128)>,
    /// The program lists no moves at depth 1.
    pub needs_depth_2: bool,
    /// Its total at depth 1 is right, although its list is not.
    pub has_right_total: bool,
    /// The program is given only FENs.
    pub may_be_fen_reader: bool,
}

impl Evidence {
    pub fn of_list(wrong_moves: Vec<WrongMove>) -> Evidence {
        Evidence { wrong_moves, ..Evidence::default() }
    }

    pub fn of_totals(actual: u128, expected: u128) -> Evidence {
        Evidence { totals: Some((actual, expected)), ..Evidence::default() }
    }

    /// The depth of a request that shows this.
    pub fn depth(&self) -> u32 {
        1 + u32::from(self.needs_depth_2)
    }

    pub fn kind(&self) -> Kind {
        self.wrong_moves.first().map_or(Kind::WrongCount, |first| first.kind)
    }

    pub fn text(&self) -> Option<String> {
        self.wrong_moves.first().map(|first| first.text.clone())
    }

    pub fn reason(&self) -> String {
        match (self.wrong_moves.first(), self.totals) {
            (Some(first), None) => first.reason.clone(),
            (Some(first), Some((actual, expected))) => format!(
                "{}. The move is inferred from totals: the engine counts {actual} moves here, and there \
                 are {expected}. Its move list may be right, and only its counter wrong",
                first.reason
            ),
            (None, Some((actual, expected))) => {
                format!("the engine counts {actual} moves, and there are {expected}")
            }
            (None, None) => String::new(),
        }
    }

    /// Whether the wrong moves were worked out from totals, and not seen in a list.
    pub fn is_inferred(&self) -> bool {
        self.totals.is_some() && !self.wrong_moves.is_empty()
    }

    /// Whether the program counts more moves than there are.
    pub(super) fn has_surplus(&self) -> bool {
        self.totals.map_or(self.extra().len() > self.missing().len(), |(actual, expected)| {
            actual > expected
        })
    }

    /// A sentence to add to the reason if something besides the generator could be at fault.
    pub(super) fn caveat(&self) -> &'static str {
        if self.has_right_total {
            ". Its total at depth 1 is right, so that may come from a separate counter. If it does not, look \
             for an unmake that spoils the list at depth 2"
        } else if self.may_be_fen_reader {
            ". The program is given only FENs, so the fault may be in its FEN reader or in its generator"
        } else {
            ""
        }
    }

    pub fn missing(&self) -> Vec<&str> {
        self.texts(true)
    }

    /// The illegal moves, and the second listings of legal ones.
    pub fn extra(&self) -> Vec<&str> {
        self.texts(false)
    }

    fn texts(&self, are_missing: bool) -> Vec<&str> {
        let moves = self.wrong_moves.iter();
        let moves = moves.filter(|wrong| (wrong.kind == Kind::MissingMove) == are_missing);
        moves.map(|wrong| wrong.text.as_str()).collect()
    }
}

pub struct Finding {
    pub kind: Kind,
    /// How the faulty position was reached, and the depth at which the fault shows there.
    pub path: Query,
    /// The smallest request that shows the fault.
    pub repro: Query,
    /// The move at fault, if it is known.
    pub text: Option<String>,
    pub reason: String,
    pub evidence: Evidence,
}

impl Finding {
    /// Orders findings from the easiest to debug: the fewest plies, and then the fewest pieces.
    pub fn size(&self) -> (usize, usize) {
        let Query { root, moves, depth, .. } = &self.repro;
        (moves.len() + *depth as usize, root.occupied().into_iter().count())
    }
}

/// What the move does, and why the things that a generator may take for obstacles are none.
fn why_legal(position: &Position, mv: Move) -> String {
    let from = mv.from();
    let to = mv.to();
    let kind = mv.piece().kind();
    if let Some(side) = mv.castling_side() {
        return format!(
            "{} has the right to castle {side}, the path is clear, and no square that the king stands on, crosses or \
             reaches is attacked. It does not matter if the rook is attacked",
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
        None if mv.is_drop() => format!("a {kind} is dropped from the pocket on {to}"),
        None => format!("the {kind} on {from} moves to {to}"),
    };
    if let Some(promotion) = mv.promotion() {
        words += &format!(" and promotes to a {promotion}");
    }
    match position.checkers().first() {
        // Checks and pins do not work as usual in these.
        _ if matches!(
            position.variant(),
            Variant::Atomic | Variant::Antichess | Variant::Horde
        ) =>
        {
            format!("{words}, which {} allows", position.variant().title())
        }
        _ if kind == PieceKind::KING => words + ", which nothing attacks",
        Some(checker) => format!("{words}, which answers the check from {checker}"),
        None if position.pinned(position.turn()).contains(from) => {
            words + ", staying on the line of its pin"
        }
        None => words + ", and the king stays safe",
    }
}
