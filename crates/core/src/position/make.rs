//! Making and unmaking moves.

use core::hint::select_unpredictable;

use super::State;
use crate::{Bitboard, Move, MoveError, Piece, PieceKind, PieceSet, Position, Square, zobrist};

/// A move that was made, and the little that it destroyed. [`Position::unmake`] takes it back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    mv: Move,
    state: State,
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
    #[inline]
    pub fn make(&mut self, mv: Move) -> Undo {
        let undo = Undo { mv, state: self.state };
        let (from, to, us) = (mv.from(), mv.to(), self.turn());
        let (mover, captured) = (mv.landing_code(), mv.captured_code());
        self.ply = self.ply.wrapping_add(1);
        if !mv.is_plain() {
            self.make_special(mv);
            return undo;
        }

        self.toggle_plain(mv);
        self.board.mailbox[from.index()] = 0;
        self.board.mailbox[to.index()] = mover;

        let is_pawn = mover == PieceKind::PAWN.of(us).code();
        let is_king = mover == PieceKind::KING.of(us).code();
        let is_double_push = is_pawn & (from as u8 ^ to as u8 == 16);
        let state = &mut self.state;
        state.piece_key ^=
            zobrist::piece(mover, from) ^ zobrist::piece(mover, to) ^ zobrist::piece(captured, to);
        state.castling_rooks -=
            select_unpredictable(is_king, Bitboard::row(us.row(0)), Bitboard::of(from)) | to;
        state.halfmove_clock = select_unpredictable(
            is_pawn | (captured != 0),
            0,
            state.halfmove_clock.saturating_add(1),
        );
        state.skipped_square =
            select_unpredictable(is_double_push, Some(Square::wrapping(to as u32 ^ 8)), None);
        undo
    }

    /// Takes back the last move made, restoring the position exactly.
    #[inline]
    pub fn unmake(&mut self, undo: Undo) {
        let mv = undo.mv;
        if mv.is_plain() {
            self.toggle_plain(mv);
            self.board.mailbox[mv.from().index()] = mv.landing_code();
            self.board.mailbox[mv.to().index()] = mv.captured_code();
        } else {
            self.unmake_special(mv);
        }
        self.state = undo.state;
        self.ply = self.ply.wrapping_sub(1);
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
    pub fn play(&mut self, mv: Move) -> Result<Undo, MoveError> {
        self.check_move(mv)?;
        Ok(self.make(mv))
    }

    /// Makes a [pseudo-legal](Position::pseudo_legal_moves) move of the side to move, and takes
    /// it back again if it leaves the king in check.
    #[inline]
    pub fn try_make(&mut self, mv: Move) -> Option<Undo> {
        let us = self.turn();
        let undo = self.make(mv);
        if self.is_king_attacked(us) {
            self.unmake(undo);
            return None;
        }
        Some(undo)
    }

    /// The move that only passes the turn, unless the side to move is in check.
    ///
    /// It is made and unmade like any other. It ends the chance of en passant, and the clocks go on.
    #[inline]
    pub fn null_move(&self) -> Option<Move> {
        (!self.is_check()).then(|| Move::null(self.turn(), self.king(self.turn())))
    }

    /// The bitboards' part of a plain move, which is its own inverse.
    #[inline]
    fn toggle_plain(&mut self, mv: Move) {
        let (mover, captured) = (mv.landing_code(), mv.captured_code());
        let to = Bitboard::of(mv.to());
        let both = to ^ mv.from();
        let us = mover as usize & 1;
        self.board.toggle::<S>(mover, both);
        self.board.toggle::<S>(captured, to);
        self.colors[us] ^= both;
        self.colors[us ^ 1] ^= select_unpredictable(captured != 0, to, Bitboard::EMPTY);
    }

    #[inline(never)]
    fn make_special(&mut self, mv: Move) {
        mv.lifted().for_each(|(piece, square)| self.lift(piece, square));
        mv.placed().for_each(|(piece, square)| self.place(piece, square));

        let state = &mut self.state;
        state.skipped_square = None;
        state.halfmove_clock =
            if mv.is_noisy() { 0 } else { state.halfmove_clock.saturating_add(1) };
        if mv.castling_rook().is_some() {
            state.castling_rooks -= Bitboard::rank_of(mv.from());
        } else {
            state.castling_rooks -= mv.to();
        }
    }

    #[inline(never)]
    fn unmake_special(&mut self, mv: Move) {
        mv.placed().for_each(|(piece, square)| self.lift(piece, square));
        mv.lifted().for_each(|(piece, square)| self.place(piece, square));
    }

    #[inline]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.place(piece, square);
        self.board.mailbox[square.index()] = 0;
    }

    #[inline]
    pub(super) fn place(&mut self, piece: Piece, square: Square) {
        self.board.toggle::<S>(piece.code(), square.into());
        self.board.mailbox[square.index()] = piece.code();
        self.colors[piece.color().index()] ^= square;
        self.state.piece_key ^= zobrist::piece(piece.code(), square);
    }
}
