use core::iter::FusedIterator;

use arrayvec::ArrayVec;

use crate::{Move, MoveList, movegen::LIST_CAPACITY};

/// The moves of a list with their scores, best first. See [`MoveList::pick_best`].
#[derive(Debug)]
pub struct MovePicker<'a> {
    /// Those that are left come first, each at the index of its score.
    moves: &'a mut [Move],
    scores: ArrayVec<i32, LIST_CAPACITY>,
}

impl MoveList {
    /// Scores each move once, and yields the moves from the highest score down. Equal scores come
    /// in no promised order.
    ///
    /// Each step finds only the best move that is left, so a search that cuts off early pays for
    /// no sort. The list is reordered in place, and keeps all its moves.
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
        let mut picker = MovePicker { moves: self, scores: ArrayVec::new() };
        picker.scores.extend(picker.moves.iter().map(|&mv| score(mv)));
        picker
    }
}

impl Iterator for MovePicker<'_> {
    type Item = (Move, i32);

    #[inline(always)]
    fn next(&mut self) -> Option<(Move, i32)> {
        let last = self.scores.len().checked_sub(1)?;
        // With the index in its low half, a maximum finds both, and needs no branch.
        let ranked = (0..).zip(&self.scores).map(|(index, &score)| i64::from(score) << 32 | index);
        let best = ranked.max()? as u32 as usize;
        self.moves.swap(best, last);
        Some((self.moves[last], self.scores.swap_remove(best)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.scores.len(), Some(self.scores.len()))
    }
}

impl ExactSizeIterator for MovePicker<'_> {}
impl FusedIterator for MovePicker<'_> {}
