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

const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];

/// The half-points of White and Black, which `*` does not give. Arbiters award any two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Score(Option<[u8; 2]>);

impl Score {
    /// Reads a result, with whatever dash a word processor left in it.
    pub(crate) fn read(text: &str) -> Option<Score> {
        let half_points = |points: &str| match points.trim().trim_end_matches(['F', 'f']) {
            "1" | "+" => Some(2),
            "1/2" | "½" | "0.5" | "0,5" => Some(1),
            "0" => Some(0),
            dash => dash.strip_prefix(DASHES).filter(|rest| rest.is_empty()).map(|_| 0),
        };
        let has_digit = text.starts_with(|symbol: char| symbol.is_numeric());
        let (white, black) = match text {
            "*" => return Some(Score(None)),
            "1/2" | "½" => ("½", "½"),
            // Without a colon, `+-` and its kin are glyphs.
            _ if text.contains(':') => text.split_once(':')?,
            _ => text
                .split_once(DASHES)
                .filter(|(_, black)| has_digit && !black.starts_with(['+', '-']))?,
        };
        Some(Score(Some([half_points(white)?, half_points(black)?])))
    }

    /// Whether the text is White's points alone, with or without the dash that follows them.
    pub(crate) fn is_first_half(text: &str) -> bool {
        let points = text.trim_end_matches(|symbol| symbol == ':' || DASHES.contains(&symbol));
        matches!(points, "0" | "1" | "1/2" | "½" | "0.5" | "0,5")
    }

    /// Whether it is anything but `*`.
    pub(crate) fn is_final(self) -> bool {
        self.0.is_some()
    }

    /// Whether the text reads as castling too.
    pub(crate) fn is_like_castling(text: &str) -> bool {
        text.starts_with('0') && text.ends_with('0') && !text.contains(':')
    }

    /// An arbiter's result that the standard lacks is unknown.
    pub(crate) fn result(self) -> GameResult {
        match self.0 {
            Some([2, 0]) => GameResult::Won(Color::White),
            Some([0, 2]) => GameResult::Won(Color::Black),
            Some([1, 1]) => GameResult::Drawn,
            _ => GameResult::Unknown,
        }
    }

    pub(crate) fn is_irregular(self) -> bool {
        self.is_final() && self.result() == GameResult::Unknown
    }

    /// Standard movetext has only `*` for an irregular result.
    pub(crate) fn agrees_with(self, other: Score) -> bool {
        self.result() == other.result() && (self == other || self.0.is_none() || other.0.is_none())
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
