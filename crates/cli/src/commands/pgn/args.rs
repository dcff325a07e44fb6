use std::{
    io::{self, Empty},
    path::PathBuf,
};

use bitply_core::Variant;
use bitply_pgn::{Filter, PgnError, Reader, parallel::thread_count};

use crate::{failure::Failure, input::Encoding};

const EXAMPLES: &str = "\
Examples:
  bitply pgn games.pgn
  bitply pgn --quiet lichess.pgn.zst
  bitply pgn --pieces KDTLS --encoding windows-1250 club.pgn
  bitply pgn --json games.pgn | jq -r .fen
  bitply pgn --rewrite messy.pgn > clean.pgn
  bitply pgn --rewrite --tag 'WhiteElo>=2500' --tag 'Event~Blitz' month.pgn.zst > strong.pgn
  bitply pgn --material KRPvKR games.pgn";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, plain or as .zst, .gz or .bz2; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Print only the bad games, the warnings and the totals
    #[arg(long)]
    pub(super) quiet: bool,

    /// Print the good games as standard PGN, and the bad ones' errors on standard error
    #[arg(long, conflicts_with_all = ["quiet", "json"])]
    pub(super) rewrite: bool,

    /// As --rewrite, but in the standard's strict export format
    #[arg(long, conflicts_with_all = ["quiet", "json"])]
    pub(super) export: bool,

    /// The letters for king, queen, rook, bishop and knight, such as KDTLS or RDTFC
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<String>,

    /// The rules of the games that have no Variant tag, such as crazyhouse
    #[arg(long, value_name = "NAME", default_value = "chess")]
    variant: Variant,

    /// Make each warning a failure
    #[arg(long)]
    pub(super) strict: bool,

    /// Keep a game whose only faults are in variations, with a warning
    #[arg(long)]
    lenient: bool,

    /// Keep the games whose tag passes a test, such as 'WhiteElo>=2500', 'White=Ann' or 'Event~Blitz'
    #[arg(long, value_name = "TEST")]
    tag: Vec<String>,

    /// Keep the games whose main line reaches this position, whatever the clocks
    #[arg(long, value_name = "FEN")]
    position: Vec<String>,

    /// Keep the games whose main line reaches these pieces for either colour, such as KRPvKR
    #[arg(long, value_name = "PIECES")]
    material: Vec<String>,

    /// Threads to read on; the output is the same for any number [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    #[command(flatten)]
    pub(super) encoding: Encoding,
}

impl Args {
    pub(super) fn prints_pgn(&self) -> bool {
        self.rewrite || self.export
    }

    pub(super) fn has_filter(&self) -> bool {
        [&self.tag, &self.position, &self.material].iter().any(|tests| !tests.is_empty())
    }

    pub(super) fn threads(&self) -> Result<usize, Failure> {
        thread_count(self.threads).map_err(usage("threads"))
    }

    /// A reader with no input, which has the settings for each file.
    pub(super) fn settings(&self) -> Result<Reader<Empty>, Failure> {
        let filter = add(Filter::new(), &self.tag, Filter::tag).map_err(usage("tag"))?;
        let filter = add(filter, &self.position, Filter::position).map_err(usage("position"))?;
        let filter = add(filter, &self.material, Filter::material).map_err(usage("material"))?;
        let reader = Reader::new(io::empty()).variant(self.variant).strict(self.strict);
        let reader = reader.lenient(self.lenient).matching(filter);
        self.pieces
            .iter()
            .try_fold(reader, |reader, letters| reader.pieces(letters))
            .map_err(usage("pieces"))
    }
}

fn add(
    filter: Filter,
    tests: &[String],
    with: fn(Filter, &str) -> Result<Filter, PgnError>,
) -> Result<Filter, PgnError> {
    tests.iter().try_fold(filter, |filter, test| with(filter, test))
}

fn usage(flag: &str) -> impl FnOnce(PgnError) -> Failure {
    move |error| Failure::new("usage", format!("--{flag}: {error}"))
}
