//! Checks and pins.

use crate::{Bitboard, Color, Move, PieceKind, PieceSet, Position, Square, attacks};

impl<S: PieceSet> Position<S> {
    /// The pieces that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checkers_of(self.turn())
    }

    /// Whether one side's king is in check, whoever is to move.
    #[inline(always)]
    pub fn is_king_attacked(&self, color: Color) -> bool {
        !self.checkers_of(color).is_empty()
    }

    #[inline(always)]
    pub(crate) fn checkers_of(&self, color: Color) -> Bitboard {
        match self.as_variant() {
            Some(position) => position.variant_checkers(color),
            None => self.attackers(self.king_unchecked(color), !color),
        }
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.is_king_attacked(self.turn())
    }

    /// Whether a legal move gives check, found without making it.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        let king = self.king_unchecked(!self.turn());
        if S::EXTRA.is_empty() && self.is_plain(mv) {
            return self.plain_move_checks(mv, king);
        }
        self.special_move_checks(mv, king)
    }

    fn special_move_checks(&self, mv: Move, king: Square) -> bool {
        match self.as_variant() {
            Some(position) => position.after(mv).is_check(),
            None => self.gives_check_as_chess(mv, king),
        }
    }

    /// All kinds are looked up from the king, which costs less than a branch on the mover's kind.
    #[inline(always)]
    fn plain_move_checks(&self, mv: Move, king: Square) -> bool {
        let occupied = (self.occupied() - mv.from()) | mv.to();
        let diagonal = attacks::bishop(king, occupied);
        let orthogonal = attacks::rook(king, occupied);
        let checking = |kind: PieceKind, squares: Bitboard| {
            let stayed = self.by_piece(kind.of(self.turn())) - mv.from();
            squares.meets(stayed) | (mv.piece().kind() == kind) & squares.contains(mv.to())
        };
        checking(PieceKind::PAWN, attacks::pawn(!self.turn(), king))
            | checking(PieceKind::KNIGHT, attacks::knight(king))
            | checking(PieceKind::BISHOP, diagonal)
            | checking(PieceKind::ROOK, orthogonal)
            | checking(PieceKind::QUEEN, diagonal | orthogonal)
    }

    /// The pieces of one side that shield their king: each would uncover an attack on it if it
    /// were lifted off the board.
    pub fn pinned(&self, color: Color) -> Bitboard {
        let Some(king) = self.find_king(color) else { return Bitboard::EMPTY };
        let occupied = self.occupied();
        if S::EXTRA.is_empty() {
            let shields = self.lone_blockers(king, !color) & self.by_color(color);
            return self.as_variant().map_or(shields, |position| {
                let checkers = |occupied| position.variant_checkers_given(king, color, occupied);
                let uncovers = |&shield: &Square| checkers(occupied - shield) != checkers(occupied);
                shields.into_iter().filter(uncovers).collect()
            });
        }
        let checkers = self.attackers(king, !color);
        let shields = |&square: &Square| {
            !(self.attackers_given(king, !color, occupied - square) - checkers).is_empty()
        };
        (self.by_color(color) - king).into_iter().filter(shields).collect()
    }

    /// Whether a pseudo-legal move is legal: it leaves the king safe, or the variant allows it.
    #[inline(always)]
    pub(crate) fn passes_last_test(&self, mv: Move) -> bool {
        match self.as_variant() {
            Some(position) => position.variant_refusal(mv).is_none(),
            None => self.king_attackers_after(mv).is_empty(),
        }
    }
}
