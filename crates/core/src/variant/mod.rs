//! The seven variants that Lichess has.
//!
//! A [`Position`] knows its [`Variant`]. Each variant has one file here, which implements [`Rules`]
//! by saying how it differs from standard chess. The rest of the crate asks [`position`] wherever
//! a variant may differ.

mod antichess;
mod atomic;
pub(crate) mod count;
mod counters;
mod crazyhouse;
mod horde;
mod horde_material;
mod king_of_the_hill;
mod position;
mod racing_kings;
pub(crate) mod rules;
mod sets;
mod three_check;

use core::{fmt, str::FromStr};

pub(crate) use counters::{CHECKS_TO_WIN, Counters, POCKET_KINDS};
pub use position::VariantEnd;
use rules::{Rules, with_rules};

use crate::{Bitboard, Color, Position, Square};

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
        }
    }

    /// The usual start position.
    #[expect(clippy::missing_panics_doc, reason = "the FENs are constants")]
    pub fn startpos(self) -> Position {
        self.read_fen(with_rules!(self, R => R::START), false).expect("each start is valid")
    }

    /// The start with a [Chess960 array](Position::chess960), if the number is below 960. In Horde
    /// only Black has that array. Racing Kings has no such start.
    pub fn chess960(self, number: u16) -> Option<Position> {
        let shuffled = Position::chess960(number)?;
        let mut setup = self.startpos().to_setup();
        let armies = match self {
            Variant::RacingKings => return None,
            Variant::Horde => shuffled.by_color(Color::Black),
            _ => Bitboard::FULL,
        };
        for square in Square::ALL.into_iter().filter(|&square| armies.contains(square)) {
            if let Some(piece) = shuffled.piece_at(square) {
                setup.put(square, piece);
            }
        }
        setup.set_castling_rooks(shuffled.castling_rooks() & armies);
        setup.set_chess960(true).to_position().ok()
    }

    /// Whether 50 moves with no capture or pawn move allow a draw, and 75 force one. They do in
    /// all but Crazyhouse.
    pub fn has_fifty_move_rule(self) -> bool {
        with_rules!(self, R => R::HAS_FIFTY_MOVE_RULE)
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
