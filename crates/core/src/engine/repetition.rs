use crate::{PieceSet, Position, Variant};

impl<S: PieceSet> Position<S> {
    /// How many times this position has stood before. `earlier` holds the [key](Position::key) of
    /// each earlier position, from the game's start to the position before the last move.
    ///
    /// A search pushes the key before each `make`, and pops it after `unmake`. Only the keys since
    /// the last capture, pawn move or null move are read.
    ///
    /// ```
    /// let mut position = bitply_core::Position::startpos();
    /// let mut keys = Vec::new();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     keys.push(position.key());
    ///     position.make(position.parse_move(text)?);
    /// }
    /// assert_eq!(position.repetitions(&keys), 1);
    /// # Ok::<(), bitply_core::MoveError>(())
    /// ```
    #[inline]
    pub fn repetitions(&self, earlier: &[u64]) -> usize {
        let key = self.key();
        let reversible = earlier.iter().rev().take(self.reversible_plies() as usize);
        reversible.skip(1).step_by(2).filter(|&&other| other == key).count()
    }

    /// The most plies ago that this position could have stood before: those since the last capture,
    /// pawn move or null move. In Crazyhouse captured pieces come back, so only a null move counts.
    #[inline]
    #[doc(hidden)]
    pub fn reversible_plies(&self) -> u32 {
        let since_null = (self.ply as u32).wrapping_sub(self.slow_path.null_ply);
        if self.variant() == Variant::Crazyhouse {
            since_null
        } else {
            since_null.min(self.halfmove_clock())
        }
    }
}
