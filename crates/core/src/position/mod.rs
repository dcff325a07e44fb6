//! The position's data, and how pieces attack and move on it. Nothing here knows a variant's rules:
//! the calls that a variant can change are in `play`.

mod attackers;
mod board;
mod counters;
mod examine;
mod make;
mod setup_error;

use core::marker::PhantomData;

use board::Board;
pub(crate) use counters::{CHECKS_TO_WIN, Counters, POCKET_KINDS};
pub(crate) use examine::Report;
pub use make::Undo;
pub use setup_error::SetupError;

use crate::{
    Bitboard, CastlingSide, Color, Move, Piece, PieceKind, PieceSet, Ruleset, Setup, Square,
    Standard, Variant, moves::MoveMask,
};

// A search copies and stores these, so a change of size must be measured.
const _: () = assert!(size_of::<Position>() == 200 && size_of::<Move>() == 4);
const _: () = assert!(size_of::<Undo>() <= 48);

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
    pub(crate) ply: u64,
    pub(crate) castling_rooks: Bitboard,
    /// Only for its double push, which is cheaper to recognise when asked than in each `make`.
    pub(crate) last_move: Move,
    pub(crate) slow_path: SlowPath,
    pub(crate) variant: Variant,
    pub(crate) chess960: bool,
    pub(crate) counters: Counters,
    /// The ply after the last capture or pawn move. It wraps if that was before move 1.
    clock_start: u64,
    piece_set: PhantomData<fn() -> S>,
}

/// What only the slow path of `make` changes. It fills a 64-bit word, so that it shares none with a
/// field that every move writes. On Zen 3 that makes `--method full` 3% faster, and `list` 4% slower.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct SlowPath {
    /// The moves that `make` hands to its slow path: in a variant, all of them. As a mask, this
    /// lets one test ask about both the move and the variant.
    pub(crate) moves: MoveMask,
    /// The low bits of the ply after the last null move.
    pub(crate) null_ply: u32,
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
    #[inline(always)]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_kind(piece.kind()) & self.by_color(piece.color())
    }

    /// One side's pieces with their squares, from a1 to h8.
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = (Piece, Square)> {
        self.by_color(color).into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// The square of one side's king.
    ///
    /// # Panics
    /// If the side has no king, as in Horde, Antichess and Atomic, or several, as in Antichess.
    /// Use [`Position::find_king`] in those variants.
    #[inline]
    #[track_caller]
    pub fn king(&self, color: Color) -> Square {
        let kings = self.by_piece(PieceKind::KING.of(color));
        let is_single = !kings.is_empty() && !kings.has_many();
        assert!(is_single, "the side does not have exactly one king: use Position::find_king");
        kings.first_or_a1()
    }

    /// With no king, the result means nothing.
    #[inline]
    pub(crate) fn king_unchecked(&self, color: Color) -> Square {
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
        side.outermost(self.king_unchecked(color), self.castling_rooks() & self.by_color(color))
    }

    /// The square that the last move's double push skipped, whether or not a pawn can use it.
    #[inline(always)]
    pub fn skipped_square(&self) -> Option<Square> {
        self.last_move.skipped_square()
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

    /// The rules that the position is played by.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// How many such pieces their owner has in the pocket, ready to drop. Outside Crazyhouse it is 0.
    #[inline]
    pub fn in_pocket(&self, piece: Piece) -> u8 {
        if POCKET_KINDS.contains(&piece.kind()) { self.counters.in_pocket(piece) } else { 0 }
    }

    /// The pieces that once were pawns, and go into a pocket as pawns. Only Crazyhouse has any.
    #[inline]
    pub fn promoted(&self) -> Bitboard {
        self.board.promoted()
    }

    /// The number of checks that a side must still give to win, if the variant is Three-check.
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        (self.variant == Variant::ThreeCheck).then(|| self.counters.checks_left(color))
    }

    /// The variant, and whether the position is from Chess960.
    #[inline]
    pub fn ruleset(&self) -> Ruleset {
        Ruleset::new(self.variant, self.chess960)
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
