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

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

pub(crate) fn describes_start(name: &str) -> bool {
    ["FEN", "SetUp", "Variant"].iter().any(|fixed| fixed.eq_ignore_ascii_case(name))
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
    variant.into_iter().chain(setup.into_iter().flatten())
}

/// What a game's `Variant` tags say.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) variant: Variant,
    pub(crate) castling: Castling,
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
        let (variant, castling) = match &*name {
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
        Ok(Rules { variant, castling: self.castling.max(castling) })
    }
}
