//! What Crazyhouse and Three-check add to a FEN.

use core::fmt::{self, Write};

use super::error::Fault;
use crate::{
    Color, Piece, Setup, Variant,
    notation::symbols::is_dash,
    position::{CHECKS_TO_WIN, POCKET_KINDS},
};

/// Reads the pockets at the end of the board field, and returns the eight ranks before them. They
/// are written as `[Qn]`, or on Lichess as a ninth rank.
pub(super) fn read_pockets<'a>(setup: &mut Setup, field: &'a str) -> Result<&'a str, Fault> {
    let is_crazyhouse = setup.variant() == Variant::Crazyhouse;
    let bracketed = field.strip_suffix(']').and_then(|field| field.split_once('['));
    let is_letters = |rank: &str| rank.chars().all(|symbol| symbol.is_ascii_alphabetic());
    let ninth_rank = field.rsplit_once('/').filter(|(ranks, last)| {
        ranks.matches('/').count() == 7
            && (is_crazyhouse || is_letters(last) && (1..8).contains(&last.len()))
    });
    let (ranks, pockets) = bracketed.or(ninth_rank).unwrap_or((field, ""));
    // python-chess marks a promoted king of Antichess too, though nothing hangs on it there.
    let is_marked = field.contains('~') && setup.variant() != Variant::Antichess;
    if !is_crazyhouse && (ranks != field || is_marked) {
        return Err(Fault::NeedsCrazyhouse);
    }
    fill_pockets(setup, pockets).map(|()| ranks)
}

/// Reads the pockets as chess.com writes them, in a seventh field.
pub(super) fn read_pocket_field(setup: &mut Setup, field: &str) -> Result<(), Fault> {
    let mut pieces =
        Color::ALL.into_iter().flat_map(|color| POCKET_KINDS.map(|kind| kind.of(color)));
    match setup.variant() {
        _ if !is_pocket_field(field) || pieces.any(|piece| setup.in_pocket(piece) > 0) => {
            Err(Fault::Trailing)
        }
        Variant::Crazyhouse => fill_pockets(setup, field),
        _ if field.chars().all(is_dash) => Err(Fault::Trailing),
        _ => Err(Fault::NeedsCrazyhouse),
    }
}

pub(super) fn is_pocket_field(field: &str) -> bool {
    field.chars().all(|symbol| "QRBNPqrbnp".contains(symbol) || is_dash(symbol))
}

fn fill_pockets(setup: &mut Setup, pockets: &str) -> Result<(), Fault> {
    for symbol in pockets.chars().filter(|&symbol| !is_dash(symbol)) {
        let piece = Piece::from_letter(symbol).filter(|piece| POCKET_KINDS.contains(&piece.kind()));
        let piece = piece.ok_or(Fault::PocketSymbol(symbol))?;
        setup.set_in_pocket(piece, setup.in_pocket(piece).saturating_add(1));
    }
    Ok(())
}

pub(super) fn write_pockets(text: &mut impl Write, in_pocket: impl Fn(Piece) -> u8) -> fmt::Result {
    text.write_char('[')?;
    for piece in Color::ALL.into_iter().flat_map(|color| POCKET_KINDS.map(|kind| kind.of(color))) {
        (0..in_pocket(piece)).try_for_each(|_| text.write_char(piece.letter()))?;
    }
    text.write_char(']')
}

/// Whether a field is like `3+2` or `+0+1`.
pub(super) fn is_count_of_checks(field: &str) -> bool {
    let is_numeric = field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'+');
    is_numeric && field.rfind('+').is_some_and(|place| place > 0)
}

/// Reads the checks left, as in `3+2`, or the checks given, as in Lichess's `+0+1`. White's come first.
pub(super) fn read_checks<'a>(
    setup: &mut Setup,
    mut fields: impl Iterator<Item = &'a str>,
) -> Result<(), Fault> {
    let Some(field) = fields.next() else { return Ok(()) };
    if setup.variant() != Variant::ThreeCheck {
        return Err(Fault::NeedsThreeCheck);
    }
    let left = match *field.as_bytes() {
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => {
            [white, black].map(|digit| digit - b'0')
        }
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => {
            [white, black].map(|digit| CHECKS_TO_WIN - (digit - b'0'))
        }
        _ => return Err(Fault::Checks),
    };
    setup.set_checks_left(Color::White, left[0]).set_checks_left(Color::Black, left[1]);
    fields.next().map_or(Ok(()), |_| Err(Fault::Checks))
}
