//! The flags of `bitply perft`.

use std::path::{Path, PathBuf};

use bitply_core::Position;
use bitply_perft::{Journal, Kind, PerftError, Progress};
use serde::Serialize;

use crate::{format::warn, position_args::PositionArgs, progress, tuning::Tuning};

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
    pub(super) depth: Option<u32>,

    /// Give a count for each first move
    #[arg(long)]
    pub(super) divide: bool,

    /// Also count the last ply's captures, castling moves, promotions, checks and mates
    #[arg(long)]
    pub(super) stats: bool,

    /// Print a row for every depth up to this one, as soon as it is counted
    #[arg(long)]
    pub(super) each: bool,

    /// Count the distinct positions at each ply, within the memory of --hash
    #[arg(long)]
    pub(super) unique: bool,

    /// Estimate the count from this many random lines, for a depth out of reach
    #[arg(long, value_name = "SAMPLES", conflicts_with_all = ["divide", "stats", "each", "unique", "checkpoint"])]
    pub(super) estimate: Option<u64>,

    /// Journal finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub(super) checkpoint: Option<PathBuf>,

    /// Count a sample of the journal's finished units again with other keys, or all of them
    #[arg(long, value_name = "UNITS", num_args = 0..=1, default_missing_value = "all", value_parser = read_units)]
    #[arg(requires = "checkpoint", conflicts_with_all = ["divide", "each", "unique"])]
    pub(super) recheck: Option<usize>,

    #[command(flatten)]
    pub(super) position: PositionArgs,

    #[command(flatten)]
    pub(super) tuning: Tuning,
}

impl Args {
    pub(super) fn depth(&self) -> u32 {
        self.depth.unwrap_or(USUAL_DEPTH)
    }

    pub(super) fn kind(&self) -> Kind {
        if self.stats { Kind::Stats } else { Kind::Nodes }
    }

    pub(super) fn watch<T>(&self, count: impl FnOnce(&Progress) -> T) -> T {
        progress::watch(&format!("depth {}", self.depth()), self.tuning.progress, count)
    }

    pub(super) fn open_journal(
        &self,
        path: &Path,
        position: &Position,
    ) -> Result<Journal, PerftError> {
        let journal = Journal::open(path, position, self.depth(), self.kind())?;
        if !journal.is_locked() {
            let file = path.display();
            warn(&format!(
                "{file} is on a file system with no locks; let only one run use it at a time"
            ));
        }
        Ok(journal)
    }

    pub(super) fn heading(&self, position: &Position, seconds: f64) -> Heading {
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
pub(super) struct Heading {
    fen: String,
    chess960: bool,
    variant: &'static str,
    depth: u32,
    seconds: f64,
}

fn read_units(text: &str) -> Result<usize, &'static str> {
    let units = if text == "all" { Some(usize::MAX) } else { text.parse().ok() };
    units.filter(|&units| units > 0).ok_or("it must be a number of units from 1, or all")
}
