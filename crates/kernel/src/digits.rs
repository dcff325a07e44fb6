//! A small number on each of the 64 squares, held as one bitboard for each binary digit.

use crate::lanes::Lanes;

/// Lowest digit first. Digits that are constant zeros cost nothing once compiled.
#[derive(Clone, Copy)]
pub(super) struct Digits<V>(pub(super) [V; 6]);

impl<V: Lanes> Digits<V> {
    #[inline(always)]
    pub(super) fn new<const N: usize>(low: [V; N]) -> Digits<V> {
        Digits(unroll!(6, |digit| if digit < N { low[digit] } else { V::zero() },))
    }

    /// On each square, how many of three sets have it.
    #[inline(always)]
    pub(super) fn of_three(a: V, b: V, c: V) -> Digits<V> {
        Digits::new([a]).add(Digits::new([b]), c)
    }

    /// On each square, how many of seven sets have it.
    #[inline(always)]
    pub(super) fn of_seven([a, b, c, d, e, f, g]: [V; 7]) -> Digits<V> {
        Digits::of_three(a, b, c).add(Digits::of_three(d, e, f), g)
    }

    /// The sum of two numbers, plus 1 on the squares of `carry`. The carry costs no extra operation.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add(self, other: Digits<V>, mut carry: V) -> Digits<V> {
        Digits(unroll!(6, |digit| {
            let differs = self.0[digit] ^ other.0[digit];
            let next_carry = self.0[digit] & other.0[digit] | carry & differs;
            differs ^ std::mem::replace(&mut carry, next_carry)
        },))
    }

    /// The difference, in two's complement.
    #[inline(always)]
    pub(super) fn subtract(self, other: Digits<V>) -> Digits<V> {
        self.add(Digits(unroll!(6, |digit| !other.0[digit])), V::splat(!0))
    }

    /// The number on one square.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn at(&self, square: V) -> V {
        super::union(unroll!(6, |digit| V::splat(1 << digit).if_any(self.0[digit] & square),))
    }

    /// The sum over a set of squares, of a number below 32.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn sum_over(&self, squares: V) -> V {
        let mut tally = V::zero();
        unroll!([4 3 2 1 0], |digit| tally = tally + tally + (self.0[digit] & squares).tally());
        tally.total()
    }

    /// The sum over all squares of a number below 16 times a weight below 8.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn dot(&self, weights: [V; 3]) -> V {
        let [ones, twos, fours] = unroll!(3, |digit| self.sum_over(weights[digit]));
        ones + twos.shift_left(1) + fours.shift_left(2)
    }
}
