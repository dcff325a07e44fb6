//! One move of movetext, in English or with the letters of another language.

use bitply_core::{Move, PieceKind, Reason, Variant};
use bitply_text::excerpt;

use crate::{cursor::Cursor, error::Fault, letters::Letters};

/// `letters` are those that were given for the pieces, if any.
pub(crate) fn read_move(
    text: &str,
    cursor: &Cursor,
    letters: Option<&Letters>,
) -> Result<Move, Fault> {
    let written = read_as_written(text, cursor, letters);
    match (written, letters.and_then(|letters| capital_pawn_capture(text, cursor, letters))) {
        (Ok(mv), Some(capture)) if mv != capture && mv.is_capture() => {
            Err(Fault::PieceOrFile(name(text, cursor)))
        }
        (Err(Fault::Move(name, refusal)), _) if refusal.reason() == Reason::Ambiguous => {
            Err(Fault::Move(name, refusal))
        }
        (_, Some(capture)) => Ok(capture),
        (written, None) => written,
    }
}

/// The legal pawn capture that a text in capitals may mean. In German, `DXC5` is the queen's
/// capture or the d-pawn's.
fn capital_pawn_capture(text: &str, cursor: &Cursor, letters: &Letters) -> Option<Move> {
    let [file @ b'A'..=b'H', b'X' | b'x' | b':', b'A'..=b'H', ..] = *text.as_bytes() else {
        return None;
    };
    let lowered = format!("{}{}", char::from(file.to_ascii_lowercase()), &text[1..]);
    let mv = read_as_written(&lowered, cursor, Some(letters)).ok()?;
    (mv.piece().kind() == PieceKind::PAWN && mv.is_capture()).then_some(mv)
}

fn read_as_written(text: &str, cursor: &Cursor, letters: Option<&Letters>) -> Result<Move, Fault> {
    let position = cursor.position();
    let name = || name(text, cursor);
    let english = match letters {
        Some(letters) => {
            letters.translate(text).map_err(|letter| Fault::UnlistedLetter(name(), letter))?
        }
        None => text.into(),
    };
    let foreign = || Letters::foreign_in(text).filter(|_| letters.is_none());
    match (position.parse_move(&english), foreign()) {
        // The Dutch write P for a knight.
        (Ok(_), Some('P'))
            if position
                .parse_move(&text.replacen('P', "N", 1))
                .map_or_else(|refusal| refusal.reason() == Reason::Ambiguous, |_| true) =>
        {
            Err(Fault::ForeignLetter(name(), 'P'))
        }
        (Ok(mv), _) => Ok(mv),
        (Err(_), _) if position.variant() != Variant::Crazyhouse && is_drop(&english) => {
            Err(Fault::Drop(name()))
        }
        (Err(_), Some(letter)) => Err(Fault::ForeignLetter(name(), letter)),
        (Err(refusal), None) if refusal.reason() == Reason::BadNotation => {
            Err(Fault::Word(excerpt(text)))
        }
        (Err(refusal), None) => Err(Fault::Move(name(), refusal)),
    }
}

fn is_drop(text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'@', b'a'..=b'h', ..] | [b'@', b'a'..=b'h', ..])
}

/// The move as messages name it, such as `12... Nf6`.
fn name(text: &str, cursor: &Cursor) -> String {
    format!("{} {}", cursor.number(), excerpt(text).trim_matches('"'))
}
