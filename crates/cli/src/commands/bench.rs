use std::{io::Write, time::Instant};

use bitply_core::{Position, Ruleset};
use bitply_perft::{Adapter, Backend, Counter, Options, PerftError, Progress};
use bitply_protocol::json::{BackendFields, Decimal};
use serde::Serialize;
use sysinfo::{CpuRefreshKind, System};

use crate::{
    failure::{Failure, Verdict},
    format::{BAD, FAINT, STRONG, counted, grouped, json_line, warn},
    position_args::read_position,
};

/// Names, depths, and the published counts at that depth and two plies less, for checking.
const WORK: [(&str, u32, u128, u128); 4] = [
    ("startpos", 7, 3_195_901_860, 4_865_609),
    ("kiwipete", 6, 8_031_647_685, 4_085_603),
    ("position3", 8, 3_009_794_393, 11_030_083),
    ("position6", 6, 6_923_051_137, 3_894_594),
];

const AFTER_HELP: &str = "\
Counts four standard positions with the fast method and no cache, and checks each count.
The gpu back end has a row if there is a graphics card.

Examples:
  bitply bench
  bitply bench --repeat 5
  bitply bench --threads 8 --json";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,

    /// Count two plies less: over at once, but only a rough measure
    #[arg(long)]
    quick: bool,

    /// Time each count this often, and give the median and the spread
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    repeat: u32,

    /// The card of the gpu row: its number from 0, or a part of its name [default: the best]
    #[arg(long, value_name = "CARD")]
    adapter: Option<String>,
}

#[derive(Serialize)]
struct BenchObject {
    version: &'static str,
    /// The name that the CPU gives itself, if the system tells it.
    cpu: Option<String>,
    threads: usize,
    results: Vec<Measurement>,
}

#[derive(Serialize)]
struct Measurement {
    #[serde(flatten)]
    backend: BackendFields,
    position: &'static str,
    depth: u32,
    nodes: Decimal,
    correct: bool,
    seconds: f64,
    #[serde(flatten)]
    repeats: Option<Repeats>,
}

#[derive(Serialize)]
struct Repeats {
    spread: f64,
    runs: Vec<f64>,
}

fn cpu_name() -> Option<String> {
    let mut system = System::new().ok()?;
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().trim().to_owned()).filter(|name| !name.is_empty())
}

/// A software adapter gets a row only if it is asked for.
fn gpu_counter(adapter: Option<&str>) -> Result<Option<Counter>, PerftError> {
    let options = Options::new().backend(Backend::Gpu);
    if let Some(adapter) = adapter {
        return Counter::new(options.adapter(adapter)).map(Some);
    }
    if Adapter::all().iter().all(Adapter::is_software) {
        return Ok(None);
    }
    // A card that fails must not take the CPU's rows with it.
    Ok(Counter::new(options).inspect_err(|error| warn(&format!("no gpu row: {error}"))).ok())
}

/// The count, which is a wrong one if any run's was, and the runs' seconds from the least up.
fn time(
    counter: &Counter,
    position: &Position,
    depth: u32,
    expected: u128,
    runs: u32,
) -> Result<(u128, Vec<f64>), PerftError> {
    let mut counts = Vec::new();
    let mut times = Vec::new();
    for _ in 0..runs {
        let started = Instant::now();
        counts.push(counter.count(position, depth, &Progress::new())?);
        times.push(started.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok((counts.iter().copied().find(|&nodes| nodes != expected).unwrap_or(counts[0]), times))
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let options = Options::new().threads(args.threads);
    let counters =
        Backend::available().map(|backend| Counter::new(options.clone().backend(backend)));
    let mut counters = counters.collect::<Result<Vec<_>, _>>()?;
    counters.extend(gpu_counter(args.adapter.as_deref())?);
    let work = WORK.map(|(name, depth, deep, shallow)| match args.quick {
        true => (name, depth - 2, shallow),
        false => (name, depth, deep),
    });
    if !as_json {
        let threads = counted(args.threads as u64, "thread");
        writeln!(out, "Millions of nodes a second: fast method, {threads}, no cache")?;
        if args.repeat > 1 {
            writeln!(
                out,
                "The median of {} runs, and the spread from the slowest to the fastest",
                args.repeat
            )?;
        }
        writeln!(out)?;
        let columns = work.map(|(name, depth, _)| format!("{:>14}", format!("{name} {depth}")));
        writeln!(out, "{FAINT}{:8}{}{:>14}{FAINT:#}", "back end", columns.concat(), "geom. mean")?;
    }

    let mut results = Vec::new();
    let mut verdict = Verdict::Passed;
    for counter in counters {
        let mut cells = String::new();
        let mut spreads = String::new();
        let mut product = 1.0;
        for (name, depth, expected) in work {
            let (nodes, times) = time(
                &counter,
                &read_position(name, Ruleset::default())?,
                depth,
                expected,
                args.repeat,
            )?;
            let seconds = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2.0;
            let spread = (times[times.len() - 1] - times[0]) / seconds;
            spreads += &format!("{:>13.1}%", 100.0 * spread);
            let millions = nodes as f64 / seconds / 1e6;
            product *= millions;
            if nodes == expected {
                cells += &format!("{:>14}", grouped(millions as u64));
            } else {
                cells += &format!("{BAD}{:>14}{BAD:#}", "wrong count");
                verdict = Verdict::CheckFailed;
            }
            results.push(Measurement {
                backend: BackendFields::new(&counter),
                position: name,
                depth,
                nodes: Decimal(nodes),
                correct: nodes == expected,
                seconds,
                repeats: (args.repeat > 1).then_some(Repeats { spread, runs: times }),
            });
        }
        if !as_json {
            let mean = grouped(product.powf(1.0 / work.len() as f64) as u64);
            let adapter = counter.adapter().map_or(String::new(), |adapter| format!("  {adapter}"));
            writeln!(out, "{:8}{cells}{STRONG}{mean:>14}{STRONG:#}{adapter}", counter.backend())?;
            if args.repeat > 1 {
                writeln!(out, "{FAINT}{:8}{spreads}{FAINT:#}", "  spread")?;
            }
        }
    }
    if as_json {
        json_line(
            out,
            &BenchObject {
                version: env!("CARGO_PKG_VERSION"),
                cpu: cpu_name(),
                threads: args.threads,
                results,
            },
        )?;
    }
    Ok(verdict)
}
