//! Moves in the order of their scores, which lie in the unused room of their list.

#![allow(unsafe_code)]

use core::{hint::select_unpredictable, iter::FusedIterator, mem::MaybeUninit};

use super::{
    dispatch,
    scores::{BLOCK, Block},
};
use crate::{Move, MoveList};

/// The moves of a list with their scores, best first. See [`MoveList::pick_best`].
#[derive(Debug)]
pub struct MovePicker<'a> {
    /// Those that are left, each at the index of its score.
    moves: &'a mut [Move],
    scores: &'a mut [Block],
    /// The index of the best move, which scoring finds in passing. Often no other is picked.
    first: Option<usize>,
}

impl MoveList {
    /// Scores each move once, and yields the moves from the highest score down. Equal scores come
    /// in no promised order.
    ///
    /// Each step finds only the best move that is left, so a search that cuts off early pays for
    /// no sort. The list is reordered in place, and keeps all its moves.
    ///
    /// # Panics
    /// If the list has more than 784 moves, which the standard pieces never have.
    ///
    /// ```
    /// use bitply_core::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/2q1r3/3P4/8/8/K7 w")?;
    /// let mut moves = position.legal_moves();
    /// let mut picker = moves.pick_best(|mv| mv.captured().map_or(0, |prey| prey.kind().index() as i32));
    /// assert_eq!(picker.next(), Some((position.parse_move("dxc5")?, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn pick_best(&mut self, mut score: impl FnMut(Move) -> i32) -> MovePicker<'_> {
        let (moves, spare) = self.split_spare();
        let spare = &mut spare[..moves.len().next_multiple_of(BLOCK)];
        if let Some(last_block) = spare.last_chunk_mut() {
            *last_block = [MaybeUninit::new(i32::MIN); BLOCK];
        }
        let mut highest = i32::MIN;
        let mut first = 0;
        for (index, (slot, &mv)) in spare.iter_mut().zip(&*moves).enumerate() {
            let score = *slot.write(score(mv));
            first = select_unpredictable(score > highest, index, first);
            highest = highest.max(score);
        }
        // SAFETY: each slot has a move's score, or lies in the last block.
        let (scores, _) = unsafe { spare.assume_init_mut() }.as_chunks_mut();
        MovePicker { moves, scores, first: Some(first) }
    }
}

impl Iterator for MovePicker<'_> {
    type Item = (Move, i32);

    #[inline(always)]
    fn next(&mut self) -> Option<(Move, i32)> {
        let last = self.moves.len().checked_sub(1)?;
        let best = self.first.take().unwrap_or_else(|| dispatch::first_highest(self.scores));
        let scores = self.scores.as_flattened_mut();
        let picked = (self.moves[best], scores[best]);
        self.moves.swap(best, last);
        self.moves.split_off_last_mut();
        scores[best] = scores[last];
        scores[last] = i32::MIN;
        Some(picked)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves.len(), Some(self.moves.len()))
    }
}

impl ExactSizeIterator for MovePicker<'_> {}
impl FusedIterator for MovePicker<'_> {}
