mod args;
mod games;
mod json;
mod progress;

use std::{
    io::{self, BufWriter, Empty, Write},
    ops::ControlFlow,
    path::Path,
};

pub use args::Args;
use bitply_pgn::{
    PgnError, Reader, Warning,
    parallel::{Part, Parts},
};
use games::Form;
use progress::Bar;

use crate::{
    failure::{ErrorFields, ErrorObject, Failure, Verdict},
    format::{BAD, FAINT, WARNING, counted, grouped, json_line, printable, warn},
    output::Output,
};

const READ_FAILED: &str = "read_failed";
const PIECES_HINT: &str = " (pass the letters for KQRBN with --pieces, such as KDTLS or RDTFC)";
const VARIANT_HINT: &str =
    " (for games with no Variant tag, pass --variant, as in --variant crazyhouse)";

struct Report<'a, W: Write> {
    args: &'a Args,
    as_json: bool,
    form: Form,
    bar: &'a Bar,
    out: BufWriter<Output<W>>,
    good: u64,
    bad: u64,
    /// The games that the filters left out.
    skipped: u64,
    plies: u64,
    has_unread_file: bool,
    has_strict_warning: bool,
    is_unfinished: bool,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    if args.prints_pgn() && as_json {
        return Err(Failure::new("usage", "choose one of --json, --rewrite and --export"));
    }
    let (settings, threads) = (args.settings()?, args.threads()?);
    let form = Form::of(args, as_json);
    let bar = &Bar::new(&args.files, form != Form::Nothing);
    // The styled output would strip control characters from comments, and take its time over it.
    let out: Box<dyn Write> =
        if args.prints_pgn() || as_json { Box::new(io::stdout().lock()) } else { Box::new(out) };
    let out = BufWriter::with_capacity(1 << 16, Output::new(out));
    let mut report = Report {
        args,
        as_json,
        form,
        bar,
        out,
        good: 0,
        bad: 0,
        skipped: 0,
        plies: 0,
        has_unread_file: false,
        has_strict_warning: false,
        is_unfinished: false,
    };
    args.files.iter().try_for_each(|path| report.read(path, &settings, threads))?;
    bar.finish();
    if !as_json && !args.prints_pgn() || args.has_filter() {
        report.remark(&report.totals())?;
    }
    report.out.flush()?;
    Ok(match report {
        Report { has_unread_file: true, .. } => Verdict::BadInput,
        Report { bad: 1.., .. } | Report { has_strict_warning: true, .. } => Verdict::CheckFailed,
        Report { is_unfinished: true, .. } => Verdict::Passed.unfinished(),
        _ => Verdict::Passed,
    })
}

impl<W: Write> Report<'_, W> {
    fn read(&mut self, path: &Path, settings: &Reader<Empty>, threads: usize) -> io::Result<()> {
        if self.stops() {
            return Ok(());
        }
        let bar = self.bar;
        let file = match self
            .args
            .encoding
            .open_through(path, "bitply pgn -", |file| bar.counting(file))
        {
            Ok(file) => file,
            Err(error) => {
                self.has_unread_file = true;
                return bar.suspend(|| {
                    self.error(path, 0, READ_FAILED, &format!("cannot be read: {error}"))
                });
            }
        };
        let earlier = self.games();
        let form = self.form;
        let outcome = Parts::new(file, settings, threads).for_each(&form, |part| {
            if (part.skipped > 0 || !part.games.is_empty()) && self.stops() {
                return ControlFlow::Break(Ok(()));
            }
            match self.print(path, earlier, part) {
                Ok(()) => ControlFlow::Continue(()),
                failure => ControlFlow::Break(failure),
            }
        });
        outcome.break_value().unwrap_or(Ok(()))
    }

    /// `earlier` is the number of games in the files before this one.
    fn print(&mut self, path: &Path, earlier: u64, part: Part<Form>) -> io::Result<()> {
        let bar = self.bar;
        let mut start = 0;
        for game in part.games {
            if self.stops() {
                break;
            }
            if let Some(line) = game.latin_1_line {
                let advice = "if it is in another code page, pass --encoding";
                self.warn(
                    path,
                    line,
                    &format!("this is not UTF-8, and is read as Latin-1; {advice}"),
                );
            }
            let written = match game.kept {
                Ok(written) => written,
                Err(error) => {
                    bar.suspend(|| self.bad_game(path, &error))?;
                    continue;
                }
            };
            self.good += 1;
            self.plies += written.plies;
            if self.form == Form::Summary {
                write!(self.out, "{FAINT}{:>7}{FAINT:#}  ", grouped(earlier + game.number + 1))?;
            }
            self.out.write_all(&part.shared[start..written.end])?;
            start = written.end;
            if !written.warnings.is_empty() {
                bar.suspend(|| {
                    self.warnings(path, &written.warnings).and_then(|()| self.out.flush())
                })?;
            }
            written.export_warnings.iter().for_each(|message| self.warn(path, game.line, message));
        }
        self.skipped += part.skipped;
        bar.show(self.games());
        Ok(())
    }

    fn games(&self) -> u64 {
        self.good + self.bad + self.skipped
    }

    fn totals(&self) -> String {
        let games = match self.args.has_filter() {
            true => format!("{} of {} matched", grouped(self.good), counted(self.games(), "game")),
            false => format!("{} replayed", counted(self.good, "game")),
        };
        let bad = match self.bad {
            0 => String::new(),
            bad => format!("; {BAD}{} refused{BAD:#}", grouped(bad)),
        };
        format!("{games}, with {}{bad}", counted(self.plies, "half-move"))
    }

    /// A warning about the file, which no line of JSON has.
    fn warn(&mut self, path: &Path, line: u64, message: &str) {
        self.has_strict_warning |= self.args.strict;
        self.bar.suspend(|| warn(&format!("{}:{line}: {message}", path.display())));
    }

    /// Asked before more work. It is not done if no one would read of it.
    fn stops(&mut self) -> bool {
        self.is_unfinished |= self.out.get_ref().is_closed();
        self.is_unfinished
    }

    fn bad_game(&mut self, path: &Path, error: &PgnError) -> io::Result<()> {
        self.has_unread_file |= error.io_error().is_some();
        self.bad += u64::from(error.io_error().is_none());
        let hint = if error.needs_pieces() {
            PIECES_HINT
        } else if error.needs_variant() {
            VARIANT_HINT
        } else {
            ""
        };
        self.error(path, error.line().unwrap_or(0), error.code(), &(error.message() + hint))
    }

    /// In JSON, a game's line has them.
    fn warnings(&mut self, path: &Path, warnings: &[Warning]) -> io::Result<()> {
        for warning in warnings {
            let place = format!("{}:{}", path.display(), warning.line());
            let text = format!(
                "{WARNING}warning:{WARNING:#} {}",
                printable(&format!("{place}: {}", warning.message()))
            );
            if !self.as_json || self.args.quiet {
                self.remark(&text)?;
            }
        }
        Ok(())
    }

    /// A line for a person, which stays out of PGN and JSON.
    fn remark(&mut self, text: &str) -> io::Result<()> {
        if self.as_json || self.args.prints_pgn() {
            writeln!(Output::new(anstream::stderr()), "{text}")
        } else {
            writeln!(self.out, "{text}")
        }
    }

    /// Line 0 is the whole file.
    fn error(&mut self, path: &Path, line: u64, code: &str, message: &str) -> io::Result<()> {
        let file = path.display().to_string();
        let place = if line == 0 { file.clone() } else { format!("{file}:{line}") };
        let text = format!("{BAD}error:{BAD:#} {}", printable(&format!("{place}: {message}")));
        if self.as_json {
            let error = ErrorFields { code, message, line: Some(line), file: Some(&file) };
            json_line(&mut self.out, &ErrorObject { error })?;
        } else if code == READ_FAILED {
            // It is no verdict on a game, so it is no part of the report.
            self.out.flush()?;
            writeln!(Output::new(anstream::stderr()), "{text}")?;
        } else {
            self.remark(&text)?;
        }
        self.out.flush()
    }
}
