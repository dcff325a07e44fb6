use crate::{
    Bitboard, Color, Piece, PieceKind, PieceSet, Position, SetupError, Square, Variant,
    position::{CHECKS_TO_WIN, POCKET_KINDS},
};

/// A board that can be edited freely, and need not be playable until it becomes a [`Position`].
///
/// ```
/// use bitply_core::{Color, PieceKind, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.put(Square::E1, PieceKind::KING.of(Color::White));
/// assert!(setup.to_position().is_err());
///
/// setup.put(Square::E8, PieceKind::KING.of(Color::Black)).set_turn(Color::Black);
/// assert_eq!(setup.to_position()?.fen().to_string(), "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
/// # Ok::<(), bitply_core::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    board: [Option<Piece>; 64],
    turn: Color,
    castling_rooks: Bitboard,
    skipped_square: Option<Square>,
    halfmove_clock: u32,
    fullmove_number: u32,
    chess960: bool,
    variant: Variant,
    /// By colour and kind.
    pockets: [[u8; POCKET_KINDS.len()]; 2],
    promoted: Bitboard,
    checks_left: [u8; 2],
}

impl Setup {
    /// An empty board, with White to play the first move.
    pub const fn empty() -> Setup {
        Setup {
            board: [None; 64],
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            skipped_square: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            chess960: false,
            variant: Variant::Chess,
            pockets: [[0; POCKET_KINDS.len()]; 2],
            promoted: Bitboard::EMPTY,
            checks_left: [CHECKS_TO_WIN; 2],
        }
    }

    /// The position, if it can be played with the standard pieces.
    ///
    /// Extra material and checks that no game can reach are fine.
    ///
    /// # Errors
    /// The first of the [faults](Setup::faults).
    pub fn to_position(&self) -> Result<Position, SetupError> {
        self.to_position_with()
    }

    /// The position, if it can be played with the pieces of `S`.
    ///
    /// # Errors
    /// As [`Setup::to_position`], for that piece set.
    pub fn to_position_with<S: PieceSet>(&self) -> Result<Position<S>, SetupError> {
        Position::validated(self)
    }

    /// Drops the castling rights and the en passant square that the board does not bear out.
    pub fn drop_stale_rights(&mut self) -> &mut Setup {
        for fault in self.faults() {
            match fault {
                SetupError::CastlingWithoutRook(rook)
                | SetupError::CastlingNeedsChess960(_, rook) => self.castling_rooks -= rook,
                SetupError::CastlingWithoutKing(color) => {
                    self.castling_rooks -= Bitboard::row(color.row(0));
                }
                SetupError::EnPassantRank(..)
                | SetupError::EnPassantWithoutPawn(_)
                | SetupError::EnPassantBlocked(..) => self.skipped_square = None,
                _ => {}
            }
        }
        for color in Color::ALL {
            if self.squares_of(PieceKind::KING.of(color)).is_empty() {
                self.castling_rooks -= Bitboard::row(color.row(0));
            }
        }
        self
    }

    /// Puts a piece on a square, replacing what was there.
    pub fn put(&mut self, square: Square, piece: Piece) -> &mut Setup {
        self.board[square.index()] = Some(piece);
        self.promoted -= square;
        self
    }

    /// Empties a square.
    pub fn remove(&mut self, square: Square) -> &mut Setup {
        self.board[square.index()] = None;
        self.promoted -= square;
        self
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, turn: Color) -> &mut Setup {
        self.turn = turn;
        self
    }

    /// The squares of the rooks that may still castle.
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// Sets the rooks that may still castle.
    pub fn set_castling_rooks(&mut self, rooks: Bitboard) -> &mut Setup {
        self.castling_rooks = rooks;
        self
    }

    /// The square that a pawn has just skipped with a double push.
    pub fn skipped_square(&self) -> Option<Square> {
        self.skipped_square
    }

    /// Sets the square that a pawn has just skipped: a FEN's en passant field.
    pub fn set_skipped_square(&mut self, square: Option<Square>) -> &mut Setup {
        self.skipped_square = square;
        self
    }

    /// The half-moves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// Sets the half-moves since the last capture or pawn move.
    pub fn set_halfmove_clock(&mut self, clock: u32) -> &mut Setup {
        self.halfmove_clock = clock;
        self
    }

    /// The number of the move to be played, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Sets the move number. 0 reads as 1.
    pub fn set_fullmove_number(&mut self, number: u32) -> &mut Setup {
        self.fullmove_number = number.max(1);
        self
    }

    /// Whether king and rooks may castle from any file.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Sets whether king and rooks may castle from any file.
    pub fn set_chess960(&mut self, chess960: bool) -> &mut Setup {
        self.chess960 = chess960;
        self
    }

    /// The rules that the position is to be played by.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Sets the rules. A position takes pockets and promoted pieces only in Crazyhouse, checks left
    /// only in Three-check, and castling rights only in a variant that has castling.
    pub fn set_variant(&mut self, variant: Variant) -> &mut Setup {
        self.variant = variant;
        self
    }

    /// How many such pieces their owner has in the pocket.
    pub fn in_pocket(&self, piece: Piece) -> u8 {
        self.pockets[piece.color().index()].get(piece.kind().index()).copied().unwrap_or(0)
    }

    /// Sets how many such pieces are in the pocket. No pocket holds a king, so that is ignored.
    pub fn set_in_pocket(&mut self, piece: Piece, count: u8) -> &mut Setup {
        if let Some(slot) = self.pockets[piece.color().index()].get_mut(piece.kind().index()) {
            *slot = count;
        }
        self
    }

    /// The pieces that once were pawns.
    pub fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// Marks the knights, bishops, rooks and queens on these squares as promoted pawns.
    pub fn set_promoted(&mut self, squares: Bitboard) -> &mut Setup {
        let may_be_promoted = |&square: &Square| {
            self.piece_at(square)
                .is_some_and(|piece| ![PieceKind::PAWN, PieceKind::KING].contains(&piece.kind()))
        };
        self.promoted = squares.into_iter().filter(may_be_promoted).collect();
        self
    }

    /// The number of checks that a side must still give to win.
    pub fn checks_left(&self, color: Color) -> u8 {
        self.checks_left[color.index()]
    }

    /// Sets the number of checks that a side must still give. More than 3 reads as 3.
    pub fn set_checks_left(&mut self, color: Color, checks: u8) -> &mut Setup {
        self.checks_left[color.index()] = checks.min(CHECKS_TO_WIN);
        self
    }

    pub(crate) fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::ALL.into_iter().filter(|&square| self.piece_at(square) == Some(piece)).collect()
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::empty()
    }
}
