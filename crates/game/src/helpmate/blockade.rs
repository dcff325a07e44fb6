//! Proves, with no search, that a locked pawn wall keeps one side from ever giving check.
//!
//! Pieces that roam behind a wall make too many positions to visit. With a bishop on each side of
//! it, there are already over 100,000. So each piece is given a range instead: every square that it
//! could reach if no pawn ever captured, was captured or promoted. If the ranges allow no capture by
//! a pawn or of a pawn, that assumption holds for ever, and they show whether a check is possible.

use bitply_core::{Bitboard, Color, PieceKind, PieceSet, Position, Square, attacks};

/// Where some pieces could ever stand, and what they could ever attack.
#[derive(Clone, Copy, Default)]
struct Range {
    squares: Bitboard,
    attacks: Bitboard,
}

struct Army {
    pawns: Range,
    /// Knights, bishops, rooks and queens.
    pieces: Range,
    king: Bitboard,
}

/// Whether the pawns are locked so that `side` can never give check. False means only "not proved".
pub(super) fn prevents_check<S: PieceSet>(position: &Position<S>, side: Color) -> bool {
    let Some([ours, theirs]) = armies(position, side) else { return false };
    let checks = (ours.pawns.attacks | ours.pieces.attacks) & theirs.king;
    checks.is_empty() && !breaks_through(&ours, &theirs) && !breaks_through(&theirs, &ours)
}

/// Whether `attacker` could capture a pawn, or capture with one.
fn breaks_through(attacker: &Army, defender: &Army) -> bool {
    let pawns_taken = (attacker.pieces.attacks | attacker.king) & defender.pawns.squares;
    let taken_by_pawns =
        attacker.pawns.attacks & (defender.pawns.squares | defender.pieces.squares);
    !(pawns_taken | taken_by_pawns).is_empty()
}

/// The armies of `side` and of its opponent. `None` if a pawn could promote or capture en passant,
/// or if a piece is not one of standard chess.
fn armies<S: PieceSet>(position: &Position<S>, side: Color) -> Option<[Army; 2]> {
    if position.en_passant().is_some() {
        return None;
    }
    let mut pawns = [Range::default(); 2];
    // The pawns that will never move, and what each side's pawns of that kind attack.
    let mut wall = Bitboard::EMPTY;
    let mut guarded = [Bitboard::EMPTY; 2];
    for color in Color::ALL {
        for pawn in position.by_piece(PieceKind::PAWN.of(color)) {
            let path = pawn_path(position, pawn, color)?;
            pawns[color.index()].squares |= path;
            pawns[color.index()].attacks |= attacks::pawns(color, path);
            if path.len() == 1 {
                wall |= path;
                guarded[color.index()] |= attacks::pawn(color, pawn);
            }
        }
    }

    let army = |color: Color| {
        let own_wall = wall & position.by_color(color);
        let mut pieces = Range::default();
        for (piece, square) in position.pieces(color) {
            let attacks_from: fn(Square, Bitboard) -> Bitboard = match piece.kind() {
                PieceKind::PAWN | PieceKind::KING => continue,
                PieceKind::KNIGHT => |square, _| attacks::knight(square),
                PieceKind::BISHOP => attacks::bishop,
                PieceKind::ROOK => attacks::rook,
                PieceKind::QUEEN => attacks::queen,
                _ => return None,
            };
            let range = flood(square, own_wall, |from| attacks_from(from, wall));
            pieces.squares |= range.squares;
            pieces.attacks |= range.attacks;
        }
        let barred = own_wall | guarded[(!color).index()];
        let king = flood(position.king(color), barred, attacks::king).squares;
        Some(Army { pawns: pawns[color.index()], pieces, king })
    };
    Some([army(side)?, army(!side)?])
}

/// A pawn's square, and those that it could advance to. It stops short of the first enemy pawn on
/// its file, and leaves room for its own pawns in between. `None` if no enemy pawn is ahead.
fn pawn_path<S: PieceSet>(position: &Position<S>, pawn: Square, color: Color) -> Option<Bitboard> {
    let forward = if color == Color::White { 1 } else { -1 };
    let enemies = position.by_piece(PieceKind::PAWN.of(!color));
    let ahead = attacks::ray(pawn, (forward, 0), enemies);
    let steps = (ahead - position.by_kind(PieceKind::PAWN)).len();
    let path = std::iter::successors(Some(pawn), |square| square.offset(forward, 0));
    (!(ahead & enemies).is_empty()).then(|| path.take(1 + steps as usize).collect())
}

/// The range of a piece that starts on `start`, and never enters `barred`.
fn flood(start: Square, barred: Bitboard, attacks_from: impl Fn(Square) -> Bitboard) -> Range {
    let mut range = Range::default();
    let mut frontier = Bitboard::of(start);
    while !frontier.is_empty() {
        range.squares |= frontier;
        frontier.into_iter().for_each(|square| range.attacks |= attacks_from(square));
        frontier = range.attacks - barred - range.squares;
    }
    range
}
