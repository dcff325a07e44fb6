use std::fmt;

use bitply_core::Color;

/// The result that closes a game's moves. It displays as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// That side won.
    Won(Color),
    /// The game was drawn.
    Drawn,
    /// The game goes on, or its result is not known.
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result, with whatever dash a word processor left in it.
    pub(crate) fn read(text: &str) -> Option<GameResult> {
        match text.split_once(['-', '‐', '‑', '–', '—', '−', ':']).unwrap_or((text, "")) {
            ("1", "0") => Some(GameResult::Won(Color::White)),
            ("0", "1") => Some(GameResult::Won(Color::Black)),
            ("1/2", "1/2" | "") | ("½", "½") | ("0.5", "0.5") => Some(GameResult::Drawn),
            ("*", "") => Some(GameResult::Unknown),
            _ => None,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameResult::Won(Color::White) => "1-0",
            GameResult::Won(Color::Black) => "0-1",
            GameResult::Drawn => "1/2-1/2",
            GameResult::Unknown => "*",
        })
    }
}
