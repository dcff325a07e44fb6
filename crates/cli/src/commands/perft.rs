use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use bitply_core::Position;
use bitply_perft::{Counter, Journal, Kind, PerftError, Stats, Tally};
use bitply_protocol::json::Count;
use serde_json::json;

use crate::{
    failure::{Failure, Verdict},
    format::{FAINT, STRONG, counted, duration, fen_with_variant, field, grouped, printable, rate},
    position_args::PositionArgs,
    progress,
    tuning::{Tuning, describe},
};

const EXAMPLES: &str = "\
Examples:
  bitply perft 8
  bitply perft 5 --fen kiwipete --divide
  bitply perft 4 --fen \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\" --moves \"e2e4\" --json
  bitply perft 6 --stats
  bitply perft 11 --checkpoint start-11.journal
  bitply perft 7 --threads 1 --hash 0 --backend avx2
  bitply perft 10 --backend gpu";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The length of the sequences, in half-moves, from 0 to 64
    #[arg(default_value_t = 6, allow_negative_numbers = true)]
    depth: u32,

    /// Give a count for each first move
    #[arg(long)]
    divide: bool,

    /// Also count the last ply's captures, castling moves, promotions, checks and mates
    #[arg(long)]
    stats: bool,

    /// Journal finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    tuning: Tuning,
}

/// A finished run.
struct Outcome {
    position: Position,
    counter: Counter,
    tally: Tally,
    seconds: f64,
    /// The journal's units that an earlier run had finished.
    resumed_units: Option<usize>,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    // The counter would refuse too, but only after a journal had been started.
    if args.stats && args.tuning.is_on_gpu() {
        let refusal = "the gpu back end cannot count --stats; choose a CPU back end for that";
        return Err(Failure::new("unsupported_on_gpu", refusal));
    }
    let outcome = count(args, args.position.position()?)?;
    if as_json { write_json(out, args, &outcome) } else { write_text(out, args, &outcome) }?;
    Ok(Verdict::Passed)
}

fn count(args: &Args, position: Position) -> Result<Outcome, PerftError> {
    let (depth, kind) = (args.depth, if args.stats { Kind::Stats } else { Kind::Nodes });
    let (counter, started) = (args.tuning.counter(&position, depth)?, Instant::now());
    let open = |path| open_journal(path, &position, depth, kind);
    let mut journal = args.checkpoint.as_deref().map(open).transpose()?;
    let resumed_units = journal.as_ref().map(Journal::finished_units);
    let tally = progress::watch(&format!("depth {depth}"), args.tuning.progress, |progress| {
        match &mut journal {
            Some(journal) => counter.complete(journal, progress),
            None => counter.tally(&position, depth, kind, progress),
        }
    })?;
    Ok(Outcome {
        seconds: started.elapsed().as_secs_f64(),
        position,
        counter,
        tally,
        resumed_units,
    })
}

fn open_journal(
    path: &Path,
    position: &Position,
    depth: u32,
    kind: Kind,
) -> Result<Journal, PerftError> {
    let journal = Journal::open(path, position, depth, kind)?;
    let (finished, units) =
        (grouped(journal.finished_units() as u64), counted(journal.units() as u64, "unit"));
    let damage = match journal.damaged_records() {
        0 if journal.finished_units() == 0 => return Ok(journal),
        0 => String::new(),
        damaged => format!(", {} passed over", counted(damaged, "damaged record")),
    };
    let file = printable(&path.display().to_string());
    let _ = writeln!(io::stderr(), "resuming from {file}: {finished} of {units} finished{damage}");
    Ok(journal)
}

fn write_json(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, counter, tally, seconds, resumed_units } = outcome;
    let count = Count { position, depth: args.depth, counter, tally, seconds: *seconds };
    let mut object = count.to_json(args.divide);
    if let Some(units) = resumed_units {
        object["resumed_units"] = json!(units);
    }
    writeln!(out, "{object}")
}

fn write_text(out: &mut impl Write, args: &Args, outcome: &Outcome) -> io::Result<()> {
    let Outcome { position, counter, tally, seconds, resumed_units } = outcome;
    if args.divide && !tally.by_move().is_empty() {
        // Without digit grouping, so that these lines can be compared with an engine's.
        for &(mv, nodes) in tally.by_move() {
            writeln!(out, "{}: {nodes}", position.uci(mv))?;
        }
        writeln!(out)?;
    }
    let pace = match resumed_units {
        Some(1..) => "since resuming".into(),
        _ => rate(tally.nodes(), *seconds),
    };
    field(out, "Position", fen_with_variant(position))?;
    field(out, "Depth", args.depth)?;
    field(out, "Nodes", format_args!("{STRONG}{}{STRONG:#}", grouped(tally.nodes())))?;
    field(out, "Time", format_args!("{}, {pace}", duration(*seconds)))?;
    field(out, "Method", describe(counter))?;
    tally.stats().map_or(Ok(()), |stats| write_stats(out, stats))
}

fn write_stats(out: &mut impl Write, stats: Stats) -> io::Result<()> {
    let width = grouped(stats.nodes()).len();
    writeln!(out)?;
    for (name, figure) in stats.fields().skip(1) {
        let label = name[..1].to_uppercase() + &name[1..].replace('_', " ");
        writeln!(out, "{FAINT}{label:<19}{FAINT:#}{:>width$}", grouped(figure))?;
    }
    Ok(())
}
