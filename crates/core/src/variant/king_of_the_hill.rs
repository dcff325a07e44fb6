//! King of the Hill: standard chess, but a king also wins by reaching d4, e4, d5 or e5.

use super::{
    VariantEnd,
    rules::{Rules, moves_before_last_ply},
};
use crate::{Bitboard, Color, PieceKind, Position};

/// The squares within 0, 1 and 2 steps of the hill. All others are 3 steps away, even after castling.
const NEAR_HILL: [Bitboard; 3] = [
    Bitboard::from_bits(0x0000_0018_1800_0000),
    Bitboard::from_bits(0x0000_3c3c_3c3c_0000),
    Bitboard::from_bits(0x007e_7e7e_7e7e_7e00),
];

pub(crate) struct KingOfTheHill;

impl Rules for KingOfTheHill {
    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let king = (position.by_kind(PieceKind::KING) & NEAR_HILL[0]).first()?;
        Some(VariantEnd::won(position.piece_at(king)?.color(), "king in the centre"))
    }

    /// A bare king can still walk to the hill.
    fn lacks_material(_: &Position, _: Color) -> bool {
        false
    }

    #[inline(always)]
    fn counts_as_chess(position: &Position, depth: u32) -> bool {
        moves_before_last_ply(position, depth).into_iter().all(|(color, moves)| {
            NEAR_HILL.get(moves as usize).is_some_and(|near| !near.contains(position.king(color)))
        })
    }
}
