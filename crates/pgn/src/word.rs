//! What a word of movetext is. It may join a number, moves, glyphs and a result.

use std::borrow::Cow;

use bitply_core::{Move, Reason};
use bitply_text::excerpt;

use crate::{
    cursor::Cursor, error::Fault, glyph, letters::Letters, moves::read_move, result::Score,
};

/// No word with a meaning is longer, and the work on one grows with the square of its length.
const MAX_BYTES: usize = 64;

#[derive(Default)]
pub(crate) struct Word {
    pub(crate) mv: Option<Move>,
    pub(crate) nags: Vec<u8>,
    pub(crate) result: Option<(Score, String)>,
}

impl Word {
    /// The text up to its second move, and the rest: `e4!c5` gives `e4!` and `c5`. `letters` are
    /// those that were given for the pieces, if any.
    pub(crate) fn read_first<'a>(
        text: &'a str,
        cursor: &Cursor,
        letters: Option<&Letters>,
    ) -> Result<(Word, &'a str), Fault> {
        let fault = match Word::read(text, cursor, letters) {
            Ok(word) => return Ok((word, "")),
            // A refused `e4:d5` is one move, and is not tried as two.
            Err(fault) if matches!(fault, Fault::Move(..)) || text.len() > MAX_BYTES => {
                return Err(fault);
            }
            Err(fault) => fault,
        };
        let cuts = (1..text.len()).filter_map(|cut| text.split_at_checked(cut));
        for (first, rest) in cuts.filter(|(first, rest)| may_join(first, rest)) {
            match Word::read(first, cursor, letters) {
                Ok(word)
                    if word.mv.is_some() || word.nags.iter().any(|nag| !PREFIXES.contains(nag)) =>
                {
                    return Ok((word, rest));
                }
                Ok(_) | Err(Fault::Word(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Err(fault)
    }

    fn read(text: &str, cursor: &Cursor, letters: Option<&Letters>) -> Result<Word, Fault> {
        if text.len() > MAX_BYTES {
            let is_filler = text.chars().all(|symbol| matches!(symbol, '.' | '!' | '?'));
            return if is_filler { Ok(Word::default()) } else { Err(Fault::Word(excerpt(text))) };
        }
        let text = with_plain_dashes(text);
        if let Some(word) = Word::of_marks(&text) {
            return Ok(word);
        }
        // `Δ` and its kin stand before their move, and even before its number.
        let prefix = |text| glyph::split_first(text).and_then(|(nag, rest)| Some((nag?, rest)));
        let (prefix, text) =
            match prefix(without_number(&text)).filter(|(nag, _)| PREFIXES.contains(nag)) {
                Some((nag, rest)) => (Some(nag), without_number(rest)),
                None => (None, without_number(&text)),
            };
        let mut word =
            Word::of_marks(text).map_or_else(|| Word::of_move(text, cursor, letters), Ok)?;
        word.nags.extend(prefix);
        Ok(word)
    }

    /// The shortest start of the text that is a legal move, with nothing but marks after it.
    fn of_move(text: &str, cursor: &Cursor, letters: Option<&Letters>) -> Result<Word, Fault> {
        let mut refusal: Option<Fault> = None;
        for end in (2..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let (written, marks) = text.split_at(end);
            let Some(mut word) = Word::of_marks(marks) else { continue };
            match read_move(written, cursor, letters) {
                // `bxc8=N` is a pawn's move, and not a bishop's `bxc8` with the glyphs `=` and `N`.
                Ok(mv)
                    if mv.promotion().is_none() && promotes_later(text, end, cursor, letters) => {}
                Ok(mv) => {
                    // In `Qh5+=`, the `+` is the check if there is one.
                    if let Some(rest) = marks.strip_prefix('+').and_then(Word::of_marks)
                        && cursor.position().gives_check(mv)
                    {
                        word = rest;
                    }
                    return Ok(Word { mv: Some(mv), ..word });
                }
                // `e8=D` is refused for its letter, and not as `e8` with the glyphs `=` and `D`.
                Err(fault) if refusal.as_ref().is_none_or(|earlier| is_closer(&fault, earlier)) => {
                    refusal = Some(fault)
                }
                Err(_) => {}
            }
        }
        Err(refusal.unwrap_or_else(|| Fault::Word(excerpt(text))))
    }

    /// Glyphs and punctuation, and perhaps a result after them.
    fn of_marks(mut text: &str) -> Option<Word> {
        let mut word = Word::default();
        while !text.is_empty() {
            if let Some((score, written)) = closing_score(text) {
                word.result = Some((score, written.into()));
                break;
            }
            let (nag, rest) = glyph::split_first(text)?;
            word.nags.extend(nag);
            text = rest;
        }
        Some(word)
    }
}

/// Whether `first` ends in a mark, and `rest` may start with a move or its number.
fn may_join(first: &str, rest: &str) -> bool {
    let starts_move = |symbol: char| symbol.is_alphanumeric() || ('♔'..='♟').contains(&symbol);
    let ends_in_mark = !first.ends_with(char::is_alphanumeric)
        || first.starts_with('$') && !rest.starts_with(|symbol: char| symbol.is_ascii_digit());
    let has_move = rest.contains(|symbol: char| symbol.is_ascii_digit() || symbol == 'O');
    ends_in_mark && rest.starts_with(starts_move) && has_move
}

/// Whether the fault of a longer start of a word says more than that of a shorter one.
fn is_closer(later: &Fault, earlier: &Fault) -> bool {
    let is_vague = match earlier {
        Fault::Move(_, refusal) => refusal.reason() == Reason::PromotionRequired,
        other => matches!(other, Fault::Word(_)),
    };
    is_vague && !matches!(later, Fault::Word(_))
}

/// Whether a start of the text that goes on past `end` is a promotion, even one by a pinned pawn.
fn promotes_later(text: &str, end: usize, cursor: &Cursor, letters: Option<&Letters>) -> bool {
    let mut longer = (end + 1..=text.len()).filter_map(|end| text.get(..end));
    text[..end].ends_with(['1', '8'])
        && longer.any(|start| match read_move(start, cursor, letters) {
            Ok(mv) => mv.promotion().is_some(),
            Err(Fault::Move(_, refusal)) => {
                matches!(refusal.reason(), Reason::KingInCheck | Reason::ExplodesOwnKing)
            }
            Err(_) => false,
        })
}

const PREFIXES: std::ops::RangeInclusive<u8> = 140..=145;

/// A result that is the whole text, but for a full stop. `0-0` is left to be castling.
fn closing_score(text: &str) -> Option<(Score, &str)> {
    let text = text.trim_end_matches('.');
    Some((Score::read(text).filter(|_| !Score::is_like_castling(text))?, text))
}

/// Whether a word of a game that is being skipped ends it.
pub(crate) fn has_result(text: &str) -> bool {
    let mut endings = text.char_indices().map(|(start, _)| &text[start..]);
    text.len() <= MAX_BYTES && endings.any(|ending| closing_score(ending).is_some())
}

pub(crate) fn with_plain_dashes(text: &str) -> Cow<'_, str> {
    let is_dash = |symbol| matches!(symbol, '\u{2010}'..='\u{2015}' | '−');
    if text.contains(is_dash) { text.replace(is_dash, "-").into() } else { text.into() }
}

pub(crate) fn without_number(text: &str) -> &str {
    let unnumbered = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    match unnumbered.trim_start_matches(['.', '…']) {
        "" if !text.starts_with('0') => "",
        rest if rest.len() < unnumbered.len() => rest,
        _ => text,
    }
}

/// Whether the word is just a move number, which is worth knowing before it is decoded.
#[inline]
pub(crate) fn is_number(word: &[u8]) -> bool {
    word.ends_with(b".") && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'))
}

/// Whether the word is, or starts with, the number of White's first move.
#[inline]
pub(crate) fn is_first_number(word: &[u8]) -> bool {
    word.starts_with(b"1.") && word.get(2) != Some(&b'.')
}

/// Whether the word can be nothing but a move in English, or an error.
#[inline(always)]
pub(crate) fn is_plain_move(word: &[u8]) -> bool {
    match word[..word.len() - usize::from(matches!(word.last(), Some(b'+' | b'#')))] {
        [b'0' | b'P', ..] => false,
        [.., b'1'..=b'8' | b'O'] | [.., b'=', b'Q' | b'R' | b'B' | b'N'] => true,
        _ => false,
    }
}
