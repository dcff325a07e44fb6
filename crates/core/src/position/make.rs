//! Making and unmaking moves.

use core::hint::select_unpredictable;

use crate::{
    Bitboard, Color, Move, MoveError, Piece, PieceKind, PieceSet, Position, Square, zobrist,
};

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
    /// Set only if `make` took its slow path. It then holds what a variant's move destroyed.
    ///
    /// `unmake` branches on this, and not on the position, so that the compiler can join its branch
    /// to that of `make`.
    special: Option<u64>,
}

impl Undo {
    /// The move that was made.
    #[inline]
    pub fn played(&self) -> Move {
        self.mv
    }
}

impl<S: PieceSet> Position<S> {
    /// Makes a move that is legal here, without checking that it is.
    ///
    /// Any other move leaves a meaningless position, though never undefined behaviour.
    /// [`Position::play`] is the checked form.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo {
        let mut undo = self.begin_move(mv);
        if self.is_plain(mv) {
            self.make_plain(mv);
        } else {
            undo.special = Some(self.make_special(mv));
        }
        undo
    }

    /// Takes back the last move made, restoring the position exactly.
    #[inline(always)]
    pub fn unmake(&mut self, undo: Undo) {
        match undo.special {
            None => self.unmake_plain(undo.mv),
            Some(saved) => self.unmake_special(undo.mv, saved),
        }
        self.restore_state(undo);
    }

    /// A copy of the position with a legal move [made](Position::make) on it.
    #[inline]
    #[must_use]
    pub fn after(&self, mv: Move) -> Position<S> {
        let mut after = self.clone();
        after.make(mv);
        after
    }

    /// Makes a move if it is legal here, or a null move out of check. A refusal changes nothing.
    ///
    /// # Errors
    /// The move is not legal here.
    pub fn play(&mut self, mv: Move) -> Result<Undo, MoveError> {
        self.check_move(mv)?;
        Ok(self.make(mv))
    }

    /// Makes a [pseudo-legal](Position::pseudo_legal_moves) move of the side to move, and takes
    /// it back again if it leaves the king in check. In a variant, it makes only a legal move.
    #[inline]
    pub fn try_make(&mut self, mv: Move) -> Option<Undo> {
        if let Some(position) = self.as_variant() {
            return position.variant_refusal(mv).is_none().then(|| self.make(mv));
        }
        let us = self.turn();
        let undo = self.make(mv);
        if !self.attackers(self.king(us), !us).is_empty() {
            self.unmake(undo);
            return None;
        }
        Some(undo)
    }

    /// The move that only passes the turn, unless the side to move is in check, or a variant's
    /// game is over.
    ///
    /// It is made and unmade like any other. It ends the chance of en passant, and the clocks go on.
    #[inline]
    pub fn null_move(&self) -> Option<Move> {
        let is_over = self.variant_end().is_some();
        (!is_over && !self.is_check()).then(|| Move::null(self.turn(), self.king(self.turn())))
    }

    /// [`Position::make`], without what a variant adds to the move.
    #[inline(always)]
    pub(crate) fn make_as_chess(&mut self, mv: Move) -> Undo {
        let undo = self.begin_move(mv);
        if mv.is_plain() {
            self.make_plain(mv)
        } else {
            self.move_pieces(mv)
        }
        undo
    }

    #[inline(always)]
    pub(crate) fn unmake_as_chess(&mut self, undo: Undo) {
        if undo.mv.is_plain() {
            self.unmake_plain(undo.mv)
        } else {
            self.move_pieces_back(undo.mv)
        }
        self.restore_state(undo);
    }

    /// Whether this is standard chess, and the move is one piece going from one square to another.
    #[inline(always)]
    pub(crate) fn is_plain(&self, mv: Move) -> bool {
        !self.special_moves.has(mv)
    }

    #[inline(always)]
    fn begin_move(&mut self, mv: Move) -> Undo {
        let Position { piece_key, castling_rooks, clock_start, last_move, .. } = *self;
        self.ply = self.ply.wrapping_add(1);
        self.last_move = mv;
        Undo { mv, piece_key, castling_rooks, clock_start, last_move, special: None }
    }

    #[inline(always)]
    fn restore_state(&mut self, undo: Undo) {
        self.piece_key = undo.piece_key;
        self.castling_rooks = undo.castling_rooks;
        self.clock_start = undo.clock_start;
        self.last_move = undo.last_move;
        self.ply = self.ply.wrapping_sub(1);
    }

    #[inline(always)]
    fn make_plain(&mut self, mv: Move) {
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
    fn unmake_plain(&mut self, mv: Move) {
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

    #[cold]
    fn make_special(&mut self, mv: Move) -> u64 {
        self.move_pieces(mv);
        self.as_variant_mut().map_or(0, |position| position.finish_variant_move(mv))
    }

    #[cold]
    fn unmake_special(&mut self, mv: Move, saved: u64) {
        if let Some(position) = self.as_variant_mut() {
            position.unfinish_variant_move(mv, saved);
        }
        self.move_pieces_back(mv);
    }

    /// Makes any move as standard chess would.
    fn move_pieces(&mut self, mv: Move) {
        mv.lifted().for_each(|(piece, square)| self.lift(piece, square));
        mv.placed().for_each(|(piece, square)| self.place(piece, square));

        if mv.is_noisy() || mv.lands_a_pawn() {
            self.clock_start = self.ply;
        }
        if !mv.is_null() {
            self.castling_rooks = self.castling_rooks_after(mv);
        }
    }

    #[inline(always)]
    pub(crate) fn castling_rooks_after(&self, mv: Move) -> Bitboard {
        let touched = Bitboard::of(mv.from()) | mv.to();
        self.castling_rooks - (touched | RIGHTS_LOST[mv.landing_code() as usize])
    }

    fn move_pieces_back(&mut self, mv: Move) {
        mv.placed().for_each(|(piece, square)| self.lift(piece, square));
        mv.lifted().for_each(|(piece, square)| self.place(piece, square));
    }

    #[inline]
    pub(crate) fn lift(&mut self, piece: Piece, square: Square) {
        self.place(piece, square);
        self.board.mailbox[square.index()] = 0;
    }

    #[inline]
    pub(crate) fn place(&mut self, piece: Piece, square: Square) {
        self.board.toggle::<S>(piece.code(), square.into());
        self.board.mailbox[square.index()] = piece.code();
        self.piece_key ^= zobrist::piece::<S>(piece.code(), square);
    }
}
