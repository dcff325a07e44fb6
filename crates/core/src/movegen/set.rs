use core::{fmt, iter::FusedIterator};

use crate::{Bitboard, Move, Piece, Square, moves::FROM_SHIFT};

/// The stride of a set whose origins follow its targets.
pub(super) const PARALLEL: u32 = 1 + (1 << FROM_SHIFT);

/// Moves that differ only in their squares: those of one piece, or of pawns that all step the
/// same way. Counting them costs one instruction, and iterating builds each [`Move`].
#[derive(Clone, Copy)]
pub struct MoveSet<'a> {
    /// A move's bits are `base + stride * target`, plus the captured piece from the mailbox.
    pub(super) base: u32,
    pub(super) stride: u32,
    pub(super) targets: Bitboard,
    pub(super) mailbox: &'a [u8; 64],
}

impl<'a> MoveSet<'a> {
    /// The kind and colour that moves.
    #[inline]
    pub fn piece(&self) -> Piece {
        self.move_to(self.targets.first_or_a1()).piece()
    }

    /// The squares that the moves go to, one move each.
    #[inline]
    pub fn targets(&self) -> Bitboard {
        self.targets
    }

    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    #[inline(always)]
    pub(crate) fn of_piece(mailbox: &'a [u8; 64], from: Square, targets: Bitboard) -> MoveSet<'a> {
        let base = Move::of_code(mailbox[from.index()], from, Square::A1).bits();
        MoveSet { base, stride: 1, targets, mailbox }
    }

    /// `model` goes from a1 to a1, and gives the piece and any promotion. Drops have a step of 0.
    #[inline(always)]
    pub(crate) fn of_pawns(
        mailbox: &'a [u8; 64],
        model: Move,
        step: i8,
        targets: Bitboard,
    ) -> MoveSet<'a> {
        let base = model.bits().wrapping_sub((step as u32) << FROM_SHIFT);
        MoveSet { base, stride: PARALLEL, targets, mailbox }
    }

    /// The moves that end on these squares.
    #[inline(always)]
    pub(crate) fn only(self, squares: Bitboard) -> MoveSet<'a> {
        MoveSet { targets: self.targets & squares, ..self }
    }

    #[inline(always)]
    pub(crate) fn single(mv: Move) -> MoveSet<'a> {
        MoveSet { base: mv.bits(), stride: 0, targets: mv.to().into(), mailbox: &[0; 64] }
    }

    #[inline(always)]
    pub(super) fn move_to(&self, to: Square) -> Move {
        let bits = self.base.wrapping_add(self.stride * to as u32);
        Move::from_bits(bits).capturing(self.mailbox[to.index()])
    }
}

impl<'a> IntoIterator for MoveSet<'a> {
    type Item = Move;
    type IntoIter = MoveSetIter<'a>;

    #[inline]
    fn into_iter(self) -> MoveSetIter<'a> {
        MoveSetIter { set: self, targets: self.targets.into_iter() }
    }
}

impl fmt::Debug for MoveSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The moves of a [`MoveSet`].
#[derive(Clone, Debug)]
pub struct MoveSetIter<'a> {
    set: MoveSet<'a>,
    targets: crate::Squares,
}

impl Iterator for MoveSetIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.targets.next().map(|to| self.set.move_to(to))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.targets.size_hint()
    }
}

impl ExactSizeIterator for MoveSetIter<'_> {}
impl FusedIterator for MoveSetIter<'_> {}
