//! Moving the pieces as standard chess does, and moving them back.

use core::hint::select_unpredictable;

use super::Board;
use crate::{Bitboard, Color, Move, Piece, PieceKind, PieceSet, Position, Square, zobrist};

/// By piece code: the castling rights that any move of that piece gives up.
static RIGHTS_LOST: [Bitboard; 64] = {
    let mut table = [Bitboard::EMPTY; 64];
    table[PieceKind::KING.of(Color::White).code() as usize] = Bitboard::row(0);
    table[PieceKind::KING.of(Color::Black).code() as usize] = Bitboard::row(7);
    table
};

/// A move that was made, and the little that it destroyed. [`Position::unmake`] takes it back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    mv: Move,
    piece_key: u64,
    castling_rooks: Bitboard,
    clock_start: u64,
    last_move: Move,
    /// Set only if `make` took its slow path. It then holds what a variant's move or a null move destroyed.
    ///
    /// `unmake` branches on this, and not on the position, so that the compiler can join its branch
    /// to that of `make`.
    pub(crate) special: Option<u64>,
}

impl Undo {
    /// The move that was made.
    #[inline]
    pub fn played(&self) -> Move {
        self.mv
    }
}

impl<S: PieceSet> Position<S> {
    /// Whether this is standard chess, and the move is one piece going from one square to another.
    #[inline(always)]
    pub(crate) fn is_plain(&self, mv: Move) -> bool {
        !self.slow_path.moves.has(mv)
    }

    #[inline(always)]
    pub(crate) fn begin_move(&mut self, mv: Move) -> Undo {
        let Position { piece_key, castling_rooks, clock_start, last_move, .. } = *self;
        self.ply = self.ply.wrapping_add(1);
        self.last_move = mv;
        Undo { mv, piece_key, castling_rooks, clock_start, last_move, special: None }
    }

    #[inline(always)]
    pub(crate) fn restore_state(&mut self, undo: Undo) {
        self.piece_key = undo.piece_key;
        self.castling_rooks = undo.castling_rooks;
        self.clock_start = undo.clock_start;
        self.last_move = undo.last_move;
        self.ply = self.ply.wrapping_sub(1);
    }

    #[inline(always)]
    pub(crate) fn make_plain(&mut self, mv: Move) {
        let from = mv.from();
        let to = mv.to();
        let mover = mv.landing_code();
        let both = Bitboard::of(from) | to;
        self.piece_key ^= zobrist::piece::<S>(mover, from) ^ zobrist::piece::<S>(mover, to);
        self.castling_rooks = self.castling_rooks_after(mv);
        self.clock_start = select_unpredictable(mv.lands_a_pawn(), self.ply, self.clock_start);
        if mv.is_capture() {
            self.piece_key ^= zobrist::piece::<S>(mv.captured_code(), to);
            self.clock_start = self.ply;
            self.board.toggle::<S>(mv.captured_code(), to.into());
        }
        self.board.toggle::<S>(mover, both);
        self.board.mailbox[from.index()] = 0;
        self.board.mailbox[to.index()] = mover;
    }

    #[inline(always)]
    pub(crate) fn unmake_plain(&mut self, mv: Move) {
        let from = mv.from();
        let to = mv.to();
        let mover = mv.landing_code();
        self.board.toggle::<S>(mover, Bitboard::of(from) | to);
        self.board.mailbox[from.index()] = mover;
        self.board.mailbox[to.index()] = mv.captured_code();
        if mv.is_capture() {
            self.board.toggle::<S>(mv.captured_code(), to.into());
        }
    }

    /// Makes any move but a null move, as standard chess would.
    pub(crate) fn move_pieces(&mut self, mv: Move) {
        mv.departures().for_each(|(piece, square)| self.lift(piece, square));
        mv.arrivals().for_each(|(piece, square)| self.place(piece, square));

        if mv.is_noisy() || mv.lands_a_pawn() {
            self.clock_start = self.ply;
        }
        self.castling_rooks = self.castling_rooks_after(mv);
    }

    #[inline(always)]
    pub(crate) fn castling_rooks_after(&self, mv: Move) -> Bitboard {
        let touched = Bitboard::of(mv.from()) | mv.to();
        self.castling_rooks - (touched | RIGHTS_LOST[mv.landing_code() as usize])
    }

    pub(crate) fn move_pieces_back(&mut self, mv: Move) {
        mv.arrivals().for_each(|(piece, square)| self.lift(piece, square));
        mv.departures().for_each(|(piece, square)| self.place(piece, square));
    }

    #[inline]
    pub(crate) fn lift(&mut self, piece: Piece, square: Square) {
        self.place(piece, square);
        self.board.mailbox[square.index()] = 0;
    }

    /// Fills an empty board with standard pieces, given by their codes.
    #[inline]
    pub(crate) fn place_all(&mut self, mailbox: [u8; 64]) {
        self.board = Board::of_standard_pieces(mailbox);
        let number = |square: Square| zobrist::piece::<S>(mailbox[square.index()], square);
        self.piece_key = self.occupied().into_iter().fold(0, |key, square| key ^ number(square));
    }

    #[inline]
    pub(crate) fn place(&mut self, piece: Piece, square: Square) {
        self.board.toggle::<S>(piece.code(), square.into());
        self.board.mailbox[square.index()] = piece.code();
        self.piece_key ^= zobrist::piece::<S>(piece.code(), square);
    }
}
