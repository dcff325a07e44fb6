//! Who attacks what, by the geometry of the pieces alone.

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

    #[inline]
    pub(crate) fn gives_check_as_chess(&self, mv: Move, king: Square) -> bool {
        let (stayed, occupied) = self.occupied_after(mv);
        mv.arrivals()
            .any(|(piece, square)| Self::attacks_of(piece, square, occupied).contains(king))
            || self.attackers_given(king, mv.piece().color(), occupied).meets(stayed)
    }

    /// Whether neither side has the material to mate in standard chess.
    pub(crate) fn is_bare_as_chess(&self) -> bool {
        let others = self.occupied() - self.by_kind(PieceKind::KING);
        let one_shade = !others.meets(Bitboard::DARK) || !others.meets(!Bitboard::DARK);
        others == self.by_kind(PieceKind::BISHOP) && one_shade
            || others == self.by_kind(PieceKind::KNIGHT) && !others.has_many()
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

    /// The squares that one side's pawns, knights and first king attack.
    #[inline(always)]
    pub(crate) fn leaper_attacks(&self, by: Color) -> Bitboard {
        let own = |kind| self.by_kind(kind) & self.by_color(by);
        let [west, east] = attacks::pawn_wings(by, own(PieceKind::PAWN));
        west | east
            | attacks::knight_spread(own(PieceKind::KNIGHT))
            | attacks::king_if_any(own(PieceKind::KING))
    }

    /// The squares that one side's standard pieces attack, if `occupied` were what blocks.
    #[inline(always)]
    pub(crate) fn standard_attacks(&self, by: Color, occupied: Bitboard) -> Bitboard {
        let own = self.by_color(by);
        let mut attacked = self.leaper_attacks(by);
        for from in self.diagonal_sliders() & own {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in self.orthogonal_sliders() & own {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }

    /// The squares that one side attacks or defends, with any piece, pinned or not.
    ///
    /// ```
    /// use bitply_core::{Color, Position};
    ///
    /// assert_eq!(Position::startpos().attacked_by(Color::White).len(), 22);
    /// ```
    #[inline]
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        // Antichess may have several kings.
        let later_kings = self.by_piece(PieceKind::KING.of(color)).without_first();
        let others = later_kings | self.board.extras() & self.by_color(color);
        let attacked = self.standard_attacks(color, self.occupied());
        others.into_iter().fold(attacked, |attacked, from| attacked | self.attacks_from(from))
    }

    /// The [attackers](Position::attackers) of a square, if the pieces in the way stood on
    /// `occupied`. A piece attacks even if its own square is left out, so an exchange masks the result.
    ///
    /// ```
    /// use bitply_core::{Color, Position, Square};
    ///
    /// let position = Position::startpos();
    /// let occupied = position.occupied() - Square::A2;
    /// assert!(position.attackers_given(Square::A7, Color::White, occupied).contains(Square::A1));
    /// ```
    #[inline(always)]
    pub fn attackers_given(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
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
        let king = if mover.kind() == PieceKind::KING {
            mv.to()
        } else {
            self.king_unchecked(mover.color())
        };
        self.attackers_given(king, !mover.color(), occupied) & stayed
    }

    /// The squares of the pieces that a move leaves alone, and all that are occupied after it.
    #[inline]
    pub(crate) fn occupied_after(&self, mv: Move) -> (Bitboard, Bitboard) {
        if mv.is_plain() {
            let stayed = self.occupied() - mv.from() - mv.to();
            return (stayed, stayed | mv.to());
        }
        let stayed = mv.departures().fold(self.occupied(), |set, (_, square)| set - square);
        (stayed, mv.arrivals().fold(stayed, |set, (_, square)| set | square))
    }

    /// The pawns that stand ready to capture en passant, whether or not that is legal.
    #[inline(always)]
    pub(crate) fn en_passant_pawns(&self) -> Bitboard {
        let us = self.turn();
        let neighbours = |to| attacks::pawn(!us, to) & self.by_piece(PieceKind::PAWN.of(us));
        self.skipped_square().map_or(Bitboard::EMPTY, neighbours)
    }
}
