//! The tables of the perft command.

use std::{path::Path, thread};

use bitply_benches::{Outcome, REFERENCE, geometric_mean};
use bitply_perft::Backend;

use crate::{
    Args, chart,
    programs::{Program, race_programs},
};

/// For each reference position, a depth at which a cache matters.
pub const CACHED_DEPTHS: [u32; 4] = [8, 7, 10, 7];
/// About the most that bitply takes by itself for those counts. The peers are no faster with 2 GiB.
const PEER_CACHE_MIB: u32 = 512;

/// What some programs took over the reference positions.
pub struct Timings {
    depths: [u32; 4],
    leaves: Vec<f64>,
    /// For each program, its seconds in each position.
    seconds: Vec<Vec<f64>>,
}

impl Timings {
    pub fn measure(programs: &[Program], depths: [u32; 4], rounds: u16) -> Outcome<Timings> {
        let mut timings =
            Timings { depths, leaves: Vec::new(), seconds: vec![Vec::new(); programs.len()] };
        for ((_, fen, _), depth) in REFERENCE.into_iter().zip(depths) {
            let (leaves, times) = race_programs(programs, fen, depth, rounds)?;
            timings.leaves.push(leaves as f64);
            timings.seconds.iter_mut().zip(times).for_each(|(own, time)| own.push(time));
        }
        Ok(timings)
    }

    /// A program's leaves a second, as the geometric mean.
    fn speed(&self, program: usize) -> f64 {
        geometric_mean(&self.leaves) / geometric_mean(&self.seconds[program])
    }

    /// A row for each program. The first `ours` are bitply's, and at least one peer follows.
    pub fn table(&self, programs: &[Program], ours: usize) -> String {
        let by_speed = |&a: &usize, &b: &usize| self.speed(a).total_cmp(&self.speed(b));
        let fastest = (ours..programs.len()).max_by(by_speed).expect("there is a peer");
        let columns = REFERENCE.iter().zip(self.depths);
        let columns: String =
            columns.map(|((name, ..), depth)| format!(" {name}, depth {depth} |")).collect();
        let mut table = format!(
            "| Seconds |{columns} against {} |\n|---|--:|--:|--:|--:|--:|\n",
            programs[fastest].name
        );
        for (index, program) in programs.iter().enumerate() {
            let cells: String =
                self.seconds[index].iter().map(|own| format!(" {own:.2} |")).collect();
            let ratio = self.speed(index) / self.speed(fastest);
            table += &format!("| {} |{cells} **{ratio:.2}x** |\n", program.name);
        }
        table
    }
}

pub fn default(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    let mut programs = vec![
        Program::bitply("bitply", bitply, ""),
        Program::bitply("bitply `--threads 1`", bitply, "--threads 1"),
    ];
    let ours = programs.len();
    let flags = format!("-h {PEER_CACHE_MIB} -t {}", thread::available_parallelism()?);
    programs.extend(args.mperft.as_deref().map(|path| Program::mperft(path, &flags)));
    programs.extend(args.cached_peer.clone());
    if programs.len() == ours {
        return Ok(None);
    }
    let table = Timings::measure(&programs, CACHED_DEPTHS, args.rounds)?.table(&programs, ours);
    let (_, start_up) = race_programs(&programs[..1], REFERENCE[0].1, 1, 101)?;
    Ok(Some(format!(
        "With no flags, `bitply perft` uses every core and a cache that it sizes itself. Each peer gets every core and a hash table of\n\
         {PEER_CACHE_MIB} MiB. The times include starting the program and clearing its table. `bitply perft 1` takes {:.1} ms in all.\n\n{table}",
        start_up[0] * 1e3
    )))
}

/// bitply on one thread with no cache.
pub fn bare(name: &str, bitply: &Path, backend: Backend) -> Program {
    Program::bitply(name, bitply, &format!("--threads 1 --hash 0 --backend {backend}"))
}

pub fn uncached(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    let on = |backend| bare(&format!("bitply {backend}"), bitply, backend);
    let mut programs: Vec<_> = Backend::available().map(on).collect();
    let ours = programs.len();
    programs.extend(args.peer.clone());
    programs.extend(args.mperft.as_deref().map(|path| Program::mperft(path, "")));
    programs.extend(args.stockfish.as_deref().map(Program::stockfish));
    if programs.len() == ours {
        return Ok(None);
    }
    let timings = Timings::measure(&programs, REFERENCE.map(|(.., depth)| depth), args.rounds)?;
    if args.write {
        let bar = |(index, program): (usize, &Program)| {
            (program.name.clone(), timings.speed(index) / 1e9)
        };
        chart::write(&programs.iter().enumerate().map(bar).collect::<Vec<_>>())?;
    }
    Ok(Some(format!(
        "Each program runs on one thread with no hash table, so this compares the move generators alone. bitply has a row for each back end.\n\n\
         {}\n![The same, as leaves a second](performance.svg)",
        timings.table(&programs, ours)
    )))
}
