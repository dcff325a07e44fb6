use std::fmt;

use bitply_core::Color;

/// The result that closes a game's moves. It displays as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That side won.
    Won(Color),
    /// The game was drawn.
    Drawn,
    /// The game goes on, or its result is not known.
    #[default]
    Unknown,
}

impl Outcome {
    /// Reads a result, with whatever dash a word processor left in it.
    pub(crate) fn read(text: &str) -> Option<Outcome> {
        match text.split_once(['-', '‐', '‑', '–', '—', '−', ':']).unwrap_or((text, "")) {
            ("1", "0") => Some(Outcome::Won(Color::White)),
            ("0", "1") => Some(Outcome::Won(Color::Black)),
            ("1/2", "1/2" | "") | ("½", "½") | ("0.5", "0.5") => Some(Outcome::Drawn),
            ("*", "") => Some(Outcome::Unknown),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Won(Color::White) => "1-0",
            Outcome::Won(Color::Black) => "0-1",
            Outcome::Drawn => "1/2-1/2",
            Outcome::Unknown => "*",
        })
    }
}
