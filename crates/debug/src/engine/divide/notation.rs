//! The ways in which engines spell a move, read without a position.

use bitply_core::Square;

const PIECE_LETTERS: [char; 6] = ['K', 'Q', 'R', 'B', 'N', 'P'];

/// The UCI form of a move that names both its squares, such as `Ng1-f3` or `e7xd8=Q`, or of a drop.
pub fn as_uci(word: &str) -> Option<String> {
    if let Some((piece, square)) = word.split_once('@') {
        let letter =
            if piece.is_empty() { 'P' } else { piece.parse::<char>().ok()?.to_ascii_uppercase() };
        return Some(format!("{letter}@{}", square.parse::<Square>().ok()?));
    }
    let bare = word.to_ascii_lowercase().replace(['-', 'x', '=', '(', ')'], "");
    let (from, rest) = leading_square(&bare)?;
    let (to, promotion) = leading_square(rest)?;
    (promotion.len() <= 1).then(|| format!("{from}{to}{promotion}"))
}

/// The square that starts the text, perhaps after a piece's letter, and what follows it.
fn leading_square(text: &str) -> Option<(Square, &str)> {
    let is_piece = |letter: char| PIECE_LETTERS.contains(&letter.to_ascii_uppercase());
    [Some(text), text.strip_prefix(is_piece)].into_iter().flatten().find_map(|text| {
        let (name, rest) = text.split_at_checked(2)?;
        Some((name.parse().ok()?, rest))
    })
}

/// Whether the word has the form of SAN, whatever the position.
pub fn is_san(word: &str) -> bool {
    let bare = word.strip_prefix(PIECE_LETTERS).unwrap_or(word).replace(['x', '='], "");
    let bare =
        bare.strip_suffix(['Q', 'R', 'B', 'N', 'K', 'q', 'r', 'b', 'n', 'k']).unwrap_or(&bare);
    matches!(
        bare.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h' | b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
    )
}

/// The UCI form of a move that is written as two words, as in `e2 -> e4`.
pub fn square_pair(first: &str, second: &str) -> Option<String> {
    first.to_ascii_lowercase().parse::<Square>().ok()?;
    as_uci(&format!("{first}{second}"))
}
