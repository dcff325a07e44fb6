//! Standard chess on a board that could not arise in it. A side may have no king, and is then never
//! in check. A king that was left in check may be captured.

use super::{Rules, sets::Collector};
use crate::{Bitboard, Color, Move, PieceKind, Position, position::Report, refusal::Cause};

pub(crate) struct Freeform;

impl Rules for Freeform {
    fn examine(_: &Position, _: Report) {}

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        let (piece, from) = (mv.piece(), mv.from());
        // From a back rank, a pawn has no double push, and does not go round to the other edge.
        let is_stray_pawn = piece.kind() == PieceKind::PAWN && Bitboard::BACK_RANKS.contains(from);
        if is_stray_pawn && from.row().abs_diff(mv.to().row()) != 1 {
            return Some(Cause::Unreachable(position.placed(from), mv.to()));
        }
        position.find_king(piece.color()).and_then(|_| position.check_fault(mv))
    }

    fn generate(position: &Position, moves: &mut impl Collector) {
        let mut plain = position.pseudo_legal_moves(position.turn());
        position.retain_legal(&mut plain);
        plain.iter().for_each(|&mv| moves.add_move(mv));
    }

    fn lacks_material(position: &Position, _: Color) -> bool {
        position.is_bare_as_chess()
    }
}
