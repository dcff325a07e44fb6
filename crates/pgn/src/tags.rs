//! What tags mean.

use bitply_core::{Position, Variant};
use bitply_text::excerpt;

use crate::error::Fault;

/// The tags that the standard asks of every game, with the values for "unknown".
pub(crate) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Our own tag, for a Chess960 game of a variant whose FEN has no castling right to say so.
pub(crate) const CHESS960: &str = "Variant960";

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

/// Whether a tag holds a rating or its change, as `WhiteElo` and `BlackRatingDiff` do.
pub fn is_rating(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["elo", "rating", "ratingdiff", "uscf"].iter().any(|ending| name.ends_with(ending))
}

pub(crate) fn describes_start(name: &str) -> bool {
    ["FEN", "SetUp", "Variant", CHESS960].iter().any(|fixed| fixed.eq_ignore_ascii_case(name))
}

/// The tags that a game from this position needs.
pub(crate) fn describing(start: &Position) -> impl Iterator<Item = (&'static str, String)> {
    let fen = start.fen();
    let (variant, fen) = match (start.variant(), start.is_chess960()) {
        (Variant::Chess, chess960) => (chess960.then_some("Chess960"), fen),
        (variant, false) => (Some(variant.title()), fen),
        // Other programs know no name for both, so the FEN says that it is Chess960.
        (variant, true) => (Some(variant.title()), fen.with_castling_files()),
    };
    let variant = variant.map(|name| ("Variant", name.into()));
    let setup = (*start != start.variant().startpos())
        .then(|| [("SetUp", "1".into()), ("FEN", fen.to_string())]);
    let is_unsaid = start.is_chess960()
        && start.variant() != Variant::Chess
        && start.castling_rooks().is_empty();
    variant
        .into_iter()
        .chain(setup.into_iter().flatten())
        .chain(is_unsaid.then(|| (CHESS960, "1".into())))
}

/// What a game's `Variant` tags say.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) variant: Variant,
    pub(crate) castling: Castling,
    /// Whether the name leaves the start to a `FEN` tag.
    pub(crate) needs_fen: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Castling {
    #[default]
    Unsaid,
    Standard,
    Chess960,
}

impl Rules {
    /// Adds what one tag says, such as `Three-check`, `Chess960` or `Atomic 960`.
    pub(crate) fn with_tag(self, value: &str) -> Result<Rules, Fault> {
        let letters = value.chars().filter(|symbol| symbol.is_alphanumeric());
        let name = letters.collect::<String>().to_ascii_lowercase().replace("chess", "");
        // FICS's games with the standard rules from another start. `wild/0` and `wild/1` castle otherwise.
        let is_wild = matches!(
            name.strip_prefix("wild"),
            Some("2" | "3" | "4" | "5" | "6" | "7" | "8" | "8a")
        );
        let (variant, castling) = match &*name {
            _ if is_wild => (Variant::Chess, Castling::Standard),
            // It is Antichess with castling, which Antichess refuses.
            "giveaway" => (Variant::Antichess, Castling::Unsaid),
            "" | "fromposition" => (Variant::Chess, Castling::Unsaid),
            "standard" | "normal" | "classical" | "orthodox" => {
                (Variant::Chess, Castling::Standard)
            }
            "960"
            | "fischerrandom"
            | "fischerandom"
            | "fischer"
            | "frc"
            | "wildfr"
            | "freestyle"
            | "dfrc"
            | "double960"
            | "doublefischerrandom" => (Variant::Chess, Castling::Chess960),
            _ => {
                let bare = name.replace("960", "");
                // Antichess has just lost a part of its own name.
                let variant = bare.parse().or_else(|_| format!("{bare}chess").parse());
                let castling = if bare == name { Castling::Unsaid } else { Castling::Chess960 };
                (variant.map_err(|_| Fault::Variant(excerpt(value)))?, castling)
            }
        };
        let variant = match (self.variant, variant) {
            (Variant::Chess, named) | (named, Variant::Chess) => named,
            (first, second) if first == second => first,
            (first, second) => return Err(Fault::TwoVariants(first.title(), second.title())),
        };
        Ok(Rules {
            variant,
            castling: self.castling.max(castling),
            needs_fen: self.needs_fen || is_wild,
        })
    }

    /// Adds what the tag [`CHESS960`] says.
    pub(crate) fn with_chess960_tag(self, value: Option<&str>) -> Rules {
        let is_set = value == Some("1") && self.variant != Variant::Chess;
        if is_set { Rules { castling: Castling::Chess960, ..self } } else { self }
    }
}
