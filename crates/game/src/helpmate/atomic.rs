//! Proves, with no search, that a side cannot win a closed position of Atomic.
//!
//! A king never captures there, so it cannot open a wall of pawns. If the only other pieces are
//! bishops that meet no enemy on their colour of square, nothing is ever captured. The one way left
//! to win is a bishop's mate, of a king whose neighbours on the other colour are all barred.

use bitply_core::{Bitboard, Color, PieceKind, PieceSet, Position, attacks};

/// False means only "not proved".
pub(super) fn is_closed<S: PieceSet>(position: &Position<S>, side: Color) -> bool {
    let [pawns, bishops, kings] =
        [PieceKind::PAWN, PieceKind::BISHOP, PieceKind::KING].map(|kind| position.by_kind(kind));
    let own = |color, pieces| pieces & position.by_color(color);
    let guarded = |color| attacks::pawns(color, own(color, pawns));
    // The squares that a side's bishops could ever stand on, or attack.
    let range = |color| {
        let shades = [Bitboard::DARK, !Bitboard::DARK].into_iter();
        shades
            .filter(|&shade| !own(color, bishops & shade).is_empty())
            .fold(Bitboard::EMPTY, |all, shade| all | shade)
    };
    let never_captures = |color: Color| {
        let prey = own(!color, pawns) | range(!color);
        ((guarded(color) | range(color)) & prey).is_empty()
    };
    let [white, black] = Color::ALL.map(|color| own(color, pawns).bits());
    let is_locked = white << 8 == black && position.en_passant().is_none();

    let barred = pawns | guarded(side);
    let could_be_mated = |king| {
        let neighbours = attacks::king(king) & attacks::rook(king, Bitboard::FULL);
        (neighbours - barred - range(side)).len() <= own(!side, bishops).len()
    };
    position.occupied() == pawns | bishops | kings
        && kings.len() == 2
        && is_locked
        && !position.is_check()
        && Color::ALL.into_iter().all(never_captures)
        && !(range(side) - pawns - guarded(side)).into_iter().any(could_be_mated)
}
