mod report;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use bitply_core::Position;
use bitply_perft::{
    Counter, PerftError,
    suite::{KnownCount, Suite},
};
use report::Report;

use crate::{
    failure::{Failure, Verdict},
    format::printable,
    position_args::CHESS960_HINT,
    progress,
    tuning::Tuning,
};

const AFTER_HELP: &str = "\
Dialects, told apart line by line:
  FEN ;D1 20 ;D2 400
  FEN,20,400
  blocks of `id NAME`, `epd FEN` and `perft 1 20` lines

Examples:
  bitply suite perft-data/*.epd --max-depth 6
  bitply suite chess960.epd --chess960 --json";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Files of positions with their counts; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Skip the counts that are deeper than this
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,

    /// Read every FEN as Chess960
    #[arg(long)]
    chess960: bool,

    #[command(flatten)]
    tuning: Tuning,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let mut counter = GrowingCounter::new(&args.tuning)?;
    let mut report = Report::new(as_json, out);
    for path in &args.files {
        let file = path.display().to_string();
        match open(path) {
            Ok(input) => check_file(args, &file, input, &mut counter, &mut report)?,
            Err(error) => report.error(&file, 0, &format!("cannot open the file: {error}"))?,
        }
        report.end_file(&file)?;
    }
    Ok(report.finish()?)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn check_file(
    args: &Args,
    file: &str,
    input: impl Read,
    counter: &mut GrowingCounter,
    report: &mut Report<impl Write>,
) -> Result<(), Failure> {
    let mut entries = Suite::new(input).chess960(args.chess960).peekable();
    if entries.peek().is_none() {
        report.error(file, 0, "the file has no positions")?;
    }
    for entry in entries {
        match entry {
            Err(error) => {
                let hint = if error.needs_chess960() { CHESS960_HINT } else { "" };
                report.error(file, error.line(), &format!("{error}{hint}"))?;
            }
            Ok(known) if args.max_depth.is_some_and(|max| known.depth() > max) => {
                report.skip(&known)
            }
            Ok(known) => match counter.count(file, &known) {
                Ok(actual) => report.check(file, &known, actual)?,
                Err(error) => report.error(file, known.line(), &error.to_string())?,
            },
        }
    }
    Ok(())
}

/// Starts afresh for each new greatest depth, so that a shallow suite never pays for a big cache.
struct GrowingCounter<'a> {
    tuning: &'a Tuning,
    counter: Counter,
    depth: u32,
}

impl<'a> GrowingCounter<'a> {
    fn new(tuning: &'a Tuning) -> Result<Self, PerftError> {
        Ok(GrowingCounter { tuning, counter: tuning.counter(&Position::startpos(), 0)?, depth: 0 })
    }

    fn count(&mut self, file: &str, known: &KnownCount) -> Result<u128, PerftError> {
        if known.depth() > self.depth && !self.tuning.has_fixed_hash() {
            self.depth = known.depth();
            self.counter = self.tuning.counter(known.position(), self.depth)?;
        }
        let label = format!("{}:{} depth {}", printable(file), known.line(), known.depth());
        progress::watch(&label, self.tuning.progress, |progress| {
            self.counter.count(known.position(), known.depth(), progress)
        })
    }
}
