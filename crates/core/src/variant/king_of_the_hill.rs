//! King of the Hill: standard chess, but a king also wins by reaching d4, e4, d5 or e5.

use super::Rules;
use crate::{Bitboard, Color, PieceKind, Position, VariantEnd};

const HILL: Bitboard = Bitboard::from_bits(0x0000_0018_1800_0000);

pub(crate) struct KingOfTheHill;

impl Rules for KingOfTheHill {
    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let king = (position.by_kind(PieceKind::KING) & HILL).first()?;
        Some(VariantEnd::won(position.piece_at(king)?.color(), "king in the centre"))
    }

    /// A bare king can still walk to the hill.
    fn lacks_material(_: &Position, _: Color) -> bool {
        false
    }
}
