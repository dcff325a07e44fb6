//! Runs bitply beside its peers, and writes the tables and the chart of `docs/performance.md`.

mod chart;
mod frontends;
mod gpu;
mod perft;
mod programs;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use bitply_benches::Outcome;
use clap::Parser;
use programs::Program;

/// Runs bitply beside its peers in alternation, and checks that every count agrees.
#[derive(Parser)]
struct Args {
    /// MPerft 5.3, the yardstick
    #[arg(long, value_name = "PATH")]
    mperft: Option<PathBuf>,

    /// Stockfish, or another engine that knows `go perft`
    #[arg(long, value_name = "PATH")]
    stockfish: Option<PathBuf>,

    /// perft_gpu_2026, for the gpu table
    #[arg(long, value_name = "PATH")]
    perft_gpu: Option<PathBuf>,

    /// An earlier build of bitply, for the baseline table, and to compare `serve` with
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,

    /// Any other program: "NAME=PATH ARGUMENTS" with {fen} and {depth}; its last line gives the count
    #[arg(long, value_parser = Program::other)]
    peer: Vec<Program>,

    /// A file of your own for the PGN table
    #[arg(long, value_name = "FILE")]
    pgn: Vec<PathBuf>,

    /// Runs of each program on each position
    #[arg(long, default_value_t = 3)]
    rounds: usize,

    /// Measure only these tables
    #[arg(long, value_parser = TABLES.map(|(name, _)| name))]
    only: Vec<String>,

    /// Also put the tables and the chart into docs/
    #[arg(long)]
    write: bool,
}

impl Args {
    fn wants(&self, table: &str) -> bool {
        match table {
            _ if !self.only.is_empty() => self.only.iter().any(|only| only == table),
            "gpu" => self.perft_gpu.is_some(),
            "baseline" => self.baseline.is_some(),
            _ => true,
        }
    }

    fn mperft(&self) -> Outcome<&Path> {
        Ok(self.mperft.as_deref().ok_or("this table needs --mperft PATH; --only picks others")?)
    }
}

/// Makes a table, given the `bitply` binary.
type Measure = fn(&Args, &Path) -> Outcome<String>;

const TABLES: [(&str, Measure); 11] = [
    ("reference", perft::reference),
    ("cache", perft::cache),
    ("threads", perft::threads),
    ("extras", perft::extras),
    ("library", |_, _| library("generation")),
    ("search", |_, _| library("search")),
    ("variants", |_, _| library_table("variants", ".", "")),
    ("pgn", frontends::pgn),
    ("serve", frontends::serve),
    ("gpu", gpu::table),
    ("baseline", perft::baseline),
];

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each set of flags has its own target folder, so that none rebuilds another's work.
fn build(package: &str, binary: &str, folder: &str, flags: &str) -> Outcome<PathBuf> {
    // The command is timed as users build it. Libraries get link-time optimisation, as in an engine.
    let profile = if package == "bitply" { "release" } else { "lto" };
    let target = project().join("target").join(folder);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--quiet", "--profile", profile, "--package", package, "--bin", binary])
        .arg("--target-dir")
        .arg(&target)
        .env("RUSTFLAGS", flags)
        .current_dir(project())
        .status()?;
    if status.success() {
        Ok(target.join(profile).join(binary))
    } else {
        Err(format!("{binary} did not build").into())
    }
}

/// Whether this CPU fills move lists with AVX-512.
fn has_avx512_lists() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vbmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn library(table: &str) -> Outcome<String> {
    let mut tables = Vec::new();
    for (title, folder, flags) in
        [("With AVX-512", ".", ""), ("With AVX2", "avx2", "--cfg bitply_no_avx512")]
    {
        if flags.is_empty() && !has_avx512_lists() {
            continue;
        }
        tables.push(format!("{title}:\n\n{}", library_table(table, folder, flags)?));
    }
    Ok(tables.join("\n"))
}

fn library_table(table: &str, folder: &str, flags: &str) -> Outcome<String> {
    let output = Command::new(build("bitply-benches", "library", folder, flags)?)
        .arg(table)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("the library comparison failed".into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Replaces what stands between `<!-- NAME -->` and the next `<!-- end -->`.
fn write_table(name: &str, table: &str) -> Outcome<()> {
    let path = project().join("docs/performance.md");
    let start = format!("<!-- {name} -->\n");
    let end = "<!-- end -->";
    let page = fs::read_to_string(&path)?;
    let no_place = || format!("docs/performance.md has no place for the {name} table");
    let (before, rest) = page.split_once(&start).ok_or_else(no_place)?;
    let (_, after) = rest.split_once(end).ok_or_else(no_place)?;
    Ok(fs::write(path, format!("{before}{start}{table}{end}{after}"))?)
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    let bitply = build("bitply", "bitply", ".", "")?;
    for (name, measure) in TABLES {
        if args.wants(name) {
            let table = measure(&args, &bitply)?;
            println!("{table}");
            // A comparison with our own past is for whoever changes the code, not for the docs.
            if args.write && name != "baseline" {
                write_table(name, &table)?;
            }
        }
    }
    Ok(())
}
