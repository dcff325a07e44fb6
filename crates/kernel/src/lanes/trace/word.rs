//! Operations on the shader's words. Those whose result is known are not recorded.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::{
    GRAPH,
    graph::Word::{self, Constant},
};

const ZERO: Word = Constant(0);
const ONES: Word = Constant(u32::MAX);

fn operation(text: &'static str, a: Word, b: Word, evaluate: fn(u32, u32) -> u32) -> Word {
    match (a, b) {
        (Constant(a), Constant(b)) => Constant(evaluate(a, b)),
        _ => GRAPH.with_borrow_mut(|graph| graph.operation(text, [a, b])),
    }
}

impl Word {
    pub(super) fn count_ones(self) -> Word {
        operation("countOneBits({})", self, ZERO, |a, _| a.count_ones())
    }

    pub(super) fn swap_bytes(self) -> Word {
        const SECOND_BYTE: Word = Constant(0xff00);
        self << 24 | (self & SECOND_BYTE) << 8 | self >> 8 & SECOND_BYTE | self >> 24
    }

    /// 1 or 0.
    pub(super) fn is_below(self, other: Word) -> Word {
        match other {
            ZERO => ZERO,
            _ => operation("u32({} < {})", self, other, |a, b| (a < b).into()),
        }
    }

    pub(super) fn if_any(self, test: Word) -> Word {
        match (self, test) {
            (ZERO, _) | (_, ZERO) => ZERO,
            (_, Constant(_)) => self,
            _ => operation("select(0u, {}, {} != 0u)", self, test, |a, _| a),
        }
    }

    pub(super) fn if_none(self, test: Word) -> Word {
        match (self, test) {
            (ZERO, _) | (_, ZERO) => self,
            (_, Constant(_)) => ZERO,
            _ => operation("select({}, 0u, {} != 0u)", self, test, |_, _| 0),
        }
    }
}

/// Implements an operator whose operands may be swapped, given the one that changes nothing, and
/// perhaps one that decides the result.
macro_rules! commutative {
    ($Trait:ident $method:ident $text:literal $evaluate:path, $neutral:expr, $deciding:expr) => {
        impl $Trait for Word {
            type Output = Word;

            fn $method(self, other: Word) -> Word {
                // Constants sort first.
                let first = self.min(other);
                let second = self.max(other);
                match [first, second] {
                    _ if first == $neutral => second,
                    _ if second == $neutral => first,
                    _ if Some(first) == $deciding => first,
                    _ => operation($text, first, second, $evaluate),
                }
            }
        }
    };
}

commutative!(BitAnd bitand "{} & {}" u32::bitand, ONES, Some(ZERO));
commutative!(BitOr bitor "{} | {}" u32::bitor, ZERO, Some(ONES));
commutative!(BitXor bitxor "{} ^ {}" u32::bitxor, ZERO, None);
commutative!(Add add "{} + {}" u32::wrapping_add, ZERO, None);
commutative!(Mul mul "{} * {}" u32::wrapping_mul, Constant(1), Some(ZERO));

impl Sub for Word {
    type Output = Word;

    fn sub(self, other: Word) -> Word {
        if other == ZERO { self } else { operation("{} - {}", self, other, u32::wrapping_sub) }
    }
}

impl Not for Word {
    type Output = Word;

    fn not(self) -> Word {
        operation("~{}", self, ZERO, |a, _| !a)
    }
}

/// Implements a shift that gives zero from 32 bits on, where WGSL's would wrap the amount.
macro_rules! shift {
    ($Trait:ident $method:ident $text:literal) => {
        impl $Trait<u32> for Word {
            type Output = Word;

            fn $method(self, bits: u32) -> Word {
                match bits {
                    0 => self,
                    32.. => ZERO,
                    _ => operation($text, self, Constant(bits), u32::$method),
                }
            }
        }
    };
}

shift!(Shl shl "{} << {}");
shift!(Shr shr "{} >> {}");
