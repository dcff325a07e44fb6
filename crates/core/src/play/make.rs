//! Making and unmaking moves.

use core::mem;

use crate::{Move, MoveError, PieceSet, Position, Undo};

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
            None => self.unmake_plain(undo.played()),
            Some(saved) => self.unmake_special(undo.played(), saved),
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
        if !self.attackers(self.king_unchecked(us), !us).is_empty() {
            self.unmake(undo);
            return None;
        }
        Some(undo)
    }

    /// The move that only passes the turn, unless the side to move is in check, or a variant's
    /// game is over.
    ///
    /// It is made and unmade like any other. It ends the chance of en passant, and the clocks go on.
    /// No [repetition](Position::repetitions) counts across it.
    #[inline]
    pub fn null_move(&self) -> Option<Move> {
        let is_over = self.variant_end().is_some();
        (!is_over && !self.is_check())
            .then(|| Move::null(self.turn(), self.king_unchecked(self.turn())))
    }

    /// A null move is the same in every variant.
    #[cold]
    fn make_special(&mut self, mv: Move) -> u64 {
        match self.as_variant_mut() {
            _ if mv.is_null() => mem::replace(&mut self.slow_path.null_ply, self.ply as u32).into(),
            Some(position) => position.make_in_variant(mv),
            None => {
                self.move_pieces(mv);
                0
            }
        }
    }

    #[cold]
    fn unmake_special(&mut self, mv: Move, saved: u64) {
        match self.as_variant_mut() {
            _ if mv.is_null() => self.slow_path.null_ply = saved as u32,
            Some(position) => position.unmake_in_variant(mv, saved),
            None => self.move_pieces_back(mv),
        }
    }
}
