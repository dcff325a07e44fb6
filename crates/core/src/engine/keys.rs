use super::polyglot_numbers::NUMBERS;
use crate::{
    Bitboard, CastlingSide, Color, Move, Piece, PieceKind, PieceSet, Position, Ruleset, Square,
    Variant, attacks, zobrist,
};

// Where Polyglot's numbers are. Those of the pieces come first.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

#[inline]
fn piece_index(piece: Piece, square: Square) -> usize {
    64 * (2 * piece.kind().index() + (!piece.color()).index()) + square.index()
}

impl<S: PieceSet> Position<S> {
    /// The [key](Position::key) that a legal move leads to, for prefetching a table entry.
    #[inline]
    pub fn key_after(&self, mv: Move) -> u64 {
        if !self.is_plain(mv) || mv.skipped_square().is_some() {
            return self.after(mv).key();
        }
        let changes = mv.departures().chain(mv.arrivals());
        let pieces =
            changes.fold(0, |key, (piece, square)| key ^ zobrist::piece::<S>(piece.code(), square));
        self.key()
            ^ pieces
            ^ zobrist::BLACK_TO_MOVE
            ^ self.en_passant().map_or(0, zobrist::en_passant)
            ^ zobrist::castling(self.castling_rooks())
            ^ zobrist::castling(self.castling_rooks_after(mv))
    }

    /// A key of both sides' pawns and nothing else. Like [`Position::key`], it may change between
    /// releases.
    #[inline]
    pub fn pawn_key(&self) -> u64 {
        let [white, black] =
            Color::ALL.map(|color| self.by_piece(PieceKind::PAWN.of(color)).bits());
        zobrist::mix(zobrist::mix(white) ^ black)
    }
}

impl Piece {
    /// The Zobrist number of this piece on a square, for cuckoo tables and material keys. A position's
    /// [key](Position::key) is the XOR of these, of [`Position::TURN_KEY`] if Black is to move, and
    /// of terms for castling, en passant and a variant's state. It may change between releases.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::startpos();
    /// let mv = position.parse_move("Nf3")?;
    /// let change = mv.piece().key(mv.from()) ^ mv.piece().key(mv.to()) ^ Position::TURN_KEY;
    /// assert_eq!(position.after(mv).key(), position.key() ^ change);
    /// # Ok::<(), bitply_core::MoveError>(())
    /// ```
    #[inline]
    pub const fn key(self, square: Square) -> u64 {
        zobrist::number(self.code() as usize * 64 + square as usize)
    }
}

impl Position {
    /// The Zobrist number that each change of turn XORs into the [key](Position::key).
    pub const TURN_KEY: u64 = zobrist::BLACK_TO_MOVE;

    /// The key under which Polyglot opening books hold this position. It never changes.
    ///
    /// Unlike [`Position::key`], it counts en passant even if the only capturer is pinned.
    ///
    /// # Panics
    /// If the position has a variant, since Polyglot knows none. Use [`Position::try_polyglot_key`].
    ///
    /// ```
    /// assert_eq!(bitply_core::Position::startpos().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    #[track_caller]
    pub fn polyglot_key(&self) -> u64 {
        self.try_polyglot_key()
            .expect("a variant has no Polyglot key: use Position::try_polyglot_key")
    }

    /// The [Polyglot key](Position::polyglot_key), or `None` in a variant.
    pub fn try_polyglot_key(&self) -> Option<u64> {
        let pawns = self.by_piece(PieceKind::PAWN.of(self.turn()));
        let has_neighbour = |&square: &Square| attacks::pawn(!self.turn(), square).meets(pawns);
        let skipped = self.skipped_square().filter(has_neighbour);
        (self.variant() == Variant::Chess).then(|| self.by_polyglot_numbers(skipped))
    }

    /// A key that may be stored, since it is the same in every release. Positions that
    /// [repeat](Position::repeats) each other have the same one, in every variant.
    ///
    /// In standard chess it is the [Polyglot key](Position::polyglot_key), unless the only capture en
    /// passant is illegal.
    pub fn stable_key(&self) -> u64 {
        let key = self.by_polyglot_numbers(self.en_passant());
        if self.ruleset() == Ruleset::default() {
            return key;
        }
        // Polyglot knows a castling right only by its wing, but in Chess960 a wing may have two rooks.
        let rooks = self.by_kind(PieceKind::ROOK);
        let mut inner_rooks = self.castling_rooks();
        for (color, side) in
            Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)))
        {
            let outermost = side.outermost(
                self.king_unchecked(color),
                rooks & self.by_color(color) & Bitboard::row(color.row(0)),
            );
            inner_rooks -= outermost.map_or(Bitboard::EMPTY, Bitboard::of);
        }
        let variant = Variant::ALL.iter().position(|&variant| variant == self.variant());
        let words = [
            variant.unwrap_or(0) as u64,
            self.promoted().bits(),
            self.counters.0,
            inner_rooks.bits(),
        ];
        key ^ words.into_iter().fold(0, |extra, word| zobrist::mix(extra ^ word))
    }

    /// Makes a legal move, and returns the [stable key](Position::stable_key) after it, given the one
    /// before. Most moves change only a few of its terms.
    #[inline]
    #[doc(hidden)]
    pub fn make_with_stable_key(&mut self, mv: Move, key: u64) -> u64 {
        let rooks = self.castling_rooks();
        let is_plain = self.is_plain(mv) && !self.is_chess960() && self.en_passant().is_none();
        self.make(mv);
        if !is_plain || self.castling_rooks() != rooks || self.en_passant().is_some() {
            return self.stable_key();
        }
        let number = |piece, square| NUMBERS[piece_index(piece, square)];
        key ^ NUMBERS[WHITE_TO_MOVE]
            ^ number(mv.piece(), mv.from())
            ^ number(mv.piece(), mv.to())
            ^ mv.captured().map_or(0, |piece| number(piece, mv.to()))
    }

    fn by_polyglot_numbers(&self, skipped: Option<Square>) -> u64 {
        let pieces = Color::ALL
            .into_iter()
            .flat_map(|color| self.pieces(color))
            .map(|(piece, square)| piece_index(piece, square));
        let rights = (0..4).filter(|right| {
            self.castling_rook(Color::ALL[right / 2], CastlingSide::ALL[right % 2]).is_some()
        });
        let file = skipped.map(Square::column);
        pieces
            .chain(rights.map(|right| CASTLING + right))
            .chain(file.map(|file| EN_PASSANT + usize::from(file)))
            .chain((self.turn() == Color::White).then_some(WHITE_TO_MOVE))
            .fold(0, |key, index| key ^ NUMBERS[index])
    }
}
