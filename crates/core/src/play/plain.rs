//! The plain generator: every move that the pieces' geometry allows, and then a test of each. It is
//! the oracle of the fast ones, and serves other piece sets.

use crate::{
    Color, Move, MoveList, PieceKind, PieceSet, Position, Square, attacks, castling::CastlingPath,
    position::POCKET_KINDS, variant::drop_squares,
};

impl<S: PieceSet> Position<S> {
    /// One side's moves by all rules but one: they may leave its own king in check. In a variant,
    /// they may also break its own limits on a move, such as a compulsory capture.
    ///
    /// Castling out of or across check is already left out. For the side that is not to move there
    /// is no en passant, and a move may capture the king; such moves are for looking at, not for
    /// making.
    ///
    /// ```
    /// use bitply_core::{Color, Position};
    ///
    /// let position = Position::from_fen("4r1k1/8/8/8/8/8/4N3/4K3 w")?;
    /// let mut moves = position.pseudo_legal_moves(Color::White);
    /// assert_eq!(moves.len(), 10);
    /// position.retain_legal(&mut moves);
    /// assert_eq!(moves.len(), 4);
    /// # Ok::<(), bitply_core::FenError>(())
    /// ```
    pub fn pseudo_legal_moves(&self, color: Color) -> MoveList {
        MoveList::build(self, |position, moves| position.add_pseudo_legal_moves(color, moves))
    }

    pub(super) fn add_pseudo_legal_moves(&self, color: Color, moves: &mut MoveList) {
        for (piece, from) in self.pieces(color) {
            for to in self.pseudo_targets(piece, from) {
                if !Self::promotes(piece, to) {
                    moves.push_if_room(self.step(piece, from, to, None));
                    continue;
                }
                for &kind in self.promotions() {
                    moves.push_if_room(self.step(piece, from, to, Some(kind)));
                }
            }
        }
        self.pseudo_legal_drops(color, |mv| moves.push_if_room(mv));
        let king = self.king_unchecked(color);
        for rook in self.castling_rooks() & self.by_color(color) {
            let mv = Move::castling(color, king, rook);
            if !CastlingPath::new(king, rook).clear.meets(self.occupied())
                && !self.is_king_attacked(color)
                && self.attacked_crossing(mv).is_none()
            {
                moves.push_if_room(mv);
            }
        }
    }

    /// Keeps those of one side's pseudo-legal moves that leave its king safe, and that the variant allows.
    pub fn retain_legal(&self, moves: &mut MoveList) {
        if let Some(position) = self.as_variant() {
            return moves.retain(|mv| position.variant_refusal(mv).is_none());
        }
        let mut board = self.clone();
        moves.retain(|mv| {
            let undo = board.make(mv);
            let is_safe = !board.is_king_attacked(mv.piece().color());
            board.unmake(undo);
            is_safe
        });
    }

    /// What a pawn may become.
    #[inline]
    pub(crate) fn promotions(&self) -> &'static [PieceKind] {
        self.as_variant().map_or(S::PROMOTIONS, Position::variant_promotions)
    }

    /// An attacked square that a castling king would cross, and its attacker.
    pub(crate) fn attacked_crossing(&self, castling: Move) -> Option<(Square, Square)> {
        let king = castling.from();
        let us = castling.piece().color();
        let occupied = self.occupied() - king;
        attacks::between(king, castling.to()).into_iter().find_map(|square| {
            let attackers = match self.as_variant() {
                Some(position) => position.variant_checkers_given(square, us, occupied),
                None => self.attackers_given(square, !us, occupied),
            };
            Some((square, attackers.first()?))
        })
    }

    /// One side's drops, including those that leave its king in check.
    fn pseudo_legal_drops(&self, color: Color, mut take: impl FnMut(Move)) {
        let Some(position) = self.as_variant() else { return };
        for piece in POCKET_KINDS.map(|kind| kind.of(color)) {
            for to in drop_squares(position, piece) - self.occupied() {
                take(Move::dropping(piece, to));
            }
        }
    }
}
