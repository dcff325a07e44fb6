use bitply_core::{Bitboard, Color, Move, Piece, PieceKind, Setup, Square, Variant};

/// What a pickle holds of a move. It has no position.
#[allow(missing_docs)]
pub struct StoredMove {
    pub piece: Piece,
    /// A drop and a null move have the same square twice.
    pub from: Square,
    pub to: Square,
    pub promotion: Option<PieceKind>,
    pub captured: Option<(Piece, Square)>,
    pub castling_rook: Option<Square>,
}

impl StoredMove {
    /// The move, unless no position has it.
    ///
    /// Only a position makes moves. So this sets up the pieces that the move names, and tries the
    /// kings on the free squares until the board can be played.
    pub fn to_move(&self) -> Option<Move> {
        let us = self.piece.color();
        let is_king = self.piece.kind() == PieceKind::KING;
        let mut setup = Setup::empty();
        setup.set_turn(us).set_chess960(true);
        if self.from == self.to && !is_king {
            setup.set_in_pocket(self.piece, 1);
        } else {
            setup.put(self.from, self.piece);
        }
        if let Some((victim, square)) = self.captured {
            setup.put(square, victim).set_skipped_square((square != self.to).then_some(self.to));
        }
        if let Some(rook) = self.castling_rook {
            setup.put(rook, PieceKind::ROOK.of(us)).set_castling_rooks(Bitboard::of(rook));
        }

        // Crazyhouse has drops and castling, Antichess has kings that are captured or promoted to,
        // and Horde has pawns on the first rank.
        let free = || Square::ALL.into_iter().filter(|&square| setup.piece_at(square).is_none());
        let kings = || free().zip(free().cycle().skip(29));
        let boards = kings().flat_map(|kings| {
            [Variant::Crazyhouse, Variant::Antichess, Variant::Horde]
                .map(|variant| (variant, kings))
        });
        boards
            .filter_map(|(variant, (theirs, ours))| {
                let mut setup = setup.clone();
                for (color, square) in [(!us, theirs), (us, ours)] {
                    let is_horde = variant == Variant::Horde && color == Color::White;
                    if !(is_horde || is_king && color == us) {
                        setup.put(square, PieceKind::KING.of(color));
                    }
                }
                setup.set_variant(variant).to_position().ok()
            })
            .find_map(|position| {
                position
                    .pseudo_legal_moves(us)
                    .iter()
                    .copied()
                    .chain(position.null_move())
                    .find(|&mv| self.is(mv))
            })
    }

    fn is(&self, mv: Move) -> bool {
        (mv.piece(), mv.from(), mv.to(), mv.promotion())
            == (self.piece, self.from, self.to, self.promotion)
            && mv.captured().zip(mv.captured_on()) == self.captured
            && mv.castling_rook().map(|(from, _)| from) == self.castling_rook
    }
}
