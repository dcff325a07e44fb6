//! What the enemy's pieces rule out, as three masks.

use crate::{Bitboard, PieceKind, PieceSet, Position, attacks};

pub(crate) struct Threats {
    /// Attacked squares, seen through the king. Only its steps and castling paths are reliable.
    pub(crate) danger: Bitboard,
    /// Where a piece other than the king may go: everywhere, unless there is a check to answer.
    pub(crate) check_mask: Bitboard,
    /// Has the pinned pieces, and may have squares that hold none of ours.
    pub(crate) pinned: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub(crate) fn new<S: PieceSet>(position: &Position<S>) -> Threats {
        let us = position.turn();
        let them = !position.turn();
        let king = position.king_unchecked(us);
        let occupied = position.occupied();
        let mut threats = Threats::of_pawns_and_king(position);

        for sniper in position.snipers(king, them) {
            let path = attacks::between(king, sniper);
            let shields = path & occupied;
            if shields.is_empty() {
                threats.check_mask &= path | sniper;
            } else if !shields.has_many() {
                threats.pinned |= shields;
            }
        }

        // A king that is walled in needs no map of the danger. Only in Chess960 can it still castle.
        let steps = attacks::king(king) - position.by_color(us);
        if steps.is_empty() && !position.is_chess960() {
            return threats;
        }
        let enemies = position.by_color(them);
        let occupied = occupied - king;
        threats.danger |= attacks::knight_spread(position.by_kind(PieceKind::KNIGHT) & enemies);
        for from in position.diagonal_sliders() & enemies {
            threats.danger |= attacks::bishop(from, occupied);
        }
        for from in position.orthogonal_sliders() & enemies {
            threats.danger |= attacks::rook(from, occupied);
        }
        threats
    }

    /// The danger from pawns and the king, and the check mask for checks by pawns and knights.
    #[inline(always)]
    pub(super) fn of_pawns_and_king<S: PieceSet>(position: &Position<S>) -> Threats {
        let us = position.turn();
        let them = !position.turn();
        let king = position.king_unchecked(us);
        let enemies = position.by_color(them);
        let pawns = position.by_kind(PieceKind::PAWN) & enemies;
        let [west, east] = attacks::pawn_wings(them, pawns);
        let checkers = attacks::pawn(us, king) & pawns
            | attacks::knight(king) & position.by_kind(PieceKind::KNIGHT) & enemies;
        let mut check_mask = Bitboard::FULL;
        for checker in checkers {
            check_mask &= checker;
        }
        let danger =
            west | east | attacks::king_if_any(position.by_kind(PieceKind::KING) & enemies);
        Threats { danger, check_mask, pinned: Bitboard::EMPTY }
    }
}
