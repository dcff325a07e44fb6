mod engine;
mod generate;
mod json;
mod report;
mod source;

use std::{
    io::{self, Read, Write},
    mem,
    path::PathBuf,
    time::Duration,
};

use bitply_perft::{MAX_DEPTH, suite::Suite};
use engine::EngineCheck;
use report::{Report, Skip};
use source::{GrowingCounter, Source};

use crate::{
    engine_args::{self, EngineArgs},
    failure::{Failure, Verdict},
    format::warn,
    input::Encoding,
    output::Output,
    position_args::{CHESS960_HINT, VariantArg},
    tuning::Tuning,
};

const AFTER_HELP: &str = "\
Dialects, told apart line by line:
  FEN ;D1 20 ;D2 400
  FEN,20,400 or NAME,FEN,20,400
  blocks of `id NAME`, `epd FEN` and `perft 1 20` lines
  a table under a header such as fen,depth,nodes or fen,d1,d2
A file may also be a JSON array of objects with fen, depth and nodes.
An operation, a column, a field or a line of a block may be variant or chess960.

Examples:
  bitply suite perft-data/*.epd --max-depth 6
  bitply suite perft-data/variants/atomic.epd --variant atomic
  bitply suite chess960.epd --chess960 --json
  bitply suite perft-data/corners.epd --engine ./my-engine --max-depth 4
  bitply suite positions.fen --generate 5 > mine.epd";

const PIPED: &str = "bitply suite -";
const USUAL_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Files of positions with their counts, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Skip the counts that are deeper than this
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,

    /// Read every FEN as Chess960, and send it even to an engine that does not offer Chess960
    #[arg(long)]
    chess960: bool,

    #[command(flatten)]
    rules: VariantArg,

    /// The header for tables that have none, such as fen,depth,nodes
    #[arg(long, value_name = "NAMES")]
    columns: Option<String>,

    #[command(flatten)]
    encoding: Encoding,

    /// Check this engine's counts instead of bitply's
    #[arg(long, value_name = "CMD", group = "program")]
    engine: Option<String>,

    /// Check this script's counts instead of bitply's
    #[arg(long, value_name = "CMD", group = "program")]
    script: Option<String>,

    /// Read FENs or EPD, and write a suite with their counts from depth 1 to this
    #[arg(
        long,
        value_name = "DEPTH",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)),
        conflicts_with_all = ["engine", "script", "max_depth", "columns"]
    )]
    generate: Option<u32>,

    #[command(flatten)]
    talk: EngineArgs,

    #[command(flatten)]
    tuning: Tuning,
}

const COLUMNS_HINT: &str =
    "name the columns with a header or with --columns, as in --columns fen,depth,nodes";

impl Args {
    fn suite<R: Read>(&self, input: R) -> Result<Suite<R>, Failure> {
        let suite = Suite::new(input).chess960(self.chess960).variant(self.rules.variant);
        match &self.columns {
            Some(header) => suite
                .columns(header)
                .map_err(|error| Failure::new("usage", format!("--columns: {error}"))),
            None => Ok(suite),
        }
    }
}

pub fn run(args: &Args, as_json: bool, out: &mut Output<impl Write>) -> Result<Verdict, Failure> {
    args.tuning.backend.check_variant(args.rules.variant)?;
    if let Some(depth) = args.generate {
        return generate::run(args, depth, as_json, out);
    }
    args.suite(io::empty())?;
    let mut source = match args.engine.as_ref().or(args.script.as_ref()) {
        Some(command) => {
            let settings = args.talk.settings(args.rules.variant)?;
            let engine =
                engine_args::start(command, args.script.is_some(), &settings, USUAL_TIMEOUT)?;
            Source::Engine(Box::new(EngineCheck::new(engine, args.chess960)))
        }
        None => Source::Own(Box::new(GrowingCounter::new(&args.tuning)?)),
    };
    let mut report = Report::new(as_json, out);
    match &source {
        Source::Own(growing) => report.name_adapter(&growing.counter)?,
        Source::Engine(check) => report.name_perft_command(&check.engine)?,
    }
    for path in &args.files {
        let file = path.display().to_string();
        if report.stops() {
            break;
        }
        match args.encoding.open(path, PIPED) {
            Ok(input) => check_file(args, &file, input, &mut source, &mut report)?,
            Err(error) => report.error(&file, 0, &format!("cannot open the file: {error}"))?,
        }
        report.end_file(&file)?;
    }
    Ok(report.finish()?)
}

fn check_file(
    args: &Args,
    file: &str,
    input: impl Read,
    source: &mut Source,
    report: &mut Report<impl Write>,
) -> Result<(), Failure> {
    let mut suite = args.suite(input)?;
    let mut is_empty = true;
    let mut has_right_count = false;
    let mut has_hinted = false;
    for entry in &mut suite {
        is_empty = false;
        if report.stops() {
            break;
        }
        match entry {
            Err(error) => {
                let hint = match (error.needs_chess960(), error.is_unlabelled()) {
                    (true, _) => CHESS960_HINT.into(),
                    (_, true) => format!(" ({COLUMNS_HINT})"),
                    _ => String::new(),
                };
                report.error(file, error.line(), &format!("{error}{hint}"))?;
            }
            Ok(known) if args.max_depth.is_some_and(|max| known.depth() > max) => {
                report.skip(&known, Skip::Other)
            }
            Ok(known) => {
                has_right_count |= !source.check(file, &known, report)?;
                if known.is_unlabelled() && !has_right_count && !mem::replace(&mut has_hinted, true)
                {
                    warn(&format!(
                        "{file}: its first count is wrong, so its columns may mean something else than depths 1, 2 and so on; {COLUMNS_HINT}"
                    ));
                }
            }
        }
    }
    if let Source::Engine(check) = source {
        check.report_pending(file, report)?;
    }
    if is_empty {
        report.error(file, 0, "the file has no positions")?;
    }
    Ok(())
}
