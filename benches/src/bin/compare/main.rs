//! Runs bitply beside its peers, and writes the tables and the chart of `docs/performance.md`.

mod chart;
mod programs;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use bitply_benches::{Outcome, REFERENCE, geometric_mean, race};
use bitply_perft::Backend;
use clap::Parser;
use programs::Program;

/// Runs bitply beside its peers in alternation, and checks that every count agrees.
#[derive(Parser)]
struct Args {
    /// MPerft 2.0, the yardstick
    #[arg(long, value_name = "PATH")]
    mperft: PathBuf,

    /// Stockfish, or another engine that knows `go perft`
    #[arg(long, value_name = "PATH")]
    stockfish: Option<PathBuf>,

    /// Any other program: "NAME=PATH ARGUMENTS" with {fen} and {depth}; its last line gives the count
    #[arg(long, value_parser = Program::other)]
    peer: Vec<Program>,

    /// Runs of each program on each position
    #[arg(long, default_value_t = 3)]
    rounds: usize,

    /// Measure only these tables
    #[arg(long, value_parser = ["reference", "cache", "threads", "library"])]
    only: Vec<String>,

    /// Also put the tables and the chart into docs/
    #[arg(long)]
    write: bool,
}

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each set of flags has its own target folder, so that none rebuilds another's work.
fn build(package: &str, binary: &str, cpu: Option<&str>) -> Outcome<PathBuf> {
    let target = project().join("target").join(cpu.unwrap_or("."));
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--quiet",
            "--release",
            "--package",
            package,
            "--bin",
            binary,
            "--target-dir",
        ])
        .arg(&target)
        .env("RUSTFLAGS", cpu.map(|cpu| format!("-C target-cpu={cpu}")).unwrap_or_default())
        .current_dir(project())
        .status()?;
    if status.success() {
        Ok(target.join("release").join(binary))
    } else {
        Err(format!("{binary} did not build").into())
    }
}

fn race_programs(
    programs: &[Program],
    fen: &str,
    depth: u32,
    rounds: usize,
) -> Outcome<(u128, Vec<f64>)> {
    race(
        &mut programs.iter().map(|program| program.entrant(fen, depth)).collect::<Vec<_>>(),
        rounds,
    )
}

fn reference(args: &Args, bitply: &Path) -> Outcome<String> {
    let ours = |backend| {
        Program::bitply(
            &format!("bitply {backend}"),
            bitply,
            &format!("--threads 1 --hash 0 --backend {backend}"),
        )
    };
    let mut programs: Vec<_> = Backend::available().map(ours).collect();
    let yardstick = programs.len();
    programs.push(Program::mperft(&args.mperft, ""));
    programs.extend(
        args.stockfish.as_deref().map(Program::stockfish).into_iter().chain(args.peer.clone()),
    );

    let mut speeds = vec![Vec::new(); programs.len()];
    for (_, fen, depth) in REFERENCE {
        let (leaves, times) = race_programs(&programs, fen, depth, args.rounds)?;
        speeds
            .iter_mut()
            .zip(times)
            .for_each(|(speeds, time)| speeds.push(leaves as f64 / time / 1e9));
    }

    let columns = REFERENCE.map(|(name, _, depth)| format!("{name} {depth}")).join(" | ");
    let mut table = format!(
        "| Billions of leaves a second | {columns} | against MPerft |\n|---|--:|--:|--:|--:|--:|\n"
    );
    for (program, own) in programs.iter().zip(&speeds) {
        let ratios: Vec<_> =
            own.iter().zip(&speeds[yardstick]).map(|(own, theirs)| own / theirs).collect();
        let cells: String = own
            .iter()
            .zip(&ratios)
            .map(|(speed, ratio)| format!(" {speed:.2} ({ratio:.1}x) |"))
            .collect();
        table += &format!("| {} |{cells} **{:.1}x** |\n", program.name, geometric_mean(&ratios));
    }
    if args.write {
        let means = programs
            .iter()
            .zip(&speeds)
            .map(|(program, own)| (program.name.clone(), geometric_mean(own)));
        fs::write(project().join("docs/performance.svg"), chart::bars(&means.collect::<Vec<_>>()))?;
    }
    Ok(table)
}

/// A table row for two programs at depth 8 from the start, with the second one's lead.
fn duel(args: &Args, work: &str, programs: [Program; 2]) -> Outcome<String> {
    let (_, times) = race_programs(&programs, REFERENCE[0].1, 8, args.rounds)?;
    Ok(format!(
        "| {work} | {:.2} s | {:.2} s | **{:.2}x** |\n",
        times[0],
        times[1],
        times[0] / times[1]
    ))
}

fn cache(args: &Args, bitply: &Path) -> Outcome<String> {
    let ours = Program::bitply("bitply", bitply, "--threads 1 --hash 1024");
    let row =
        duel(args, "1 thread, 1 GiB cache", [Program::mperft(&args.mperft, "-h 1024"), ours])?;
    Ok(format!("| Start, depth 8 | MPerft | bitply | ratio |\n|---|--:|--:|--:|\n{row}"))
}

fn threads(args: &Args, bitply: &Path) -> Outcome<String> {
    let mut table =
        String::from("| Start, depth 8 | 1 thread | 2 threads | ratio |\n|---|--:|--:|--:|\n");
    for (work, mib) in [("no cache", 0), ("1 GiB cache", 1024)] {
        let on = |threads| {
            Program::bitply("bitply", bitply, &format!("--threads {threads} --hash {mib}"))
        };
        table += &duel(args, work, [on(1), on(2)])?;
    }
    Ok(table)
}

fn library(_: &Args, _: &Path) -> Outcome<String> {
    let mut tables = Vec::new();
    for (title, cpu) in [("Default flags", None), ("`-C target-cpu=native`", Some("native"))] {
        let output = Command::new(build("bitply-benches", "library", cpu)?)
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err("the library comparison failed".into());
        }
        tables.push(format!("{title}:\n\n{}", String::from_utf8(output.stdout)?));
    }
    Ok(tables.join("\n"))
}

/// Replaces what stands between `<!-- NAME -->` and the next `<!-- end -->`.
fn write_table(name: &str, table: &str) -> Outcome<()> {
    let (path, start, end) =
        (project().join("docs/performance.md"), format!("<!-- {name} -->\n"), "<!-- end -->");
    let page = fs::read_to_string(&path)?;
    let parts =
        page.split_once(&start).and_then(|(before, rest)| Some((before, rest.split_once(end)?.1)));
    let (before, after) =
        parts.ok_or(format!("docs/performance.md has no place for the {name} table"))?;
    Ok(fs::write(path, format!("{before}{start}{table}{end}{after}"))?)
}

fn main() -> Outcome<()> {
    let (args, bitply) = (Args::parse(), build("bitply", "bitply", None)?);
    let reference: fn(&Args, &Path) -> Outcome<String> = reference;
    for (name, measure) in
        [("reference", reference), ("cache", cache), ("threads", threads), ("library", library)]
    {
        if args.only.is_empty() || args.only.iter().any(|only| only == name) {
            let table = measure(&args, &bitply)?;
            println!("{table}");
            if args.write {
                write_table(name, &table)?;
            }
        }
    }
    Ok(())
}
