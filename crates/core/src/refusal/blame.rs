//! Naming the pieces that make a move illegal.

use super::{Cause, Placed};
use crate::{Bitboard, Move, PieceKind, PieceSet, Position, Square};

impl<S: PieceSet> Position<S> {
    /// How a pseudo-legal move leaves its own king attacked.
    pub(crate) fn check_fault(&self, mv: Move) -> Option<Cause> {
        self.blame_check(mv, self.king_attackers_after(mv))
    }

    /// Puts it into words that these pieces would attack the mover's king after a move.
    pub(crate) fn blame_check(&self, mv: Move, attackers: Bitboard) -> Option<Cause> {
        let mover = self.placed(mv.from());
        let any = self.placed(attackers.first()?);
        if mv.piece().kind() == PieceKind::KING {
            return Some(Cause::IntoCheck(mover, any, mv.to()));
        }
        let king = self.king_unchecked(self.turn());
        let uncovered = attackers - self.attackers(king, !self.turn());
        let pinners = self.attackers_given(king, !self.turn(), self.occupied() - mv.from());
        Some(match ((uncovered & pinners).first(), uncovered.first()) {
            (Some(pinner), _) => Cause::Pinned(mover, self.placed(pinner)),
            (None, Some(attacker)) => Cause::Exposes(mover, self.placed(attacker)),
            (None, None) => Cause::StillInCheck(mover, any, mv.to()),
        })
    }

    pub(crate) fn name_of(kind: PieceKind) -> &'static str {
        S::definition(kind).map_or("piece", |definition| definition.name())
    }

    pub(crate) fn placed(&self, square: Square) -> Placed {
        let name = self.piece_at(square).map_or("piece", |piece| Self::name_of(piece.kind()));
        Placed { name, square }
    }
}
