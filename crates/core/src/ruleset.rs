//! The names of the rules that a position can have. The rules themselves are in `variant`.

use core::{fmt, str::FromStr};

use crate::Color;

/// A variant, and whether it is Chess960. A FEN says neither, so it is read with a ruleset.
///
/// ```
/// use bitply_core::{Ruleset, Variant};
///
/// let ruleset = Ruleset::new(Variant::Atomic, true);
/// assert_eq!(ruleset.read_position("startpos moves e4")?.ruleset(), ruleset);
/// # Ok::<(), bitply_core::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ruleset {
    pub(crate) variant: Variant,
    pub(crate) chess960: bool,
}

impl Ruleset {
    /// The default is standard chess, and not Chess960.
    #[inline]
    pub const fn new(variant: Variant, chess960: bool) -> Ruleset {
        Ruleset { variant, chess960 }
    }

    /// The same, with another variant.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Ruleset {
        Ruleset { variant, ..self }
    }

    /// The same, with Chess960 on or off.
    #[must_use]
    pub const fn with_chess960(self, chess960: bool) -> Ruleset {
        Ruleset { chess960, ..self }
    }

    /// The variant.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether king and rooks may castle from any file.
    #[inline]
    pub const fn is_chess960(self) -> bool {
        self.chess960
    }
}

/// The rules that a position is played by. Chess960 is not one of them, since it combines with each.
///
/// ```
/// use bitply_core::{Color, Variant};
///
/// let atomic: Variant = "atomic".parse()?;
/// let position = atomic.read_position("startpos moves Nf3 a6 Ne5 a5 Nxf7", false)?;
/// assert_eq!(position.winner(), Some(Color::White));
/// assert_eq!(position.variant_end().unwrap().to_string(), "explosion of the king");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess.
    #[default]
    Chess,
    /// A captured piece changes sides, and may be dropped on an empty square.
    Crazyhouse,
    /// A capture explodes the capturer, and all pieces but pawns around it.
    Atomic,
    /// Captures are compulsory. A side wins when it has no move.
    Antichess,
    /// White has 36 pawns and no king. Black wins by capturing them all.
    Horde,
    /// The third check wins.
    ThreeCheck,
    /// A king wins by reaching one of the four central squares.
    KingOfTheHill,
    /// No move may give check. The first king on the eighth rank wins.
    RacingKings,
    /// Standard chess on any board at all, as chess.js allows it. No name or tag chooses it.
    #[doc(hidden)]
    Freeform,
}

impl Variant {
    /// Standard chess, and then the seven variants.
    pub const ALL: &[Variant] = &[
        Variant::Chess,
        Variant::Crazyhouse,
        Variant::Atomic,
        Variant::Antichess,
        Variant::Horde,
        Variant::ThreeCheck,
        Variant::KingOfTheHill,
        Variant::RacingKings,
    ];

    /// The name in flags, JSON and `UCI_Variant`, such as `3check`. A variant displays as this.
    pub const fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The name for people, and in PGN's `Variant` tag, such as `Three-check`.
    pub const fn title(self) -> &'static str {
        self.spellings()[1]
    }

    const fn spellings(self) -> &'static [&'static str] {
        match self {
            Variant::Chess => &["chess", "Standard"],
            Variant::Crazyhouse => &["crazyhouse", "Crazyhouse", "zh"],
            Variant::Atomic => &["atomic", "Atomic"],
            Variant::Antichess => &["antichess", "Antichess"],
            Variant::Horde => &["horde", "Horde"],
            Variant::ThreeCheck => &["3check", "Three-check"],
            Variant::KingOfTheHill => &["kingofthehill", "King of the Hill", "koth"],
            Variant::RacingKings => &["racingkings", "Racing Kings"],
            Variant::Freeform => &["freeform", "Freeform"],
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the variants are chess, crazyhouse, atomic, antichess, horde, 3check, kingofthehill and racingkings"
)]
#[non_exhaustive]
pub struct ParseVariantError;

/// Reads a name or a title. Only letters and digits count, in either case, so `threeCheck` and
/// `king-of-the-hill` are read too.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let letters = text.chars().filter(|symbol| symbol.is_alphanumeric());
            letters.map(|symbol| symbol.to_ascii_lowercase())
        }
        let is_named = |variant: &Variant| {
            variant.spellings().iter().any(|spelling| letters(spelling).eq(letters(text)))
        };
        Variant::ALL.iter().copied().find(is_named).ok_or(ParseVariantError)
    }
}

/// An end of the game that standard chess does not have. It displays as words for a person, such
/// as `third check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariantEnd {
    pub(crate) winner: Option<Color>,
    pub(crate) words: &'static str,
}

impl VariantEnd {
    /// The side that has won. Only Racing Kings can end in a draw this way.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    #[inline(always)]
    pub(crate) fn won(winner: Color, words: &'static str) -> VariantEnd {
        VariantEnd { winner: Some(winner), words }
    }
}

impl fmt::Display for VariantEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words)
    }
}
