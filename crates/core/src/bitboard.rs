use core::{fmt, iter::FusedIterator, ops};

use crate::Square;

/// A set of squares, one bit each, with a1 as the lowest bit.
///
/// `&`, `|`, `^`, `-` and `!` are the set operations.
///
/// ```
/// use bitply_core::{Bitboard, Square};
///
/// let corner = Bitboard::rank_of(Square::A1) & Bitboard::file_of(Square::H8);
/// assert_eq!(corner.into_iter().collect::<Vec<_>>(), [Square::H1]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(!0);
    /// The squares of a1's colour.
    pub const DARK: Bitboard = Bitboard(0xaa55_aa55_aa55_aa55);

    pub(crate) const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);

    /// The set whose bit `n` says whether it holds the square with index `n`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Bitboard {
        Bitboard(bits)
    }

    /// The inverse of [`Bitboard::from_bits`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set of this one square.
    #[inline]
    pub const fn of(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }

    /// The whole rank that a square is on.
    #[inline]
    pub const fn rank_of(square: Square) -> Bitboard {
        Bitboard::row(square.row())
    }

    /// The whole file that a square is on.
    #[inline]
    pub const fn file_of(square: Square) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << square.column())
    }

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares in the set.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(self.first_or_a1()) }
    }

    /// The square with the highest index.
    #[inline]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::wrapping(self.0.ilog2())) }
    }

    #[inline]
    pub(crate) const fn row(row: u8) -> Bitboard {
        Bitboard(0xff << (8 * row))
    }

    #[inline]
    pub(crate) const fn first_or_a1(self) -> Square {
        Square::wrapping(self.0.trailing_zeros())
    }

    #[inline]
    pub(crate) const fn without_first(self) -> Bitboard {
        Bitboard(self.0 & self.0.wrapping_sub(1))
    }

    #[inline]
    pub(crate) const fn has_many(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline]
    pub(crate) const fn meets(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    /// Adds `step` to each index. The caller keeps squares away from the edge that they would cross.
    #[inline]
    pub(crate) const fn shifted(self, step: i8) -> Bitboard {
        Bitboard(self.0.rotate_left(step as u32))
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Bitboard>> ops::$Op<T> for Bitboard {
            type Output = Bitboard;

            #[inline]
            fn $op(self, other: T) -> Bitboard {
                let $a = self.0;
                let $b = other.into().0;
                Bitboard($bits)
            }
        }

        impl<T: Into<Bitboard>> ops::$Assign<T> for Bitboard {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl ops::Not for Bitboard {
    type Output = Bitboard;

    #[inline]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Bitboard {
        Bitboard::of(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], lowest index first.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0 = self.0.without_first();
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
