use core::fmt;

use crate::{CastlingNotation, CastlingSide, Color, Piece, PieceKind, Square};

// The target and the captured piece have a byte each, so that a vector shuffle can write them.
const CAPTURED_SHIFT: u32 = 8;
pub(crate) const FROM_SHIFT: u32 = 16;
const FLAG_SHIFT: u32 = 22;
const LANDING_SHIFT: u32 = 26;
/// Marks a capture in Atomic. The target leaves this bit of its byte free.
const EXPLODES: u32 = 1 << 6;

const PROMOTION: u32 = 1;
const EN_PASSANT: u32 = 2;
const NULL: u32 = 3;
const DROP: u32 = 4;
/// The low three bits of a castling flag are the rook's column.
const CASTLING: u32 = 8;

/// A move, with all that it does: the piece, both squares, the capture and the promotion.
///
/// Moves come from a [`Position`](crate::Position), and are meant for that position.
///
/// ```
/// use bitply_core::{PieceKind, Position, Square};
///
/// let position = Position::from_fen("3r3k/4P3/8/8/8/8/8/K7 w")?;
/// let mv = position.parse_move("exd8=N")?;
/// assert_eq!((mv.from(), mv.to()), (Square::E7, Square::D8));
/// assert_eq!(mv.captured().map(|piece| piece.kind()), Some(PieceKind::ROOK));
/// assert_eq!(mv.promotion(), Some(PieceKind::KNIGHT));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(u32);

impl Move {
    /// Where the piece starts. In castling, that piece is the king. A [drop](Move::is_drop) starts
    /// on its own target.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0 >> FROM_SHIFT)
    }

    /// Where the piece ends. A Chess960 king may castle without leaving its square.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0)
    }

    /// The piece that moves: a pawn in a promotion, and the king in castling and in a null move.
    #[inline]
    pub const fn piece(self) -> Piece {
        if self.flag() == PROMOTION {
            PieceKind::PAWN.of(self.landing().color())
        } else {
            self.landing()
        }
    }

    /// The piece that is captured, en passant included.
    #[inline]
    pub const fn captured(self) -> Option<Piece> {
        Piece::from_code(self.captured_code())
    }

    /// Where the captured piece stood. Only en passant makes that differ from [`Move::to`].
    #[inline]
    pub const fn captured_on(self) -> Option<Square> {
        if self.is_capture() { Some(self.victim_square()) } else { None }
    }

    /// What the pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flag() == PROMOTION { Some(self.landing().kind()) } else { None }
    }

    /// Whether the move captures, en passant included.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.captured_code() != 0
    }

    /// Whether the move captures or promotes.
    #[inline]
    pub const fn is_noisy(self) -> bool {
        self.is_capture() || self.flag() == PROMOTION
    }

    /// Whether the move captures en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.flag() == EN_PASSANT
    }

    /// Whether the move only passes the turn. See [`Position::null_move`](crate::Position::null_move).
    #[inline]
    pub const fn is_null(self) -> bool {
        self.flag() == NULL
    }

    /// Whether the move drops its [piece](Move::piece) from the pocket, in Crazyhouse.
    #[inline]
    pub const fn is_drop(self) -> bool {
        self.flag() == DROP
    }

    /// The side on which the move castles.
    #[inline]
    pub fn castling_side(self) -> Option<CastlingSide> {
        self.castling_rook().map(|(rook, _)| CastlingSide::of(self.from(), rook))
    }

    /// Where the rook starts and ends, if the move castles.
    #[inline]
    pub fn castling_rook(self) -> Option<(Square, Square)> {
        (self.flag() >= CASTLING).then(|| {
            let row = self.from().row();
            let rook = Square::at(row, self.flag() as u8 & 7);
            (rook, CastlingSide::of(self.from(), rook).targets(row).1)
        })
    }

    /// The pieces that the move takes off the board, with their squares. Lift before
    /// [placing](Move::placed): in Chess960 a piece may be placed where another one was lifted.
    ///
    /// # Panics
    /// If the move is a capture in Atomic, since only its position knows what explodes. Use
    /// [`Position::changes`](crate::Position::changes), which is right in every variant.
    #[inline]
    #[track_caller]
    pub fn lifted(self) -> impl Iterator<Item = (Piece, Square)> {
        assert!(!self.explodes(), "an Atomic capture explodes: use Position::changes");
        self.departures()
    }

    /// What [`Move::lifted`] would be in standard chess.
    #[inline]
    pub(crate) fn departures(self) -> impl Iterator<Item = (Piece, Square)> {
        let mover = (!self.is_null() && !self.is_drop()).then(|| (self.piece(), self.from()));
        let rook = self.castling_rook().map(|(from, _)| (self.own_rook(), from));
        mover.into_iter().chain(rook.or(self.captured().zip(self.captured_on())))
    }

    /// The pieces that the move puts on the board, with their squares.
    ///
    /// # Panics
    /// As [`Move::lifted`].
    #[inline]
    #[track_caller]
    pub fn placed(self) -> impl Iterator<Item = (Piece, Square)> {
        assert!(!self.explodes(), "an Atomic capture explodes: use Position::changes");
        self.arrivals()
    }

    /// What [`Move::placed`] would be in standard chess.
    #[inline]
    pub(crate) fn arrivals(self) -> impl Iterator<Item = (Piece, Square)> {
        let mover = (!self.is_null()).then(|| (self.landing(), self.to()));
        mover.into_iter().chain(self.castling_rook().map(|(_, to)| (self.own_rook(), to)))
    }

    #[inline]
    pub(crate) const fn new(piece: Piece, from: Square, to: Square) -> Move {
        Move::of_code(piece.code(), from, to)
    }

    #[inline]
    pub(crate) const fn of_code(piece: u8, from: Square, to: Square) -> Move {
        Move((piece as u32) << LANDING_SHIFT | (from as u32) << FROM_SHIFT | to as u32)
    }

    #[inline]
    pub(crate) const fn promoting(landing: Piece, from: Square, to: Square) -> Move {
        Move::new(landing, from, to).flagged(PROMOTION)
    }

    #[inline]
    pub(crate) fn en_passant(color: Color, from: Square, to: Square) -> Move {
        let mv = Move::new(PieceKind::PAWN.of(color), from, to).flagged(EN_PASSANT);
        mv.capturing(PieceKind::PAWN.of(!color).code())
    }

    #[inline]
    pub(crate) fn castling(color: Color, king: Square, rook: Square) -> Move {
        let (to, _) = CastlingSide::of(king, rook).targets(king.row());
        Move::new(PieceKind::KING.of(color), king, to).flagged(CASTLING | rook.column() as u32)
    }

    #[inline]
    pub(crate) const fn dropping(piece: Piece, to: Square) -> Move {
        Move::new(piece, to, to).flagged(DROP)
    }

    pub(crate) const fn null(color: Color, king: Square) -> Move {
        Move::new(PieceKind::KING.of(color), king, king).flagged(NULL)
    }

    /// Records the mailbox code of what stands on the target, which may be 0.
    #[inline]
    pub(crate) const fn capturing(self, code: u8) -> Move {
        Move(self.0 | (code as u32) << CAPTURED_SHIFT)
    }

    #[inline]
    pub(crate) const fn exploding(self) -> Move {
        Move(self.0 | EXPLODES)
    }

    #[inline]
    pub(crate) const fn explodes(self) -> bool {
        self.0 & EXPLODES != 0
    }

    /// The square that a pawn's double push passes.
    #[inline(always)]
    pub(crate) const fn skipped_square(self) -> Option<Square> {
        let is_double_push = self.lands_a_pawn() & (self.from() as u8 ^ self.to() as u8 == 16);
        if is_double_push { Some(Square::wrapping(self.0 ^ 8)) } else { None }
    }

    #[inline]
    pub(crate) const fn lands_a_pawn(self) -> bool {
        self.landing_code() < PieceKind::KNIGHT.of(Color::White).code()
    }

    /// Whether the move is no more than one piece going from one square to another.
    #[inline]
    pub(crate) const fn is_plain(self) -> bool {
        self.flag() == 0
    }

    #[inline]
    pub(crate) const fn landing_code(self) -> u8 {
        (self.0 >> LANDING_SHIFT) as u8
    }

    #[inline]
    pub(crate) const fn captured_code(self) -> u8 {
        (self.0 >> CAPTURED_SHIFT) as u8
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Move {
        Move(bits)
    }

    #[inline]
    const fn landing(self) -> Piece {
        Piece::from_code_or_pawn(self.landing_code())
    }

    #[inline]
    const fn own_rook(self) -> Piece {
        PieceKind::ROOK.of(self.landing().color())
    }

    /// A pawn that is captured en passant stands on the next rank towards the centre.
    #[inline(always)]
    pub(crate) const fn victim_square(self) -> Square {
        Square::wrapping(self.0 ^ (8 * self.is_en_passant() as u32))
    }

    #[inline]
    const fn flag(self) -> u32 {
        self.0 >> FLAG_SHIFT & 15
    }

    #[inline]
    const fn flagged(self, flag: u32) -> Move {
        Move(self.0 | flag << FLAG_SHIFT)
    }
}

/// A set of moves, given by bits of which a move must have one.
#[derive(Clone, Copy)]
pub(crate) struct MoveMask(u32);

impl MoveMask {
    /// The moves that are not [plain](Move::is_plain).
    pub(crate) const SPECIAL: MoveMask = MoveMask(15 << FLAG_SHIFT);
    /// Every move has a piece, and no piece's code is 0.
    pub(crate) const ALL: MoveMask = MoveMask(!0);

    #[inline(always)]
    pub(crate) fn has(self, mv: Move) -> bool {
        mv.0 & self.0 != 0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.piece().letter(), self.uci(CastlingNotation::KingTakesRook))?;
        self.captured().map_or(Ok(()), |piece| write!(f, "x{}", piece.letter()))
    }
}
