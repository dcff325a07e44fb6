//! Runs bitply beside its peers, and writes the measured part of `docs/performance.md`.

mod baseline;
mod chart;
mod gpu;
mod libraries;
mod page;
mod perft;
mod pgn;
mod programs;
mod tools;

use std::path::{Path, PathBuf};

use bitply_benches::Outcome;
use clap::Parser;
use programs::Program;

/// Runs bitply beside its peers in alternation, and checks that every count agrees.
/// A table is left out if its peer or its input is not given.
#[derive(Parser)]
struct Args {
    /// MPerft 5.3
    #[arg(long, value_name = "PATH")]
    mperft: Option<PathBuf>,

    /// Stockfish, or another engine that knows `go perft`
    #[arg(long, value_name = "PATH")]
    stockfish: Option<PathBuf>,

    /// Any other program, on one thread with no hash table: "NAME=PATH ARGUMENTS" with {fen} and
    /// {depth}. Its last line gives the count
    #[arg(long, value_parser = Program::other)]
    peer: Vec<Program>,

    /// The same, for a program that uses every core and a hash table of 512 MiB
    #[arg(long, value_parser = Program::other, value_name = "PEER")]
    cached_peer: Vec<Program>,

    /// perft_gpu_2026, by Ankan Banerjee, on an NVIDIA card
    #[arg(long, value_name = "PATH")]
    perft_gpu: Option<PathBuf>,

    /// An earlier build of bitply. Its table is only printed
    #[arg(long, value_name = "PATH", conflicts_with = "write")]
    baseline: Option<PathBuf>,

    /// Files of real games, of some tens of megabytes each
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pgn: Vec<PathBuf>,

    /// pgn-extract, by David Barnes
    #[arg(long, value_name = "PATH")]
    pgn_extract: Option<PathBuf>,

    /// Python 3.13. The package and its peers go into an environment in target/
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,

    /// npm, which builds the JavaScript package and installs its peers
    #[arg(long, value_name = "PATH")]
    npm: Option<PathBuf>,

    /// Runs of each perft program on each position
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Measure only these tables
    #[arg(long, value_parser = TABLES.map(|(_, name, _)| name), conflicts_with = "write")]
    only: Vec<String>,

    /// Also replace all the figures of docs/performance.md with those of this run
    #[arg(long)]
    write: bool,
}

/// Makes a table with its method, given the `bitply` binary. `None` if it lacks a peer or an input.
type Measure = fn(&Args, &Path) -> Outcome<Option<String>>;

/// Each table's heading on the page, and its name for `--only`.
const TABLES: [(&str, &str, Measure); 13] = [
    ("The default count", "default", perft::default),
    ("With no cache", "uncached", perft::uncached),
    ("On a graphics card", "gpu", gpu::table),
    ("Variants", "variants", libraries::variants),
    ("Rust", "lists", libraries::lists),
    ("Rust", "search", libraries::search),
    ("PGN", "replay", pgn::replay),
    ("PGN", "filters", pgn::filters),
    ("PGN", "tables", libraries::tables),
    ("Python", "python", libraries::python),
    ("Python", "env", libraries::env),
    ("JavaScript", "javascript", libraries::javascript),
    ("Against an earlier build", "baseline", baseline::table),
];

fn main() -> Outcome<()> {
    let args = Args::parse();
    let bitply = tools::build("bitply", "bitply", ".", "")?;
    if args.write {
        chart::remove()?;
    }
    let mut text = page::machine()?;
    print!("{text}");
    let mut last_heading = "";
    for (heading, name, measure) in TABLES {
        if !args.only.is_empty() && !args.only.iter().any(|only| only == name) {
            continue;
        }
        let Some(table) = measure(&args, &bitply)? else {
            eprintln!("The table {name:?} is left out. --help lists the peers and inputs.");
            continue;
        };
        let start = text.len();
        if std::mem::replace(&mut last_heading, heading) != heading {
            text += &format!("\n## {heading}\n");
        }
        text += &format!("\n{}\n", table.trim());
        print!("{}", &text[start..]);
    }
    if args.write { page::write(&text) } else { Ok(()) }
}
