//! The GPU back end beside perft_gpu_2026. Each program reports its own counting time, and the
//! rest of its process is start-up.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use bitply_benches::{Outcome, REFERENCE, geometric_mean, median};
use serde_json::Value;

use crate::Args;

/// The peer would otherwise take most of the host's memory.
const PEER_HOST_MIB: &str = "16384";

/// An index into [`REFERENCE`], a depth, whether tables are on, and the published count.
const WORK: [(usize, u32, bool, u128); 6] = [
    (0, 9, false, 2_439_530_234_167),
    (1, 7, false, 374_190_009_323),
    (2, 10, false, 860_322_602_309),
    (3, 7, false, 287_188_994_746),
    (0, 10, true, 69_352_859_712_417),
    (0, 11, true, 2_097_651_003_696_806),
];

struct Run {
    nodes: u128,
    counting: f64,
    start_up: f64,
    host_mib: f64,
}

pub fn table(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    let Some(peer) = args.perft_gpu.as_deref() else { return Ok(None) };
    let adapter = bitply_json(&watch(&mut ours(bitply, REFERENCE[0].1, 1, false))?.0)?;
    if adapter["software_adapter"] != false {
        return Err("a software adapter says nothing about a card's speed".into());
    }
    let mut table = format!(
        "The [GPU back end](kernel.md#the-gpu) runs on {}, with {}. Each program reports its own counting time.\n\n\
         | Work | perft_gpu_2026 | bitply | ratio | its start-up | ours | our host memory |\n\
         |---|--:|--:|--:|--:|--:|--:|\n",
        adapter["adapter"], adapter["driver"]
    );
    let mut plain_ratios = Vec::new();
    for (position, depth, has_tables, expected) in WORK {
        let (name, fen, _) = REFERENCE[position];
        let mut theirs = Vec::new();
        let mut own = Vec::new();
        for _ in 0..args.rounds {
            theirs.push(run_peer(peer, fen, depth, has_tables)?);
            own.push(run_bitply(bitply, fen, depth, has_tables)?);
        }
        if let Some(wrong) = own.iter().find(|run| run.nodes != expected) {
            return Err(format!("bitply counted {} for {name} {depth}", wrong.nodes).into());
        }
        let is_peer_wrong = theirs.iter().any(|run| run.nodes != expected);
        let theirs = medians(&theirs);
        let own = medians(&own);
        let ratio = theirs.counting / own.counting;
        plain_ratios.extend((!has_tables).then_some(ratio));
        table += &format!(
            "| {name} {depth}, {} | {:.3} s{} | {:.3} s | **{ratio:.2}x** | {:.2} s | {:.2} s | {:.0} MiB |\n",
            if has_tables { "with tables" } else { "no cache" },
            theirs.counting,
            if is_peer_wrong { " (wrong count)" } else { "" },
            own.counting,
            theirs.start_up,
            own.start_up,
            own.host_mib,
        );
    }
    let mean = geometric_mean(&plain_ratios);
    Ok(Some(format!("{table}\nWith no cache, the geometric mean is **{mean:.2}x**.")))
}

fn medians(runs: &[Run]) -> Run {
    let of = |figure: fn(&Run) -> f64| median(runs.iter().map(figure).collect());
    Run {
        nodes: runs[0].nodes,
        counting: of(|run| run.counting),
        start_up: of(|run| run.start_up),
        host_mib: of(|run| run.host_mib),
    }
}

fn ours(bitply: &Path, fen: &str, depth: u32, has_tables: bool) -> Command {
    let mut command = Command::new(bitply);
    command.args(["perft", &depth.to_string(), "--fen", fen, "--backend", "gpu", "--json"]);
    if !has_tables {
        command.args(["--hash", "0"]);
    }
    command
}

fn bitply_json(output: &str) -> Outcome<Value> {
    let object: Value = serde_json::from_str(output)?;
    match object["error"]["message"].as_str() {
        Some(message) => Err(message.into()),
        None => Ok(object),
    }
}

fn run_bitply(bitply: &Path, fen: &str, depth: u32, has_tables: bool) -> Outcome<Run> {
    let (output, whole, host_mib) = watch(&mut ours(bitply, fen, depth, has_tables))?;
    let object = bitply_json(&output)?;
    let nodes = object["nodes"].as_str().ok_or("bitply gave no count")?.parse()?;
    let counting = object["seconds"].as_f64().ok_or("bitply gave no time")?;
    Ok(Run { nodes, counting, start_up: whole - counting, host_mib })
}

fn run_peer(peer: &Path, fen: &str, depth: u32, has_tables: bool) -> Outcome<Run> {
    let mut command = Command::new(peer);
    command.args([fen, &depth.to_string(), "-htt", PEER_HOST_MIB]);
    if !has_tables {
        command.arg("-nott");
    }
    let (output, whole, host_mib) = watch(&mut command)?;
    // It counts each depth in turn.
    let depths: Vec<_> = output.lines().filter_map(read_peer_line).collect();
    let &(nodes, counting) = depths.get(depth as usize - 1).ok_or("the peer gave no count")?;
    let start_up = whole - depths.iter().map(|&(_, seconds)| seconds).sum::<f64>();
    Ok(Run { nodes, counting, start_up, host_mib })
}

/// The count and the seconds of a line such as `Perft(03): 8902, time: 0.001 seconds`.
fn read_peer_line(line: &str) -> Option<(u128, f64)> {
    let (_, rest) = line.strip_prefix("Perft(")?.split_once("): ")?;
    let (nodes, rest) = rest.split_once(", time: ")?;
    Some((nodes.parse().ok()?, rest.split(' ').next()?.parse().ok()?))
}

/// A process's output, its seconds, and its peak memory in MiB, which only Linux tells.
fn watch(command: &mut Command) -> Outcome<(String, f64, f64)> {
    let started = Instant::now();
    let child = command.stdout(Stdio::piped()).spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let peak_kib = move || -> Option<f64> {
        let status = fs::read_to_string(&status_file).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let watcher = thread::spawn(move || {
        let mut peak = f64::NAN;
        while let Some(kib) = peak_kib() {
            peak = kib / 1024.0;
            thread::sleep(Duration::from_millis(20));
        }
        peak
    });
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let seconds = started.elapsed().as_secs_f64();
    Ok((output, seconds, watcher.join().map_err(|_| "the memory could not be watched")?))
}
