//! Branches, loops and variables, in a form that a CPU runs and the GPU's tracer records.

use super::{Lanes, Vector};

/// What [`when_any`], [`each_square`] and [`Variable`] are made of. The tracer enters each block
/// once, whatever the values.
pub(crate) trait Flow: Copy {
    /// Whether to enter a block that is for the lanes that are not zero.
    fn open_branch(self) -> bool;
    fn close_branch();
    /// Whether to enter a block that repeats until a variable is zero.
    fn open_loop(variable: Self) -> bool;
    /// Whether to go round again.
    fn close_loop() -> bool;

    fn declare(value: Self) -> Self;
    fn read(variable: Self) -> Self;
    fn assign(variable: &mut Self, value: Self);
}

impl<V: Vector> Flow for V {
    #[inline(always)]
    fn open_branch(self) -> bool {
        self.any()
    }

    #[inline(always)]
    fn close_branch() {}

    #[inline(always)]
    fn open_loop(variable: V) -> bool {
        variable.any()
    }

    #[inline(always)]
    fn close_loop() -> bool {
        true
    }

    #[inline(always)]
    fn declare(value: V) -> V {
        value
    }

    #[inline(always)]
    fn read(variable: V) -> V {
        variable
    }

    #[inline(always)]
    fn assign(variable: &mut V, value: V) {
        *variable = value;
    }
}

/// A value that changes inside [`when_any`] or [`each_square`]. The tracer would not see a change
/// to a plain `let mut`.
pub(crate) struct Variable<V>(V);

impl<V: Flow> Variable<V> {
    #[inline(always)]
    pub(crate) fn new(value: V) -> Variable<V> {
        Variable(V::declare(value))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> V {
        V::read(self.0)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, value: V) {
        V::assign(&mut self.0, value);
    }

    #[inline(always)]
    pub(crate) fn open_loop(&self) -> bool {
        V::open_loop(self.0)
    }
}

impl<V: Lanes> Variable<V> {
    /// Adds squares to the set.
    #[inline(always)]
    pub(crate) fn include(&mut self, squares: V) {
        self.set(self.get() | squares);
    }

    /// Adds to the number.
    #[inline(always)]
    pub(crate) fn add(&mut self, amount: V) {
        self.set(self.get() + amount);
    }
}

/// Runs a block if any lane of a set has a square. The block must do nothing in the other lanes.
/// The lanes' type must be named `V`. These are macros, since a closure might not be inlined.
macro_rules! when_any {
    ($set:expr, $body:block) => {
        if V::open_branch($set) {
            $body
            V::close_branch();
        }
    };
}
pub(crate) use when_any;

/// As [`when_any`], for a set that is usually empty. The compiler then keeps the block out of the way.
macro_rules! when_rare {
    ($set:expr, $body:block) => {
        $crate::lanes::when_any!($set, {
            std::hint::cold_path();
            $body
        })
    };
}
pub(crate) use when_rare;

/// Runs a block for each square of a set. A lane that has run out gets the empty set.
macro_rules! each_square {
    ($set:expr, |$square:ident| $body:block) => {
        let mut rest = $crate::lanes::Variable::new($set);
        while rest.open_loop() {
            let squares = rest.get();
            let $square = squares.lowest();
            $body
            rest.set(squares.without_lowest());
            if !V::close_loop() {
                break;
            }
        }
    };
}
pub(crate) use each_square;
