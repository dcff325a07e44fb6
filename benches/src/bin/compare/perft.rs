//! The tables of the perft command.

use std::{fs, path::Path};

use bitply_benches::{Entrant, Outcome, REFERENCE, geometric_mean, race};
use bitply_perft::Backend;

use crate::{Args, chart, programs::Program, project};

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

pub fn reference(args: &Args, bitply: &Path) -> Outcome<String> {
    let ours = |backend| {
        Program::bitply(
            &format!("bitply {backend}"),
            bitply,
            &format!("--threads 1 --hash 0 --backend {backend}"),
        )
    };
    let mut programs: Vec<_> = Backend::available().map(ours).collect();
    let yardstick = programs.len();
    programs.push(Program::mperft(args.mperft()?, ""));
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
        "| Billions of leaves a second | {columns} | against MPerft 5.3 |\n|---|--:|--:|--:|--:|--:|\n"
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
    // The chart has a bar for every x86-64 back end.
    if args.write && Backend::best() == Backend::Avx512 {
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

pub fn cache(args: &Args, bitply: &Path) -> Outcome<String> {
    let ours = Program::bitply("bitply", bitply, "--threads 1 --hash 1024");
    let row =
        duel(args, "1 thread, 1 GiB cache", [Program::mperft(args.mperft()?, "-h 1024"), ours])?;
    Ok(format!("| Start, depth 8 | MPerft 5.3 | bitply | ratio |\n|---|--:|--:|--:|\n{row}"))
}

pub fn threads(args: &Args, bitply: &Path) -> Outcome<String> {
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

pub fn extras(args: &Args, bitply: &Path) -> Outcome<String> {
    let start = REFERENCE[0].1;
    let journal = project().join("target/compare.journal");
    let ours = |flags: &str| Program::bitply("bitply", bitply, flags);
    let (_, stats) =
        race_programs(&[ours("--method full"), ours("--stats --hash 0")], start, 6, args.rounds)?;

    let plain = ours("");
    let journalled = ours("--checkpoint").with_argument(&journal);
    let (name, mut run) = journalled.entrant(start, 9);
    let afresh: Entrant =
        (name, Box::new(|| fs::write(&journal, "").map_err(Into::into).and_then(|()| run())));
    let (_, deep) = race(&mut [plain.entrant(start, 9), afresh], args.rounds)?;

    let row = |work: &str, times: &[f64]| {
        format!(
            "| {work} | {:.2} s | {:.2} s | **{:.2}x** |\n",
            times[0],
            times[1],
            times[0] / times[1]
        )
    };
    Ok(format!(
        "| From the start, on every core | first | second | ratio |\n|---|--:|--:|--:|\n{}{}",
        row("depth 6: `--method full`, `--stats --hash 0`", &stats),
        row("depth 9: no journal, `--checkpoint`", &deep),
    ))
}

/// How many times as fast as an earlier build each back end is.
pub fn baseline(args: &Args, bitply: &Path) -> Outcome<String> {
    let earlier = args.baseline.as_deref().ok_or("this table needs --baseline PATH")?;
    let columns = REFERENCE.map(|(name, _, depth)| format!("{name} {depth}")).join(" | ");
    let mut table =
        format!("| Against the baseline | {columns} | mean |\n|---|--:|--:|--:|--:|--:|\n");
    for backend in Backend::available() {
        let flags = format!("--threads 1 --hash 0 --backend {backend}");
        // Before 0.2, a CPU with no vector population count got AVX2.
        let programs = [
            Program::bitply("baseline", earlier, &flags.replace("avx512bw", "avx2")),
            Program::bitply("bitply", bitply, &flags),
        ];
        let mut ratios = Vec::new();
        for (_, fen, depth) in REFERENCE {
            let (_, times) = race_programs(&programs, fen, depth, args.rounds)?;
            ratios.push(times[0] / times[1]);
        }
        let cells: String = ratios.iter().map(|ratio| format!(" {ratio:.2}x |")).collect();
        table += &format!("| {backend} |{cells} **{:.2}x** |\n", geometric_mean(&ratios));
    }
    table += "\n| Start, depth 8 | baseline | bitply | ratio |\n|---|--:|--:|--:|\n";
    let programs = [earlier, bitply].map(|path| Program::bitply("bitply", path, "--threads 1"));
    table += &duel(args, "1 thread, default cache", programs)?;
    Ok(table)
}
