//! A suite run's findings: text as they come, or one JSON object at the end.

use std::{
    io::{self, BufWriter, Write},
    time::Instant,
};

use bitply_debug::Engine;
use bitply_perft::{Counter, suite::KnownCount};
use bitply_protocol::json::{BackendFields, Decimal};

use super::json::{BadLine, RunObject, Spool, WrongCount};
use crate::{
    engine_args::describe_perft_command,
    failure::Verdict,
    format::{BAD, GOOD, complain, counted, duration, grouped, pasteable, printable},
    output::Output,
};

/// Why a count was not checked.
#[derive(PartialEq)]
pub enum Skip {
    /// The position is Chess960, and the engine does not offer that.
    Chess960,
    /// The count is deeper than `--max-depth`, or than a failure of the same position.
    Other,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    positions: u64,
    checked: u64,
    skipped: u64,
    /// In positions. `skipped` includes their counts.
    skipped_chess960: u64,
    failed: u64,
    errors: u64,
}

impl Totals {
    fn verdict(self) -> Verdict {
        match self {
            Totals { errors: 1.., .. } => Verdict::BadInput,
            Totals { failed: 1.., .. } => Verdict::CheckFailed,
            _ => Verdict::Passed,
        }
    }

    fn summary(self) -> String {
        let counts = counted(self.checked, "count");
        let positions = counted(self.positions, "position");
        let mut text = format!("{counts} checked in {positions}");
        for (number, what) in [(self.skipped, "skipped"), (self.failed, "wrong")] {
            if number > 0 {
                text += &format!(", {} {what}", grouped(number));
            }
        }
        if self.errors > 0 { format!("{text}, {}", counted(self.errors, "error")) } else { text }
    }
}

pub struct Report<'a, W> {
    out: &'a mut Output<W>,
    as_json: bool,
    is_unfinished: bool,
    /// The whole run's, and the current file's.
    totals: [Totals; 2],
    failures: Spool,
    errors: Spool,
    /// The fields of the JSON that say what counted, if that was not the CPU.
    backend: Option<BackendFields>,
    perft_command: Option<String>,
    last_file: String,
    started: Instant,
}

impl<'a, W: Write> Report<'a, W> {
    pub fn new(as_json: bool, out: &'a mut Output<W>) -> Self {
        let failures = Spool::new();
        let errors = Spool::new();
        let started = Instant::now();
        Report {
            out,
            as_json,
            is_unfinished: false,
            totals: Default::default(),
            failures,
            errors,
            backend: None,
            perft_command: None,
            last_file: String::new(),
            started,
        }
    }

    pub fn name_adapter(&mut self, counter: &Counter) -> io::Result<()> {
        let Some(adapter) = counter.adapter() else { return Ok(()) };
        self.backend = Some(BackendFields::new(counter));
        if self.as_json { Ok(()) } else { writeln!(self.out, "Counting on gpu, {adapter}") }
    }

    pub fn name_perft_command(&mut self, engine: &Engine) -> io::Result<()> {
        self.perft_command = engine.perft_command().map(String::from);
        let line = describe_perft_command(engine).filter(|_| !self.as_json);
        line.map_or(Ok(()), |line| writeln!(self.out, "{line}"))
    }

    /// Whether the run should stop, because nobody reads its output any more.
    pub fn stops(&mut self) -> bool {
        self.is_unfinished |= self.out.is_closed();
        self.is_unfinished
    }

    pub fn skip(&mut self, known: &KnownCount, why: Skip) {
        self.add(|totals| &mut totals.positions, known.is_first());
        self.add(|totals| &mut totals.skipped, true);
        self.add(|totals| &mut totals.skipped_chess960, why == Skip::Chess960 && known.is_first());
    }

    /// `debug` is the command that would look into an engine's wrong count.
    pub fn check(
        &mut self,
        file: &str,
        known: &KnownCount,
        actual: u128,
        debug: Option<&str>,
    ) -> io::Result<()> {
        let line = known.line();
        let depth = known.depth();
        let expected = known.nodes();
        self.add(|totals| &mut totals.positions, known.is_first());
        self.add(|totals| &mut totals.checked, true);
        self.add(|totals| &mut totals.failed, actual != expected);
        if actual == expected {
            return Ok(());
        }
        let fen = known.position().fen().with_skipped_square().to_string();
        if self.as_json {
            let failure = WrongCount {
                file,
                line,
                fen: &fen,
                chess960: known.position().is_chess960(),
                variant: known.position().variant().name(),
                depth,
                expected: Decimal(expected),
                actual: Decimal(actual),
                debug,
            };
            return self.failures.push(&failure);
        }
        let file = printable(file);
        let expected = grouped(expected);
        let actual = grouped(actual);
        let counter = if debug.is_some() { "the engine" } else { "bitply" };
        writeln!(
            self.out,
            "{BAD}wrong{BAD:#} {file}:{line}: at depth {depth} {counter} counts {actual} nodes, and the file has {expected}"
        )?;
        writeln!(self.out, "      {}", debug.map_or(fen, pasteable))
    }

    pub fn unanswered(&mut self, file: &str, known: &KnownCount, message: &str) -> io::Result<()> {
        self.add(|totals| &mut totals.positions, known.is_first());
        self.error(file, known.line(), message)
    }

    /// Line 0 stands for the whole file.
    pub fn error(&mut self, file: &str, line: u64, message: &str) -> io::Result<()> {
        self.add(|totals| &mut totals.errors, true);
        if self.as_json {
            return self.errors.push(&BadLine { file, line, message });
        }
        let place = if line == 0 { file.to_owned() } else { format!("{file}:{line}") };
        complain(&format!("{place}: {message}"));
        Ok(())
    }

    pub fn end_file(&mut self, file: &str) -> io::Result<()> {
        let totals = std::mem::take(&mut self.totals[1]);
        file.clone_into(&mut self.last_file);
        if self.as_json {
            Ok(())
        } else {
            writeln!(self.out, "{}: {}", printable(file), totals.summary())
        }
    }

    pub fn finish(mut self) -> io::Result<Verdict> {
        if self.is_unfinished {
            return Ok(self.totals[0].verdict().unfinished());
        }
        if let Totals { checked: 0, errors: 0, .. } = self.totals[0] {
            let file = std::mem::take(&mut self.last_file);
            let cause = match self.totals[0].skipped_chess960 {
                0 => "every count is deeper than --max-depth",
                _ => {
                    "the positions are Chess960, which the engine does not offer; --chess960 sends them anyway"
                }
            };
            self.error(&file, 0, &format!("nothing was checked: {cause}"))?;
        }
        let totals @ Totals { positions, checked, skipped, skipped_chess960, failed, .. } =
            self.totals[0];
        if self.as_json {
            let Report { backend, perft_command, failures, errors, .. } = self;
            let object = RunObject {
                positions,
                checked,
                skipped,
                skipped_chess960,
                backend,
                perft_command,
                failed,
                failures,
                errors,
            };
            let mut out = BufWriter::new(self.out);
            serde_json::to_writer(&mut out, &object)?;
            writeln!(out)?;
            out.flush()?;
        } else {
            if skipped_chess960 > 0 {
                let positions = counted(skipped_chess960, "Chess960 position");
                writeln!(
                    self.out,
                    "Skipped {positions}: the engine has no option UCI_Chess960. --chess960 sends them anyway."
                )?;
            }
            let (style, word) = if totals.verdict() == Verdict::Passed {
                (GOOD, "Passed")
            } else {
                (BAD, "Failed")
            };
            let time = duration(self.started.elapsed().as_secs_f64());
            writeln!(self.out, "{style}{word}{style:#}: {} ({time})", totals.summary())?;
        }
        Ok(totals.verdict())
    }

    fn add(&mut self, counter: fn(&mut Totals) -> &mut u64, happened: bool) {
        self.totals.iter_mut().for_each(|totals| *counter(totals) += u64::from(happened));
    }
}
