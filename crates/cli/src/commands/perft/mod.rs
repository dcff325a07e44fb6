mod count;
mod each;
mod estimate;
mod recheck;
mod report;
mod table;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bitply_core::{Position, Variant};
use bitply_perft::{Journal, Kind, PerftError, Progress};
use serde::Serialize;

use crate::{
    failure::{Failure, Verdict},
    format::warn,
    position_args::PositionArgs,
    progress,
    tuning::Tuning,
};

const EXAMPLES: &str = "\
Examples:
  bitply perft 8
  bitply perft 5 --fen kiwipete --divide
  bitply perft 4 --fen \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\" --moves \"e2e4\" --json
  bitply perft 6 --each --stats
  bitply perft 7 --variant atomic
  bitply perft 7 --unique --hash 512
  bitply perft 13 --estimate 200000
  bitply perft 11 --checkpoint start-11.journal
  bitply perft --checkpoint start-11.journal --recheck 100
  bitply perft 7 --threads 1 --hash 0 --backend avx2
  bitply perft 10 --backend gpu";

const USUAL_DEPTH: u32 = 6;

#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The length of the sequences, in half-moves, from 0 to 64 [default: 6, or the journal's with --recheck]
    #[arg(allow_negative_numbers = true)]
    depth: Option<u32>,

    /// Give a count for each first move
    #[arg(long)]
    divide: bool,

    /// Also count the last ply's captures, castling moves, promotions, checks and mates
    #[arg(long)]
    stats: bool,

    /// Print a row for every depth up to this one, as soon as it is counted
    #[arg(long)]
    each: bool,

    /// Count the distinct positions at each ply, within the memory of --hash
    #[arg(long)]
    unique: bool,

    /// Estimate the count from this many random lines, for a depth out of reach
    #[arg(long, value_name = "SAMPLES", conflicts_with_all = ["divide", "stats", "each", "unique", "checkpoint"])]
    estimate: Option<u64>,

    /// Journal finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Count a sample of the journal's finished units again with other keys, or all of them
    #[arg(long, value_name = "UNITS", num_args = 0..=1, default_missing_value = "all", value_parser = recheck::read_units)]
    #[arg(requires = "checkpoint", conflicts_with_all = ["divide", "each", "unique"])]
    recheck: Option<usize>,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    tuning: Tuning,
}

impl Args {
    fn depth(&self) -> u32 {
        self.depth.unwrap_or(USUAL_DEPTH)
    }

    fn kind(&self) -> Kind {
        if self.stats { Kind::Stats } else { Kind::Nodes }
    }

    fn watch<T>(&self, count: impl FnOnce(&Progress) -> T) -> T {
        progress::watch(&format!("depth {}", self.depth()), self.tuning.progress, count)
    }

    fn open_journal(&self, path: &Path, position: &Position) -> Result<Journal, PerftError> {
        let journal = Journal::open(path, position, self.depth(), self.kind())?;
        if !journal.is_locked() {
            let file = path.display();
            warn(&format!(
                "{file} is on a file system with no locks; let only one run use it at a time"
            ));
        }
        Ok(journal)
    }

    fn heading(&self, position: &Position, seconds: f64) -> Heading {
        Heading {
            fen: position.fen().to_string(),
            chess960: position.is_chess960(),
            variant: position.variant().name(),
            depth: self.depth(),
            seconds,
        }
    }
}

/// The first fields of an object that is no count.
#[derive(Serialize)]
struct Heading {
    fen: String,
    chess960: bool,
    variant: &'static str,
    depth: u32,
    seconds: f64,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    // The counter would refuse too, but only after a journal or a long count had been started.
    if (args.stats || args.unique) && args.tuning.is_on_gpu() {
        let flag = if args.stats { "--stats" } else { "--unique" };
        let refusal =
            format!("the gpu back end cannot count {flag}; choose a CPU back end for that");
        return Err(Failure::new("unsupported_on_gpu", refusal));
    }
    if let Some((path, units)) = args.checkpoint.as_deref().zip(args.recheck) {
        return recheck::run(args, path, units, as_json, out);
    }
    let position = args.position.position()?;
    args.tuning.backend.check_variant(position.variant())?;
    if args.unique && position.variant() != Variant::Chess {
        return Err(PerftError::OnlyChess("--unique counts", position.variant()).into());
    }
    if let Some(samples) = args.estimate {
        return estimate::run(args, &position, samples, as_json, out);
    }
    let mut rows = each::Rows::new(args, &position, as_json, out)?;
    let outcome = match count::run(args, position, &mut rows) {
        Ok(outcome) => outcome,
        Err(failure) => return rows.end_with(failure),
    };
    if as_json {
        report::write_json(out, args, &outcome)
    } else {
        report::write_text(out, args, &outcome)
    }?;
    Ok(Verdict::Passed)
}
