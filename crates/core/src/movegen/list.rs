#![allow(unsafe_code)]

use core::{fmt, iter::Copied, mem::MaybeUninit, ops, slice};

use arrayvec::ArrayVec;

use super::{MoveSet, Sink};
use crate::Move;

/// A side with n pieces has at most n * (64 - n) <= 1,024 pairs of squares. Up to 22 of those
/// promote, each to several kinds, and two moves castle.
const fn most_moves(promotion_kinds: usize) -> usize {
    1024 + 22 * (promotion_kinds - 1) + 2
}

/// No position of the standard pieces has more moves, even one that no game can reach.
///
/// That holds in the variants too. Only 16 pieces can reach one square, and only 5 kinds can be
/// dropped on it, so Crazyhouse has at most 21 * 48 moves, besides promotions and castling.
pub const MAX_MOVES: usize = most_moves(4);
/// Another piece set may promote to 24 kinds.
const MOST_MOVES: usize = most_moves(24);
/// Spare slots, so that a whole set can be written after one check.
pub(super) const SET_ROOM: usize = 64;
pub(crate) const LIST_CAPACITY: usize = MOST_MOVES + SET_ROOM;

/// A list of moves on the stack, with room for those of any position and any piece set.
///
/// It dereferences to a slice, so it can be indexed, searched and sorted. Its unused room costs
/// nothing unless the list is moved, so prefer `for mv in &list` in hot code.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, LIST_CAPACITY>);

impl MoveList {
    /// An empty list.
    #[inline]
    pub fn new() -> MoveList {
        MoveList(ArrayVec::new())
    }

    /// Keeps only the moves that pass a test, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }

    /// Fills a new list where the caller wants it. The compiler elides the copy of the returned
    /// value only if one call does all the writing, and reliably only in a function this simple.
    #[inline(never)]
    pub(crate) fn build<P>(position: &P, fill: impl FnOnce(&P, &mut MoveList)) -> MoveList {
        #[inline(never)]
        fn write<P>(
            position: &P,
            fill: impl FnOnce(&P, &mut MoveList),
            list: &mut MaybeUninit<MoveList>,
        ) {
            fill(position, list.write(MoveList::new()));
        }
        let mut list = MaybeUninit::uninit();
        write(position, fill, &mut list);
        // SAFETY: `write` initialised it.
        unsafe { list.assume_init() }
    }

    /// Adds a move at the end.
    ///
    /// # Panics
    /// If the list is full. It has room for more than [`MAX_MOVES`].
    #[inline]
    #[track_caller]
    pub fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Only a position that `make` has spoilt can fill a list, and that must not panic.
    #[inline]
    pub(crate) fn push_if_room(&mut self, mv: Move) {
        let _ = self.0.try_push(mv);
    }

    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, index: usize) -> Move {
        self.0.swap_remove(index)
    }

    /// The moves, and the unused slots after them as room for numbers.
    #[inline(always)]
    pub(super) fn split_spare(&mut self) -> (&mut [Move], &mut [MaybeUninit<i32>]) {
        let len = self.len();
        let first = self.0.as_mut_ptr();
        // SAFETY: the two parts do not overlap, and lie within the capacity. A move is a `u32`.
        unsafe {
            let spare = slice::from_raw_parts_mut(first.add(len).cast(), LIST_CAPACITY - len);
            (slice::from_raw_parts_mut(first, len), spare)
        }
    }

    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        Writer { len: self.len(), list: self }
    }
}

/// Appends to a list with the length held in a register, and stores that length when dropped.
pub(super) struct Writer<'a> {
    list: &'a mut MoveList,
    len: usize,
}

impl Writer<'_> {
    /// The slots after the last move.
    #[inline(always)]
    pub(super) fn room(&mut self) -> &mut [MaybeUninit<Move>; SET_ROOM] {
        // A spoilt position overwrites the end of its list.
        self.len = self.len.min(MOST_MOVES);
        // SAFETY: `len + SET_ROOM` is within the capacity, and the slots may be uninitialised.
        unsafe { &mut *self.list.0.as_mut_ptr().add(self.len).cast() }
    }

    /// # Safety
    /// The first `count` slots of the latest [`Writer::room`] have been written.
    #[inline(always)]
    pub(super) unsafe fn advance(&mut self, count: usize) {
        self.len += count;
    }
}

impl Sink for Writer<'_> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        let room = self.room();
        let mut count = 0;
        for mv in set {
            // SAFETY: a set has one move for each of at most 64 squares.
            unsafe { room.get_unchecked_mut(count) }.write(mv);
            count += 1;
        }
        // SAFETY: the loop wrote `count` slots.
        unsafe { self.advance(count) };
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `advance` counts written slots only, and `room` keeps them within the capacity.
        unsafe { self.list.0.set_len(self.len) };
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl ops::DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = Copied<slice::Iter<'a, Move>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIter;

    #[inline]
    fn into_iter(self) -> MoveListIter {
        MoveListIter(self.0.into_iter())
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The moves of a [`MoveList`], which it owns.
#[derive(Clone, Debug)]
pub struct MoveListIter(arrayvec::IntoIter<Move, LIST_CAPACITY>);

impl Iterator for MoveListIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MoveListIter {}
