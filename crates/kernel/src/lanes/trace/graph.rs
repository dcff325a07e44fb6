//! A function's operations on 32-bit words as they are recorded, and their WGSL.

use std::{collections::HashMap, fmt::Write};

/// A `u32` of the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Word {
    Constant(u32),
    /// An index into the graph's values.
    Value(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    /// WGSL with `{}` for each operand. It has no effect, so it is written only where it is needed.
    Operation(&'static str, [Word; 2]),
    /// A statement gives it its name.
    Declared,
}

/// WGSL with `{}` for each operand.
struct Statement {
    text: String,
    operands: Vec<Word>,
    /// The number of values that were recorded before it.
    older_values: usize,
    /// What a branch or a loop holds.
    block: Option<Vec<Statement>>,
}

#[derive(Default)]
pub(super) struct Graph {
    values: Vec<Value>,
    operations: HashMap<Value, usize>,
    statements: Vec<Statement>,
    /// For each open block, the statements around it. The last of them heads the block.
    outer: Vec<Vec<Statement>>,
}

impl Graph {
    /// The same operation on the same operands is one value.
    pub(super) fn operation(&mut self, text: &'static str, operands: [Word; 2]) -> Word {
        let value = Value::Operation(text, operands);
        Word::Value(*self.operations.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        }))
    }

    /// Names an expression here and now, with `let` or `var`.
    pub(super) fn declare(&mut self, keyword: &str, expression: &str, operands: &[Word]) -> Word {
        let index = self.values.len();
        self.statement(format!("{keyword} v{index} = {expression};"), operands);
        self.values.push(Value::Declared);
        Word::Value(index)
    }

    pub(super) fn statement(&mut self, text: String, operands: &[Word]) {
        let older_values = self.values.len();
        let operands = operands.to_vec();
        self.statements.push(Statement { text, operands, older_values, block: None });
    }

    pub(super) fn open_block(&mut self, head: &str, operands: &[Word]) {
        self.statement(format!("{head} {{"), operands);
        self.outer.push(std::mem::take(&mut self.statements));
    }

    pub(super) fn close_block(&mut self) {
        let outer = self.outer.pop().expect("a block is open");
        let block = std::mem::replace(&mut self.statements, outer);
        self.statements.last_mut().expect("the block has a head").block = Some(block);
    }

    pub(super) fn into_wgsl(self) -> String {
        let is_named = vec![false; self.values.len()];
        let mut printer = Printer { values: &self.values, is_named, text: String::new() };
        printer.print(&self.statements);
        printer.text
    }
}

/// Writes each operation just before its first use, so that few values wait in registers.
struct Printer<'a> {
    values: &'a [Value],
    /// Which operations are in scope.
    is_named: Vec<bool>,
    text: String,
}

impl Printer<'_> {
    fn print(&mut self, statements: &[Statement]) {
        for statement in statements {
            // What was worked out before a block stays before it, or a loop would repeat the work.
            let mut is_visited = vec![false; self.values.len()];
            self.name_older(statement, statement.older_values, &mut is_visited);
            self.line(&statement.text, &statement.operands);
            if let Some(block) = &statement.block {
                let in_scope = self.is_named.clone();
                self.print(block);
                self.is_named = in_scope;
                self.line("}", &[]);
            }
        }
    }

    /// Names the values below an index that a statement needs, or any statement in its block.
    fn name_older(&mut self, statement: &Statement, limit: usize, is_visited: &mut [bool]) {
        for &operand in &statement.operands {
            self.name(operand, limit, is_visited);
        }
        for inner in statement.block.iter().flatten() {
            self.name_older(inner, limit, is_visited);
        }
    }

    fn name(&mut self, word: Word, limit: usize, is_visited: &mut [bool]) {
        let Word::Value(index) = word else { return };
        let Value::Operation(text, operands) = self.values[index] else { return };
        if self.is_named[index] || std::mem::replace(&mut is_visited[index], true) {
            return;
        }
        for operand in operands {
            self.name(operand, limit, is_visited);
        }
        if index < limit {
            self.is_named[index] = true;
            self.line(&format!("let v{index} = {text};"), &operands);
        }
    }

    fn line(&mut self, text: &str, operands: &[Word]) {
        let mut pieces = text.split("{}");
        self.text += pieces.next().unwrap_or_default();
        for (operand, piece) in operands.iter().zip(pieces) {
            let _ = match operand {
                Word::Constant(bits) => write!(self.text, "{bits:#x}u{piece}"),
                Word::Value(index) => write!(self.text, "v{index}{piece}"),
            };
        }
        self.text.push('\n');
    }
}
