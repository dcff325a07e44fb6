//! The position that a game's tags start it from.

use bitply_core::{Bitboard, Color, Position, SetupError, Square};

use crate::{
    error::Fault,
    tag_list::TagList,
    tags::{CHESS960, Castling, Rules},
    warning::Flaw,
};

/// The start, and any repair that it needed. An empty `FEN` tag is the same as none.
pub(crate) fn read(fen: Option<&str>, rules: Rules) -> Result<(Position, Option<Flaw>), Fault> {
    let Rules { variant, castling, needs_fen } = rules;
    let fen = fen.filter(|fen| !fen.trim().is_empty());
    if needs_fen && fen.is_none() {
        return Err(Fault::WildWithoutFen);
    }
    let usual = || variant.startpos().fen().to_string();
    let fen = fen.map_or_else(usual, String::from);
    let error = match variant.read_fen(&fen, castling == Castling::Chess960) {
        Ok(start) => return Ok((start, None)),
        Err(error) => error,
    };
    let refusal = || Fault::Fen(error);
    let cause = error.setup_error().ok_or_else(refusal)?;
    let mut setup = variant.read_setup(&fen).map_err(Fault::Fen)?;
    if castling == Castling::Unsaid
        && let Ok(start) = variant.read_fen(&fen, true)
        && is_like_chess960(&start)
    {
        // One side's rights alone may also be left over from a standard game.
        let is_sure = Color::ALL.into_iter().all(|color| rook_files(&start, color) != 0);
        return Ok((start, (!is_sure).then_some(Flaw::AssumedChess960)));
    }

    if castling == Castling::Chess960 {
        setup.set_chess960(true);
    }
    loop {
        let stale = match setup.to_position() {
            Ok(start) => return Ok((start, Some(Flaw::stale_castling(cause)))),
            Err(
                SetupError::CastlingWithoutRook(rook) | SetupError::CastlingNeedsChess960(_, rook),
            ) => rook.into(),
            Err(SetupError::CastlingWithoutKing(Color::White)) => Bitboard::rank_of(Square::A1),
            Err(SetupError::CastlingWithoutKing(Color::Black)) => Bitboard::rank_of(Square::A8),
            Err(_) => return Err(refusal()),
        };
        setup.set_castling_rooks(setup.castling_rooks() - stale);
    }
}

/// Whether the tags still give this start, now that the tag `changed` has been set or removed.
pub(crate) fn is_described(start: &Position, tags: &TagList, changed: &str) -> bool {
    // We ignore `SetUp` in reading, but other programs look at it before they read the FEN.
    if changed.eq_ignore_ascii_case("SetUp") {
        return match tags.get("SetUp") {
            Some("1") => true,
            Some("0") | None => *start == start.variant().startpos(),
            Some(_) => false,
        };
    }
    if tags.get(changed).is_some_and(|value| value.trim().is_empty()) {
        return false;
    }
    let rules = Rules::default().with_tag(tags.get("Variant").unwrap_or(""));
    let described =
        rules.and_then(|rules| read(tags.get("FEN"), rules.with_chess960_tag(tags.get(CHESS960))));
    described.is_ok_and(|(described, _)| described == *start)
}

/// Whether both sides' rights can come from one array, or the board is a start with two.
fn is_like_chess960(position: &Position) -> bool {
    const START_SQUARES: Bitboard = Bitboard::from_bits(0xffff_0000_0000_ffff);
    let [white, black] = Color::ALL.map(|color| rook_files(position, color));
    let [white_king, black_king] = Color::ALL.map(|color| position.king(color).column());
    let queen_side = (1 << white_king) - 1;
    let is_mirrored = white_king == black_king
        && [queen_side, !queen_side].iter().all(|wing| ((white | black) & wing).count_ones() <= 1);
    white == 0 || black == 0 || is_mirrored || position.occupied() == START_SQUARES
}

/// A bit for the file of each rook that may castle.
fn rook_files(position: &Position, color: Color) -> u8 {
    let rooks = position.castling_rooks() & position.by_color(color);
    rooks.into_iter().fold(0, |files, rook| files | 1 << rook.column())
}
