//! A shortcut for a FEN of standard chess as programs write it. Whatever it does not settle goes the
//! long way, which also says what is wrong.

use crate::{Color, PieceKind, PieceSet, Position, Ruleset, Square, Variant};

/// By byte: the code of the standard piece of that letter, and the number of squares that the byte stands for.
static SYMBOLS: [(u8, u8); 256] = {
    let mut symbols = [(0, 0); 256];
    let mut index = 0;
    while index < 12 {
        let piece = PieceKind::STANDARD[index / 2].of(Color::ALL[index % 2]);
        symbols[piece.letter() as usize] = (piece.code(), 1);
        symbols[b'1' as usize + index % 8] = (0, 1 + index as u8 % 8);
        index += 1;
    }
    symbols
};

/// The position of a playable FEN with all six fields, single spaces and castling rights such as `KQk`.
#[inline]
pub(super) fn usual_fen<S: PieceSet>(fen: &str, ruleset: Ruleset) -> Option<Position<S>> {
    if ruleset != Ruleset::new(Variant::Chess, false) {
        return None;
    }
    // The short fields are found from the end, so that the board is passed over only once.
    let mut fields = fen.as_bytes().rsplitn(6, |&byte| byte == b' ');
    let number = read_number(fields.next()?).filter(|&number| number > 0)?;
    let clock = read_number(fields.next()?)?;
    let skipped = match *fields.next()? {
        [b'-'] => None,
        [file, rank] => {
            Some(Square::from_row_column(rank.wrapping_sub(b'1'), file.wrapping_sub(b'a'))?)
        }
        _ => return None,
    };
    let rights = fields.next().filter(|rights| (1..=4).contains(&rights.len()))?;
    let turn = match fields.next()? {
        b"w" => Color::White,
        b"b" => Color::Black,
        _ => return None,
    };

    let mut position = Position::blank(ruleset, turn, clock, number);
    place_pieces(&mut position, fields.next()?)?;
    for right in if rights == b"-" { b"" } else { rights } {
        position.castling_rooks |= match right {
            b'K' => Square::H1,
            b'Q' => Square::A1,
            b'k' => Square::H8,
            b'q' => Square::A8,
            _ => return None,
        };
    }
    let mut is_playable = true;
    position.examine_as_chess(&mut |_| is_playable = false);
    position.examine_rights(skipped, &mut |_| is_playable = false);
    is_playable.then_some(position)
}

fn read_number(digits: &[u8]) -> Option<u32> {
    let add = |number, &digit: &u8| Some(10 * number + char::from(digit).to_digit(10)?);
    // Nine digits cannot overflow.
    (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}

/// No branch depends on a byte, since pieces and gaps cannot be predicted.
#[inline(always)]
fn place_pieces<S: PieceSet>(position: &mut Position<S>, board: &[u8]) -> Option<()> {
    let mut mailbox = [0; 64];
    // These count squares in the FEN's order, from a8.
    let (mut passed, mut rank_end) = (0_usize, 8);
    let mut is_malformed = board.len() > 71;
    for &byte in &board[..board.len().min(71)] {
        let (code, width) = SYMBOLS[usize::from(byte)];
        mailbox[(passed % 64) ^ 56] = code;
        passed += usize::from(width);
        is_malformed |= (width == 0) & ((byte != b'/') | (passed != rank_end));
        rank_end += 8 * usize::from(width == 0);
    }
    if is_malformed || (passed, rank_end) != (64, 64) {
        return None;
    }
    position.place_all(mailbox);
    Some(())
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::{format, string::String};

    use super::*;
    use crate::{NAMED_POSITIONS, Setup};

    #[test]
    fn the_shortcut_agrees_with_the_long_way_on_every_slip_of_one_character() {
        let en_passant = "rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b Kq e3 0 4294967295";
        let mut settled = 0;
        for fen in
            NAMED_POSITIONS.iter().map(|&(_, fen)| fen).chain([en_passant, &en_passant[..60]])
        {
            for place in 0..fen.len() {
                let symbols = (' '..='~').map(String::from).chain([String::new()]);
                for (symbol, replaced) in
                    symbols.flat_map(|symbol| [(symbol.clone(), 0), (symbol, 1)])
                {
                    let text = format!("{}{symbol}{}", &fen[..place], &fen[place + replaced..]);
                    let Some(quick): Option<Position> = usual_fen(&text, Ruleset::default()) else {
                        continue;
                    };
                    let setup = Setup::from_fen(&text).unwrap();
                    assert_eq!(quick.to_setup(), setup, "{text}");
                    assert_eq!(quick.key(), setup.to_position().unwrap().key(), "{text}");
                    settled += 1;
                }
            }
        }
        assert!(settled > 1000, "{settled}");
    }
}
