//! A small number on each of the 64 squares, held as one bitboard for each binary digit.

use crate::lanes::Lanes;

pub(super) const DIGITS: usize = 6;

/// Lowest digit first. Digits that are constant zeros cost nothing once compiled.
#[derive(Clone, Copy)]
pub(super) struct Digits<V>(pub(super) [V; DIGITS]);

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

    /// The sum of two numbers, and 1 more on the squares of `carry`, which comes free.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add(self, other: Digits<V>, mut carry: V) -> Digits<V> {
        Digits(unroll!(6, |digit| {
            let (a, b, c) = (self.0[digit], other.0[digit], carry);
            a ^ b ^ std::mem::replace(&mut carry, a & b | c & (a ^ b))
        },))
    }

    /// The number on one square.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn at(&self, square: V) -> V {
        super::union(unroll!(6, |digit| V::splat(1 << digit).if_any(self.0[digit] & square),))
    }

    /// The sum over all squares of this number times a weight of three digits.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn dot(&self, weights: [V; 3]) -> V {
        let mut sum = V::zero();
        unroll!(8, |from_top| {
            let (power, mut tally) = (7 - from_top, V::zero());
            unroll!(4, |digit| {
                if digit < 3 && digit <= power && power - digit < DIGITS {
                    tally = tally + (weights[digit] & self.0[power - digit]).tally();
                }
            },);
            sum = sum + sum + tally.total();
        },);
        sum
    }
}
