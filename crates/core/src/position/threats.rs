//! Who attacks what, and how the position stands as a result.

use crate::{Bitboard, Color, Move, Piece, PieceKind, PieceSet, Position, Square, attacks};

impl<S: PieceSet> Position<S> {
    /// The pieces of one colour that attack a square, pinned or not.
    ///
    /// ```
    /// use bitply_core::{Color, Position, Square};
    ///
    /// assert_eq!(Position::startpos().attackers(Square::F3, Color::White).len(), 3);
    /// ```
    #[inline(always)]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        self.attackers_given(square, by, self.occupied())
    }

    /// The squares that the piece on a square attacks or defends. Empty if there is no piece.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let attacks = |piece| Self::attacks_of(piece, square, self.occupied());
        self.piece_at(square).map_or(Bitboard::EMPTY, attacks)
    }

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
            None => self.attackers(self.king(color), !color),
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
        let king = self.king(!self.turn());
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

    #[inline]
    pub(crate) fn gives_check_as_chess(&self, mv: Move, king: Square) -> bool {
        let (stayed, occupied) = self.occupied_after(mv);
        mv.placed().any(|(piece, square)| Self::attacks_of(piece, square, occupied).contains(king))
            || self.attackers_given(king, mv.piece().color(), occupied).meets(stayed)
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

    /// Whether the side to move is in check and has no legal move. A
    /// [variant's own end](Position::variant_end) is no checkmate.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_move_count() == 0 && self.variant_end().is_none()
    }

    /// Whether the side to move is not in check, yet has no legal move. A
    /// [variant's own end](Position::variant_end) is no stalemate.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_move_count() == 0 && self.variant_end().is_none()
    }

    /// Whether neither side has the material to mate, even with help: kings alone, with one knight,
    /// or with bishops that all stand on squares of one colour. Each variant has its own rule.
    pub fn is_insufficient_material(&self) -> bool {
        if let Some(position) = self.as_variant() {
            return Color::ALL.into_iter().all(|color| position.variant_lacks_material(color));
        }
        let others = self.occupied() - self.by_kind(PieceKind::KING);
        let one_shade = !others.meets(Bitboard::DARK) || !others.meets(!Bitboard::DARK);
        others == self.by_kind(PieceKind::BISHOP) && one_shade
            || others == self.by_kind(PieceKind::KNIGHT) && !others.has_many()
    }

    /// Whether one side lacks the material to mate, even with the other's help. It has a bare king;
    /// or one knight, against nothing but queens; or bishops, with every bishop on squares of one
    /// colour and no pawn or knight on the board. In a variant, it lacks the material to win.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        match self.as_variant() {
            Some(position) => position.variant_lacks_material(color),
            None => self.lacks_mating_material(color),
        }
    }

    pub(crate) fn lacks_mating_material(&self, color: Color) -> bool {
        let kings = self.by_kind(PieceKind::KING);
        let own = self.by_color(color) - kings;
        let theirs = self.by_color(!color) - kings - self.by_kind(PieceKind::QUEEN);
        let bishops = self.by_kind(PieceKind::BISHOP);
        let is_lone_knight = own.meets(self.by_kind(PieceKind::KNIGHT)) && !own.has_many();
        let is_one_colour = !bishops.meets(Bitboard::DARK) || !bishops.meets(!Bitboard::DARK);
        let blockers = theirs - bishops - self.by_kind(PieceKind::ROOK);
        own.is_empty()
            || is_lone_knight && theirs.is_empty()
            || (own - bishops).is_empty() && is_one_colour && blockers.is_empty()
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

    /// The pieces, of either colour, that alone stand between a square and one side's sliders.
    #[inline(always)]
    pub(crate) fn lone_blockers(&self, square: Square, by: Color) -> Bitboard {
        let mut lone = Bitboard::EMPTY;
        for sniper in self.snipers(square, by) {
            let blockers = attacks::between(square, sniper) & self.occupied();
            lone |= if blockers.has_many() { Bitboard::EMPTY } else { blockers };
        }
        lone
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::BISHOP) | self.by_kind(PieceKind::QUEEN)
    }

    #[inline]
    pub(crate) fn orthogonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::ROOK) | self.by_kind(PieceKind::QUEEN)
    }

    /// The sliders that would attack a square on an empty board.
    #[inline]
    pub(crate) fn snipers(&self, square: Square, by: Color) -> Bitboard {
        let diagonal = attacks::diagonals(square) & self.diagonal_sliders();
        (diagonal | attacks::orthogonals(square) & self.orthogonal_sliders()) & self.by_color(by)
    }

    /// The attackers of a square if `occupied` were what blocks.
    #[inline(always)]
    pub(crate) fn attackers_given(
        &self,
        square: Square,
        by: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attackers = attacks::pawn(!by, square) & self.by_kind(PieceKind::PAWN)
            | attacks::knight(square) & self.by_kind(PieceKind::KNIGHT)
            | attacks::king(square) & self.by_kind(PieceKind::KING)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.orthogonal_sliders();
        if !S::EXTRA.is_empty() {
            let hits = |&from: &Square| {
                let attacks = |piece| Self::attacks_of(piece, from, occupied);
                self.piece_at(from).is_some_and(|piece| attacks(piece).contains(square))
            };
            let extras = self.board.extras() & self.by_color(by);
            attackers |= extras.into_iter().filter(hits).collect::<Bitboard>();
        }
        attackers & self.by_color(by)
    }

    #[inline]
    pub(crate) fn attacks_of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
        match piece.kind() {
            PieceKind::PAWN => attacks::pawn(piece.color(), from),
            PieceKind::KNIGHT => attacks::knight(from),
            PieceKind::BISHOP => attacks::bishop(from, occupied),
            PieceKind::ROOK => attacks::rook(from, occupied),
            PieceKind::QUEEN => attacks::queen(from, occupied),
            PieceKind::KING => attacks::king(from),
            kind => S::definition(kind)
                .map_or(Bitboard::EMPTY, |extra| extra.attacks(from, piece.color(), occupied)),
        }
    }

    /// The enemy pieces that would attack the mover's king after a pseudo-legal move.
    #[inline]
    pub(crate) fn king_attackers_after(&self, mv: Move) -> Bitboard {
        let mover = mv.piece();
        let (stayed, occupied) = self.occupied_after(mv);
        let king = if mover.kind() == PieceKind::KING { mv.to() } else { self.king(mover.color()) };
        self.attackers_given(king, !mover.color(), occupied) & stayed
    }

    /// The squares of the pieces that a move leaves alone, and all that are occupied after it.
    #[inline]
    pub(crate) fn occupied_after(&self, mv: Move) -> (Bitboard, Bitboard) {
        let stayed = mv.lifted().fold(self.occupied(), |set, (_, square)| set - square);
        (stayed, mv.placed().fold(stayed, |set, (_, square)| set | square))
    }

    /// The pawns that may legally capture en passant on `target`.
    #[inline]
    pub(crate) fn en_passant_capturers(&self, target: Square) -> Bitboard {
        let us = self.turn();
        let neighbours = attacks::pawn(!us, target) & self.by_piece(PieceKind::PAWN.of(us));
        let is_legal = |&from: &Square| self.passes_last_test(Move::en_passant(us, from, target));
        neighbours.into_iter().filter(is_legal).collect()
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
