//! Asking a console, which has no command that shows when an answer is over.
//!
//! A console that ends each answer with a total is kept running. Any other console is started for
//! each request and told to quit. Quitting also flushes the output of a program that never does.

use std::{process::ExitStatus, time::Duration};

use bitply_uci::{End, Failure, Process};

use super::{Divide, EngineError, Query, program::Program};

/// How long a console may take to start and to count a tiny tree, if it is to be kept running.
const FIRST_ANSWER_PATIENCE: Duration = Duration::from_secs(2);
/// The silence that ends such an answer.
const LAST_LINE_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Console {
    process: Option<Process>,
    /// At depth 1, and deeper.
    ends_with_total: [bool; 2],
    /// How the console exits after a good answer. Some always complain that their input has ended.
    usual_end: Option<End>,
}

impl Console {
    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn divide(&mut self, program: &Program, query: &Query) -> Result<Divide, EngineError> {
        let mut divide = program.empty_answer(query.depth);
        if self.ends_with_total[usize::from(query.depth > 1)] {
            let mut process = self.process.take().map_or_else(|| program.start(), Ok)?;
            process.ask(&program.request(query));
            while !divide.has_total(true) {
                divide.take_in_after_prompt(&process.line()?);
            }
            self.process = Some(process);
        } else {
            self.run_once(program, query)?
                .iter()
                .for_each(|line| divide.take_in_after_prompt(line));
        }
        Ok(divide)
    }

    /// Counts the start position, and learns whether an answer ends with a total.
    pub fn learn(&mut self, program: &Program, probe: &Query) -> Result<Divide, EngineError> {
        self.stop();
        let mut process = program.start()?;
        process.ask(&program.request(probe));
        let true_nodes = probe.true_nodes();
        let mut divide = Divide::new(probe.depth);
        let mut patience = FIRST_ANSWER_PATIENCE;
        // A program that ends or fails here is tried again below, with `quit`.
        while let Ok(Some(line)) = process.line_within(patience) {
            divide.take_in_after_prompt(&line);
            if divide.has_counts() || divide.last_line_has_total(true_nodes) {
                patience = LAST_LINE_PATIENCE;
            }
        }
        let divide = divide.with_learned_layout(true_nodes);
        let ends_with_total = divide.ends_with_total() && process.is_running();
        self.ends_with_total[usize::from(probe.depth > 1)] = ends_with_total;
        if ends_with_total {
            self.process = Some(process);
            return Ok(divide);
        }

        drop(process);
        self.usual_end = None;
        let mut divide = Divide::new(probe.depth);
        self.run_once(program, probe)?.iter().for_each(|line| divide.take_in_after_prompt(line));
        let divide = divide.with_learned_layout(true_nodes);
        match self.usual_end.clone() {
            Some((status, complaint)) if !divide.has_counts() && !is_success(status) => {
                Err(Failure::Ended(status, complaint).into())
            }
            _ => Ok(divide),
        }
    }

    fn run_once(&mut self, program: &Program, query: &Query) -> Result<Vec<String>, EngineError> {
        self.stop();
        let mut process = program.start()?;
        process.ask(&program.request(query));
        process.tell("quit");
        let (lines, end) = process.read_to_end()?;
        let is_usual = *self.usual_end.get_or_insert_with(|| end.clone()) == end;
        let (status, complaint) = end;
        if is_usual || is_success(status) {
            Ok(lines)
        } else {
            Err(Failure::Ended(status, complaint).into())
        }
    }
}

fn is_success(status: Option<ExitStatus>) -> bool {
    status.is_some_and(|status| status.success())
}
