use std::fmt;

/// How a game stands. Where several hold, a timeout or a variant's end is given, or else the one
/// listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A player resigned.
    Resigned,
    /// The players agreed a draw.
    DrawAgreed,
    /// A player made a [`DrawClaim`].
    DrawClaimed,
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the material to mate. An automatic draw.
    InsufficientMaterial,
    /// Each side made 75 moves with no capture or pawn move. An automatic draw.
    SeventyFiveMoves,
    /// The position has stood five times. An automatic draw.
    FivefoldRepetition,
    /// The game goes on, and the side to move is in check.
    Check,
    /// The game goes on.
    Ongoing,
    /// A player ran out of time, and lost unless the other could not have mated.
    Timeout,
    /// A [rule of the variant](bitply_core::Position::variant_end) has ended the game, as the third
    /// check does in Three-check.
    VariantEnd,
}

impl Status {
    /// Whether the game has ended.
    pub const fn is_over(self) -> bool {
        !matches!(self, Status::Check | Status::Ongoing)
    }

    /// The name in JSON and other protocols, such as `insufficient_material`.
    pub const fn code(self) -> &'static str {
        self.names().0
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Status::Resigned => ("resigned", "resignation"),
            Status::DrawAgreed => ("draw_agreed", "draw by agreement"),
            Status::DrawClaimed => ("draw_claimed", "draw by claim"),
            Status::Checkmate => ("checkmate", "checkmate"),
            Status::Stalemate => ("stalemate", "stalemate"),
            Status::InsufficientMaterial => {
                ("insufficient_material", "draw by insufficient material")
            }
            Status::SeventyFiveMoves => ("seventy_five_moves", "draw by the 75-move rule"),
            Status::FivefoldRepetition => ("fivefold_repetition", "draw by fivefold repetition"),
            Status::Timeout => ("timeout", "timeout"),
            Status::VariantEnd => ("variant_end", "a rule of the variant"),
            Status::Check => ("check", "check"),
            Status::Ongoing => ("ongoing", "ongoing"),
        }
    }
}

/// Words for a person, such as `draw by agreement`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().1)
    }
}

/// A ground on which a player may claim a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawClaim {
    /// The position has stood three times.
    ThreefoldRepetition,
    /// Each side made 50 moves with no capture or pawn move.
    FiftyMoves,
}

impl DrawClaim {
    /// The name in JSON and other protocols, such as `fifty_moves`.
    pub const fn code(self) -> &'static str {
        match self {
            DrawClaim::ThreefoldRepetition => "threefold_repetition",
            DrawClaim::FiftyMoves => "fifty_moves",
        }
    }
}

/// Words for a person, such as `threefold repetition`.
impl fmt::Display for DrawClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            DrawClaim::ThreefoldRepetition => "threefold repetition",
            DrawClaim::FiftyMoves => "the 50-move rule",
        })
    }
}
