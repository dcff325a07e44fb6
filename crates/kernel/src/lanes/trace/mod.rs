//! A [`Lanes`] type that records each operation instead of doing it. Running the kernel on it
//! gives the kernel's WGSL, so the rules are written only once.

mod graph;
mod word;

use std::{
    cell::RefCell,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Sub},
};

use graph::{Graph, Word};

use crate::lanes::{Flow, Lanes};

thread_local! {
    static GRAPH: RefCell<Graph> = RefCell::default();
}

/// One GPU thread's `u64`, as two words, so that no optional shader feature is needed.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    low: Word,
    high: Word,
}

/// The WGSL of a function whose body is what the closure does.
pub(crate) fn function(signature: &str, body: impl FnOnce()) -> String {
    body();
    format!("fn {signature} {{\n{}}}\n", GRAPH.take().into_wgsl())
}

/// Records a statement, with `{}` for each operand's low word. See [`Trace::high`].
pub(crate) fn statement(text: &str, operands: &[Trace]) {
    let words: Vec<_> = operands.iter().map(|operand| operand.low).collect();
    GRAPH.with_borrow_mut(|graph| graph.statement(text.into(), &words));
}

fn declare(keyword: &str, expression: &str, operands: &[Word]) -> Word {
    GRAPH.with_borrow_mut(|graph| graph.declare(keyword, expression, operands))
}

impl Trace {
    /// The value of a WGSL expression of type `u32`, with `{}` for each operand's low word.
    pub(crate) fn of_word(expression: &str, operands: &[Trace]) -> Trace {
        let words: Vec<_> = operands.iter().map(|operand| operand.low).collect();
        Trace::narrow(declare("let", expression, &words))
    }

    pub(crate) fn of_words(low: &str, high: &str) -> Trace {
        Trace::of_word(low, &[]) | Trace::of_word(high, &[]).shift_left(32)
    }

    pub(crate) fn high(self) -> Trace {
        Trace::narrow(self.high)
    }

    fn narrow(low: Word) -> Trace {
        Trace { low, high: Word::Constant(0) }
    }

    fn map(self, change: impl Fn(Word) -> Word) -> Trace {
        Trace { low: change(self.low), high: change(self.high) }
    }

    fn folded(self) -> Word {
        self.low | self.high
    }
}

macro_rules! bitwise {
    ($($Trait:ident $method:ident),*) => {
        $(impl $Trait for Trace {
            type Output = Trace;

            fn $method(self, other: Trace) -> Trace {
                Trace { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        })*
    };
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Trace {
    type Output = Trace;

    fn not(self) -> Trace {
        self.map(Word::not)
    }
}

// Nothing reads the high word of a count, so its carries are never written.
impl Add for Trace {
    type Output = Trace;

    fn add(self, other: Trace) -> Trace {
        let low = self.low + other.low;
        Trace { low, high: self.high + other.high + low.is_below(self.low) }
    }
}

impl Sub for Trace {
    type Output = Trace;

    fn sub(self, other: Trace) -> Trace {
        let borrow = self.low.is_below(other.low);
        Trace { low: self.low - other.low, high: self.high - other.high - borrow }
    }
}

impl Lanes for Trace {
    fn splat(value: u64) -> Trace {
        Trace { low: Word::Constant(value as u32), high: Word::Constant((value >> 32) as u32) }
    }

    fn shift_left(self, bits: u32) -> Trace {
        let crossing = if bits < 32 { self.low >> (32 - bits) } else { self.low << (bits - 32) };
        Trace { low: self.low << bits, high: self.high << bits | crossing }
    }

    fn shift_right(self, bits: u32) -> Trace {
        let crossing = if bits < 32 { self.high << (32 - bits) } else { self.high >> (bits - 32) };
        Trace { low: self.low >> bits | crossing, high: self.high >> bits }
    }

    fn swap_bytes(self) -> Trace {
        Trace { low: self.high.swap_bytes(), high: self.low.swap_bytes() }
    }

    fn times(self, other: Trace) -> Trace {
        Trace::narrow(self.low * other.low)
    }

    fn if_any(self, test: Trace) -> Trace {
        self.map(|word| word.if_any(test.folded()))
    }

    fn if_none(self, test: Trace) -> Trace {
        self.map(|word| word.if_none(test.folded()))
    }

    fn tally(self) -> Trace {
        Trace::narrow(self.low.count_ones() + self.high.count_ones())
    }

    fn total(self) -> Trace {
        self
    }
}

impl Flow for Trace {
    fn open_branch(self) -> bool {
        let test = self.folded();
        let may_be_taken = test != Word::Constant(0);
        if may_be_taken {
            GRAPH.with_borrow_mut(|graph| graph.open_block("if {} != 0u", &[test]));
        }
        may_be_taken
    }

    fn close_branch() {
        GRAPH.with_borrow_mut(Graph::close_block);
    }

    fn open_loop(Trace { low, high }: Trace) -> bool {
        GRAPH.with_borrow_mut(|graph| graph.open_block("while ({} | {}) != 0u", &[low, high]));
        true
    }

    fn close_loop() -> bool {
        GRAPH.with_borrow_mut(Graph::close_block);
        false
    }

    fn declare(value: Trace) -> Trace {
        value.map(|word| declare("var", "{}", &[word]))
    }

    fn read(variable: Trace) -> Trace {
        variable.map(|word| declare("let", "{}", &[word]))
    }

    fn assign(variable: &mut Trace, value: Trace) {
        statement("{} = {};", &[*variable, value]);
        statement("{} = {};", &[variable.high(), value.high()]);
    }
}
