//! What a move does to the pieces, for an evaluation that is updated move by move.

use crate::{Bitboard, Move, Piece, PieceSet, Position, Square, Variant, variant};

/// One of a move's [changes](Position::changes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The piece leaves the square. It moves, or is captured, or explodes.
    Lifted(Piece, Square),
    /// The piece arrives on the square.
    Placed(Piece, Square),
    /// In Crazyhouse, the piece goes into its owner's pocket.
    Pocketed(Piece),
    /// In Crazyhouse, the piece leaves its owner's pocket.
    Unpocketed(Piece),
}

impl<S: PieceSet> Position<S> {
    /// All that a legal move does to the pieces, in any variant. Pieces are lifted before any is placed.
    ///
    /// ```
    /// use bitply_core::Variant;
    ///
    /// let position = Variant::Atomic.read_position("startpos moves Nf3 a6 Ne5 a5", false)?;
    /// // The knight, the pawn on f7, and the king, bishop and knight behind it.
    /// assert_eq!(position.changes(position.parse_move("Nxf7")?).count(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn changes(&self, mv: Move) -> impl Iterator<Item = Change> {
        let exploded = match self.as_variant() {
            Some(position) if mv.explodes() => variant::exploded(position, mv),
            _ => Bitboard::EMPTY,
        };
        let pocket = match self.variant {
            Variant::Crazyhouse if mv.is_drop() => Some(Change::Unpocketed(mv.piece())),
            Variant::Crazyhouse => variant::pocketed_as(mv, self.promoted()).map(Change::Pocketed),
            _ => None,
        };
        let exploded =
            exploded.into_iter().filter_map(|square| Some((self.piece_at(square)?, square)));
        let lifted =
            mv.departures().chain(exploded).map(|(piece, square)| Change::Lifted(piece, square));
        let placed = mv.arrivals().filter(move |_| !mv.explodes());
        lifted.chain(placed.map(|(piece, square)| Change::Placed(piece, square))).chain(pocket)
    }
}
