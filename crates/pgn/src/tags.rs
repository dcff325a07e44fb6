//! What tags mean.

use bitply_core::Position;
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
    let variant = start.is_chess960().then(|| ("Variant", "Chess960".into()));
    let setup = (*start != Position::startpos())
        .then(|| [("SetUp", "1".into()), ("FEN", start.fen().to_string())]);
    variant.into_iter().chain(setup.into_iter().flatten())
}

/// What a `Variant` tag says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variant {
    Unsaid,
    Standard,
    Chess960,
}

pub(crate) fn read_variant(variant: &str) -> Result<Variant, Fault> {
    let letters = variant.chars().filter(|symbol| symbol.is_alphanumeric());
    match &*letters.collect::<String>().to_ascii_lowercase().replace("chess", "") {
        "" | "fromposition" => Ok(Variant::Unsaid),
        "standard" | "normal" | "classical" | "orthodox" => Ok(Variant::Standard),
        "960"
        | "fischerrandom"
        | "fischerandom"
        | "fischer"
        | "frc"
        | "wildfr"
        | "freestyle"
        | "dfrc"
        | "double960"
        | "doublefischerrandom" => Ok(Variant::Chess960),
        _ => Err(Fault::Variant(excerpt(variant))),
    }
}
