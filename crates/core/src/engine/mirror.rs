use crate::{
    Bitboard, Color, Position, Setup, SetupError, Square, Variant, position::POCKET_KINDS,
};

impl Position {
    /// The position with the ranks flipped and the colours swapped. An evaluation should score
    /// the two alike for the side to move.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/4P3/4K2R w K - 0 1")?;
    /// assert_eq!(position.mirror()?.fen().to_string(), "4k2r/4p3/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The variant treats the sides differently. In Horde only Black has a king, and in Racing Kings
    /// both race to rank 8.
    pub fn mirror(&self) -> Result<Position, SetupError> {
        if self.variant() == Variant::RacingKings {
            return Err(SetupError::VariantRule("in Racing Kings both sides race to rank 8", None));
        }
        let flip = |square: Square| square.relative_to(Color::Black);
        let flip_all = |squares: Bitboard| Bitboard::from_bits(squares.bits().swap_bytes());
        let mut setup = Setup::empty();
        setup
            .set_turn(!self.turn())
            .set_castling_rooks(flip_all(self.castling_rooks()))
            .set_skipped_square(self.skipped_square().map(flip))
            .set_halfmove_clock(self.halfmove_clock())
            .set_fullmove_number(self.fullmove_number())
            .set_chess960(self.is_chess960())
            .set_variant(self.variant());
        for color in Color::ALL {
            for (piece, square) in self.pieces(color) {
                setup.put(flip(square), piece.kind().of(!color));
            }
            for kind in POCKET_KINDS {
                setup.set_in_pocket(kind.of(!color), self.in_pocket(kind.of(color)));
            }
            setup.set_checks_left(!color, self.counters.checks_left(color));
        }
        setup.set_promoted(flip_all(self.promoted())).to_position()
    }
}
