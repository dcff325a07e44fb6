use core::str::FromStr;

use super::{
    error::{Fault, FenError, MAX_BYTES},
    usual::usual_fen,
    variant_fields::{is_count_of_checks, read_checks, read_pocket_field, read_pockets},
};
use crate::{
    CastlingSide, Color, Piece, PieceKind, PieceSet, Position, Ruleset, Setup, Square, Variant,
    notation::symbols::{is_blank, is_dash, is_quote},
    square::column_of,
};

impl Position {
    /// Reads a FEN, an X-FEN or a Shredder FEN.
    ///
    /// What is sloppy but has one meaning is accepted: missing trailing fields, any whitespace,
    /// quotes, typographic dashes, move number 0. Castling rights given as files switch Chess960
    /// on. For another [`PieceSet`], use [`str::parse`], and for a variant, [`Variant::read_fen`].
    ///
    /// # Errors
    /// A field cannot be read, or the position cannot be played.
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        read_fen(fen, Ruleset::default())
    }

    /// Reads a FEN as Chess960, where `K` and `Q` mean the outermost rooks.
    ///
    /// # Errors
    /// As [`Position::from_fen`].
    pub fn from_fen_chess960(fen: &str) -> Result<Position, FenError> {
        Variant::Chess.read_fen(fen, true)
    }
}

impl<S: PieceSet> FromStr for Position<S> {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position<S>, FenError> {
        read_fen(fen, Ruleset::default())
    }
}

impl Setup {
    /// Reads a FEN as [`Position::from_fen`] does, but without asking that it can be played.
    ///
    /// # Errors
    /// A field cannot be read.
    pub fn from_fen(fen: &str) -> Result<Setup, FenError> {
        Variant::Chess.read_setup(fen)
    }
}

impl Variant {
    /// Reads a FEN of this variant, as [`Position::from_fen`] does. With `chess960`, it does so as
    /// [`Position::from_fen_chess960`].
    ///
    /// | Variant | What is written | What is also read |
    /// |---|---|---|
    /// | Crazyhouse | `[Qn]` after the board, and `Q~` for a promoted queen | `/Qn`, `[-]`, and `Qn` as a seventh field |
    /// | Three-check | the checks left, before the clocks: `3+2 0 1` | the checks given, last: `0 1 +0+1` |
    ///
    /// Without those fields, the pockets are empty and no check has been given.
    ///
    /// # Errors
    /// A field cannot be read, or the variant cannot have the position.
    #[inline]
    pub fn read_fen(self, fen: &str, chess960: bool) -> Result<Position, FenError> {
        read_fen(fen, Ruleset::new(self, chess960))
    }

    /// Reads a FEN as [`Variant::read_fen`] does, but without asking that it can be played.
    ///
    /// # Errors
    /// A field cannot be read.
    pub fn read_setup(self, fen: &str) -> Result<Setup, FenError> {
        read_setup(fen, self).map_err(FenError)
    }
}

#[inline]
pub(super) fn read_fen<S: PieceSet>(fen: &str, ruleset: Ruleset) -> Result<Position<S>, FenError> {
    usual_fen(fen, ruleset).map_or_else(|| read_any_fen(fen, ruleset), Ok)
}

#[inline(never)]
fn read_any_fen<S: PieceSet>(fen: &str, ruleset: Ruleset) -> Result<Position<S>, FenError> {
    let mut setup = ruleset.variant.read_setup(fen)?;
    if ruleset.chess960 {
        setup.set_chess960(true);
    }
    setup.to_position_with().map_err(|error| FenError(Fault::Unplayable(error)))
}

fn read_setup(fen: &str, variant: Variant) -> Result<Setup, Fault> {
    if fen.len() > MAX_BYTES {
        return Err(Fault::TooLong);
    }
    let fen = fen.trim_matches(|symbol| is_blank(symbol) || is_quote(symbol));
    let mut fields = fen.split(is_blank).filter(|field| !field.is_empty());
    let mut setup = Setup::empty();
    setup.set_variant(variant);

    let ranks = read_pockets(&mut setup, fields.next().ok_or(Fault::Empty)?)?;
    read_board(&mut setup, ranks)?;
    read_checks(&mut setup, fields.clone().filter(|field| is_count_of_checks(field)))?;
    let mut fields = fields.filter(|field| !is_count_of_checks(field));
    setup.set_turn(match fields.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(_) => return Err(Fault::Turn),
    });
    let mut next_given = || fields.next().filter(|field| !field.chars().all(is_dash));
    for symbol in next_given().unwrap_or("").chars().filter(|&symbol| !is_dash(symbol)) {
        read_castling_right(&mut setup, symbol)?;
    }
    let skipped = next_given().map(Square::from_str).transpose();
    setup.set_skipped_square(skipped.map_err(|_| Fault::EnPassant)?);
    let mut number = |name| next_given().map_or(Ok(0), str::parse).map_err(|_| Fault::Number(name));
    setup.set_halfmove_clock(number("halfmove clock")?);
    setup.set_fullmove_number(number("move number")?);

    if let Some(field) = fields.next() {
        read_pocket_field(&mut setup, field)?;
    }
    fields.next().map_or(Ok(setup), |_| Err(Fault::Trailing))
}

fn read_board(setup: &mut Setup, field: &str) -> Result<(), Fault> {
    let ranks = field.strip_suffix('/').unwrap_or(field).split('/');
    match ranks.clone().count() {
        8 => {}
        count => return Err(Fault::RankCount(count)),
    }
    for (row, rank) in (0..8).rev().zip(ranks) {
        let mut length = 0;
        let mut symbols = rank.chars().peekable();
        while let Some(symbol) = symbols.next() {
            if symbol == '~' {
                return Err(Fault::PromotedMark(row + 1));
            }
            if let '1'..='8' = symbol {
                length += symbol as usize - '0' as usize;
                continue;
            }
            let piece = Piece::from_letter(symbol).ok_or(Fault::Symbol(symbol, row + 1))?;
            let unmarked = if setup.variant() == Variant::Antichess { "Pp" } else { "PpKk" };
            let is_promoted = !unmarked.contains(symbol) && symbols.next_if_eq(&'~').is_some();
            if length < 8 {
                let square = Square::at(row, length as u8);
                setup.put(square, piece);
                if is_promoted {
                    setup.set_promoted(setup.promoted() | square);
                }
            }
            length += 1;
        }
        if length != 8 {
            return Err(Fault::RankLength(row + 1, length));
        }
    }
    Ok(())
}

fn read_castling_right(setup: &mut Setup, symbol: char) -> Result<(), Fault> {
    let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
    let rook = match symbol.to_ascii_uppercase() {
        'K' => outermost_rook(setup, color, CastlingSide::KingSide),
        'Q' => outermost_rook(setup, color, CastlingSide::QueenSide),
        file => {
            setup.set_chess960(true);
            Square::at(color.row(0), column_of(file).ok_or(Fault::CastlingSymbol(symbol))?)
        }
    };
    setup.set_castling_rooks(setup.castling_rooks() | rook);
    Ok(())
}

/// Falls back on the corner, where validation then reports what is missing.
pub(super) fn outermost_rook(setup: &Setup, color: Color, side: CastlingSide) -> Square {
    let row = color.row(0);
    let king = setup.squares_of(PieceKind::KING.of(color)).first().filter(|king| king.row() == row);
    king.and_then(|king| side.outermost(king, setup.squares_of(PieceKind::ROOK.of(color))))
        .unwrap_or(side.corner(row))
}
