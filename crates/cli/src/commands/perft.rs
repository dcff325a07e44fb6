use std::{io::Write, time::Instant};

use bitply_core::{MoveText, Position};
use bitply_perft::{Counter, PerftError, Progress};
use serde_json::{Map, Value, json};

use crate::{
    failure::{Failure, Verdict},
    format::{STRONG, duration, fen_with_variant, field, grouped, rate},
    position_args::PositionArgs,
    progress,
    tuning::{Tuning, describe},
};

const EXAMPLES: &str = "\
Examples:
  bitply perft 8
  bitply perft 5 --fen kiwipete --divide
  bitply perft 4 --fen \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\" --moves \"e2e4\" --json
  bitply perft 7 --threads 1 --hash 0 --backend avx2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The length of the sequences, in half-moves, from 0 to 64
    #[arg(default_value_t = 6, allow_negative_numbers = true)]
    depth: u32,

    /// Give a count for each first move
    #[arg(long)]
    divide: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    tuning: Tuning,
}

struct Tally {
    nodes: u128,
    by_move: Vec<(MoveText, u128)>,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let position = args.position.position()?;
    let counter = args.tuning.counter(&position, args.depth)?;
    let started = Instant::now();
    let Tally { nodes, by_move } =
        progress::watch(&format!("depth {}", args.depth), args.tuning.progress, |progress| {
            count(args, &counter, &position, progress)
        })?;
    let seconds = started.elapsed().as_secs_f64();

    if as_json {
        let mut object = json!({
            "fen": position.fen().to_string(),
            "chess960": position.is_chess960(),
            "depth": args.depth,
            "nodes": nodes.to_string(),
            "seconds": seconds,
            "backend": counter.backend().name(),
            "method": counter.method().name(),
            "threads": counter.threads(),
            "hash_mib": counter.hash_mib(),
        });
        if args.divide {
            let counts =
                by_move.iter().map(|(mv, nodes)| (mv.to_string(), nodes.to_string().into()));
            object["divide"] = Value::Object(counts.collect::<Map<_, _>>());
        }
        writeln!(out, "{object}")?;
        return Ok(Verdict::Passed);
    }

    // Without digit grouping, so that these lines can be compared with an engine's.
    for (mv, nodes) in &by_move {
        writeln!(out, "{mv}: {nodes}")?;
    }
    if !by_move.is_empty() {
        writeln!(out)?;
    }
    field(out, "Position", fen_with_variant(&position))?;
    field(out, "Depth", args.depth)?;
    field(out, "Nodes", format_args!("{STRONG}{}{STRONG:#}", grouped(nodes)))?;
    field(out, "Time", format_args!("{}, {}", duration(seconds), rate(nodes, seconds)))?;
    field(out, "Method", describe(&counter))?;
    Ok(Verdict::Passed)
}

fn count(
    args: &Args,
    counter: &Counter,
    position: &Position,
    progress: &Progress,
) -> Result<Tally, PerftError> {
    if !args.divide || args.depth == 0 {
        return Ok(Tally {
            nodes: counter.count(position, args.depth, progress)?,
            by_move: Vec::new(),
        });
    }
    let counts = counter.divide(position, args.depth, progress)?;
    Ok(Tally {
        nodes: counts.iter().map(|(_, nodes)| nodes).sum(),
        by_move: counts.into_iter().map(|(mv, nodes)| (position.uci(mv), nodes)).collect(),
    })
}
