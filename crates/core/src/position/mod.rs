//! The position, and the plain questions about it.

mod board;
mod make;
mod setup_error;
mod threats;
mod validate;

use core::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

pub(crate) use board::Board;
pub use make::Undo;
pub use setup_error::SetupError;
pub(crate) use validate::Report;

use crate::{
    Bitboard, CastlingSide, Color, Move, Piece, PieceKind, PieceSet, Setup, Square, Standard,
    Variant,
    moves::MoveMask,
    variant::{Counters, POCKET_KINDS},
    zobrist,
};

/// A playable position: the pieces, the side to move, castling rights, en passant and the clocks.
/// It is one of standard chess, unless it was made by a [`Variant`].
///
/// Two positions are equal if they have the same FEN and variant, and are both Chess960 or both not. So the
/// clocks count, and en passant counts only where the capture is legal. For the rules on
/// repetition, see [`Position::repeats`].
///
/// ```
/// use bitply_core::Position;
///
/// let mut position = Position::startpos();
/// for mv in &position.legal_moves() {
///     let undo = position.make(mv);
///     assert_eq!(position.legal_moves().len(), 20);
///     position.unmake(undo);
/// }
/// assert_eq!(position, Position::startpos());
/// ```
pub struct Position<S = Standard> {
    pub(crate) board: Board,
    /// The Zobrist key of the pieces, and of what a variant adds to them.
    pub(crate) piece_key: u64,
    /// Half-moves since the start of move 1. Its parity is the turn.
    ply: u64,
    pub(crate) castling_rooks: Bitboard,
    /// Only for its double push, which is cheaper to recognise when asked than in each `make`.
    pub(crate) last_move: Move,
    /// The moves that `make` hands to its slow path: in a variant, all of them. As a mask, this
    /// lets one test ask about both the move and the variant, so standard chess pays nothing.
    special_moves: MoveMask,
    pub(crate) variant: Variant,
    chess960: bool,
    pub(crate) counters: Counters,
    /// The ply after the last capture or pawn move. It wraps if that was before move 1.
    clock_start: u64,
    piece_set: PhantomData<fn() -> S>,
}

impl Position {
    /// The start position of standard chess.
    pub fn startpos() -> Position {
        Variant::Chess.startpos()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::startpos()
    }
}

impl<S: PieceSet> Position<S> {
    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        if self.ply & 1 == 0 { Color::White } else { Color::Black }
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The squares that have a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.board.colors[0] | self.board.colors[1]
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.board.colors[color.index()]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.board.by_kind(kind)
    }

    /// The squares of the pieces of one kind and colour.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_kind(piece.kind()) & self.by_color(piece.color())
    }

    /// One side's pieces with their squares, from a1 to h8.
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = (Piece, Square)> {
        self.by_color(color).into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// The square of one side's king.
    ///
    /// In Horde, Antichess and Atomic a side can be without a king. The result then means nothing,
    /// so use [`Position::find_king`] there.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        (self.by_kind(PieceKind::KING) & self.by_color(color)).first_or_a1()
    }

    /// The square of one side's king, if it has one. Of several in Antichess, this is the first.
    #[inline]
    pub fn find_king(&self, color: Color) -> Option<Square> {
        (self.by_kind(PieceKind::KING) & self.by_color(color)).first()
    }

    /// The squares of the rooks that still have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The rook with which one side still has the right to castle on that wing.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        side.outermost(self.king(color), self.castling_rooks() & self.by_color(color))
    }

    /// The square that the last move's double push skipped, whether or not a pawn can use it.
    #[inline(always)]
    pub fn skipped_square(&self) -> Option<Square> {
        self.last_move.skipped_square()
    }

    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.skipped_square().filter(|&target| !self.en_passant_capturers(target).is_empty())
    }

    /// The half-moves since the last capture or pawn move. It stops at `u32::MAX`.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        u32::try_from(self.ply.wrapping_sub(self.clock_start)).unwrap_or(u32::MAX)
    }

    /// The number of the move to be played, from 1. It stops at `u32::MAX`.
    pub fn fullmove_number(&self) -> u32 {
        u32::try_from(self.ply / 2 + 1).unwrap_or(u32::MAX)
    }

    /// Whether the position is from Chess960, which decides how castling is written.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// What a binding's `chess960` option does to a position: true makes it one of Chess960, and
    /// false leaves it as it is.
    #[doc(hidden)]
    #[must_use]
    pub fn or_chess960(self, chess960: bool) -> Position<S> {
        Position { chess960: self.chess960 || chess960, ..self }
    }

    /// The Zobrist key, kept up by `make` and `unmake`.
    ///
    /// Positions that [repeat](Position::repeats) each other have the same key. Keys may change
    /// between releases, so do not store them.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.piece_key
            ^ ((self.ply & 1) * zobrist::BLACK_TO_MOVE)
            ^ zobrist::castling(self.castling_rooks())
            ^ self.en_passant().map_or(0, zobrist::en_passant)
    }

    /// Whether FIDE's rules on repetition count the two as the same position: the same pieces,
    /// turn, castling rights and legal en passant capture, whatever the clocks say. The variant must be
    /// the same too, with its pockets, promoted pieces and checks left.
    pub fn repeats(&self, other: &Position<S>) -> bool {
        self.board.mailbox == other.board.mailbox
            && self.turn() == other.turn()
            && self.castling_rooks() == other.castling_rooks()
            && self.en_passant() == other.en_passant()
            && (self.variant, self.counters) == (other.variant, other.counters)
            && self.promoted() == other.promoted()
    }

    /// An editable copy.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::empty();
        for (piece, square) in Color::ALL.into_iter().flat_map(|color| self.pieces(color)) {
            setup.put(square, piece);
        }
        setup
            .set_turn(self.turn())
            .set_castling_rooks(self.castling_rooks())
            .set_skipped_square(self.skipped_square())
            .set_halfmove_clock(self.halfmove_clock())
            .set_fullmove_number(self.fullmove_number())
            .set_chess960(self.chess960)
            .set_variant(self.variant)
            .set_promoted(self.promoted());
        for color in Color::ALL {
            setup.set_checks_left(color, self.counters.checks_left(color));
            for piece in POCKET_KINDS.map(|kind| kind.of(color)) {
                setup.set_in_pocket(piece, self.in_pocket(piece));
            }
        }
        setup
    }
}

// Written out because a derive would ask the same of `S`.
impl<S> Clone for Position<S> {
    #[inline]
    fn clone(&self) -> Position<S> {
        Position { ..*self }
    }
}

impl<S: PieceSet> PartialEq for Position<S> {
    fn eq(&self, other: &Position<S>) -> bool {
        self.repeats(other)
            && self.halfmove_clock() == other.halfmove_clock()
            && self.fullmove_number() == other.fullmove_number()
            && self.chess960 == other.chess960
    }
}

impl<S: PieceSet> Eq for Position<S> {}

impl<S: PieceSet> Hash for Position<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl<S: PieceSet> fmt::Debug for Position<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}", self.fen().with_skipped_square())?;
        if self.variant != Variant::Chess {
            write!(f, ", {}", self.variant.title())?;
        }
        f.write_str(if self.chess960 { ", Chess960)" } else { ")" })
    }
}
