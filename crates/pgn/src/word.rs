//! What a word of movetext is.

use crate::GameResult;

pub(crate) enum Word<'a> {
    /// A move number, or a mark that belongs to the move before it.
    Filler,
    Result(GameResult),
    Nag(u8),
    /// Anything else, and the glyph that ends it.
    Move(&'a str, Option<u8>),
}

impl Word<'_> {
    pub(crate) fn read(text: &str) -> Word<'_> {
        if let Some(result) = GameResult::read(text) {
            return Word::Result(result);
        }
        let unnumbered = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let text = match unnumbered.trim_start_matches(['.', '…']) {
            "" if !text.starts_with('0') => "",
            rest if rest.len() < unnumbered.len() => rest,
            _ => text,
        };
        if let Some(nag) = glyph(text) {
            return Word::Nag(nag);
        }
        let bare = text.trim_end_matches(['!', '?', '‼', '⁇', '⁈', '⁉']);
        let nag = glyph(&text[bare.len()..]);
        match bare.trim_end_matches(['+', '#']) {
            "" | "e.p." | "e.p" | "ep" => nag.map_or(Word::Filler, Word::Nag),
            _ => Word::Move(bare, nag),
        }
    }
}

/// Whether the word is just a move number, which is worth knowing before it is decoded.
#[inline]
pub(crate) fn is_number(word: &[u8]) -> bool {
    word.ends_with(b".") && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'))
}

fn glyph(text: &str) -> Option<u8> {
    Some(match text {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        "N" => 146,
        _ => text.strip_prefix('$')?.parse().ok()?,
    })
}
