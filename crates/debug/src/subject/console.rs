//! Asking a console, which has no command that shows when an answer is over.
//!
//! One that ends each answer with a total is kept running. Any other is started for each request
//! and told to quit, which also brings out the output of a program that never flushes it.

use std::{process::ExitStatus, time::Duration};

use super::{
    Divide, Query, Trouble,
    process::{End, Process},
    program::Program,
};

/// How long a console may take to start and to count a tiny tree, if it is to be kept running.
const FIRST_ANSWER_PATIENCE: Duration = Duration::from_secs(2);
/// The silence that ends such an answer.
const LAST_LINE_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Console {
    process: Option<Process>,
    /// At depth 1, and deeper.
    ends_with_total: [bool; 2],
    /// The lines that come with every answer, such as a banner.
    banner: Vec<String>,
    /// How it ends when all is well, which may be with a complaint about the end of its input.
    usual_end: Option<End>,
}

impl Console {
    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn divide(&mut self, program: &Program, query: &Query) -> Result<Divide, Trouble> {
        let mut divide = Divide::new(query.depth);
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
        divide.pass_over(&self.banner);
        Ok(divide)
    }

    /// Counts the start position, and learns how answers end at this depth and any greater.
    pub fn learn(&mut self, program: &Program, depth: u32) -> Result<Divide, Trouble> {
        self.stop();
        let query = program.probe(depth);
        let mut process = program.start()?;
        process.ask(&program.request(&query));
        let mut divide = Divide::new(depth);
        let mut patience = FIRST_ANSWER_PATIENCE;
        // A program that ends or fails here gets its chance below.
        while let Ok(Some(line)) = process.line_within(patience) {
            divide.take_in_after_prompt(&line);
            if divide.has_counts() {
                patience = LAST_LINE_PATIENCE;
            }
        }
        let ends_with_total = divide.ends_with_total() && process.is_running();
        self.ends_with_total[usize::from(depth > 1)..].fill(ends_with_total);
        if ends_with_total {
            self.process = Some(process);
            return Ok(divide);
        }

        drop(process);
        self.usual_end = None;
        let lines = self.run_once(program, &query)?;
        let mut divide = Divide::new(depth);
        for line in lines {
            divide.take_in_after_prompt(&line);
            if !divide.has_counts() {
                self.banner.push(line);
            }
        }
        match self.usual_end.clone() {
            Some((status, complaint)) if !divide.has_counts() && !is_success(status) => {
                Err(Trouble::Ended(status, complaint))
            }
            _ => Ok(divide),
        }
    }

    fn run_once(&mut self, program: &Program, query: &Query) -> Result<Vec<String>, Trouble> {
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
            Err(Trouble::Ended(status, complaint))
        }
    }
}

fn is_success(status: Option<ExitStatus>) -> bool {
    status.is_some_and(|status| status.success())
}
