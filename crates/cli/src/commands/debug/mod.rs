mod report;

use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

use bitply_debug::{Hunter, Query, Subject, tricky_positions};
use bitply_perft::{Counter, MAX_DEPTH, Options, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde::Serialize;

use crate::{
    engine_args::EngineArgs,
    failure::{Failure, Verdict},
    format::{GOOD, counted, json_line},
    position_args::PositionArgs,
};

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);
/// Without `--depth`, the most nodes that are asked for at once: in a sweep, and in one position.
const MOST_NODES: [u128; 2] = [200_000, 5_000_000];
const USUAL_DEPTH: u32 = 6;

const AFTER_HELP: &str = "\
Given no position, it sweeps a built-in set of tricky ones, shallowest first.

Examples:
  bitply debug --engine ./my-engine
  bitply debug --engine ./my-engine --fen kiwipete --depth 5
  bitply debug --engine \"python3 engine.py\" --perft-command \"divide {depth}\"
  bitply debug --engine ./console --position-command \"setboard {fen}\" --perft-command \"perft {depth}\"
  bitply debug --engine fairy-stockfish --variant crazyhouse
  bitply debug --script ./perft.sh";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("program").required(true))]
pub struct Args {
    /// An engine that counts: UCI, or a console with --position-command
    #[arg(long, value_name = "CMD", group = "program")]
    engine: Option<String>,

    /// A perftree script, called as CMD DEPTH FEN [MOVES]
    #[arg(long, value_name = "CMD", group = "program")]
    script: Option<String>,

    /// Compare each depth up to this [default: as deep as a slow engine can count in seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    #[command(flatten)]
    talk: EngineArgs,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Agreement {
    agree: bool,
    positions: usize,
    checked: u64,
    depth: u32,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let starts = starts(args)?;
    let counter = Counter::new(Options::suited_to(&starts[0].position(), args.depth.unwrap_or(0)))?;
    let command = args.engine.as_ref().or(args.script.as_ref()).map_or("", String::as_str);
    let mut subject = Subject::new(
        command,
        args.script.is_some(),
        &args.talk.manners(args.position.rules.variant),
        USUAL_TIMEOUT,
    )?;
    let mut hunter = Hunter::new(&mut subject, &counter);
    let shows_progress = io::stderr().is_terminal();
    let target =
        if shows_progress { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    let spinner = ProgressBar::with_draw_target(None, target)
        .with_style(indicatif::ProgressStyle::default_spinner());
    let spinner = spinner.with_finish(indicatif::ProgressFinish::AndClear);
    if shows_progress {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }

    let most_nodes = MOST_NODES[usize::from(args.position.is_given())];
    let mut checked = 0;
    let mut deepest = 0;
    for depth in 1..=args.depth.unwrap_or(USUAL_DEPTH) {
        for (number, start) in (1..).zip(&starts) {
            if args.depth.is_none()
                && counter.count(&start.position(), depth, &Progress::new())? > most_nodes
            {
                continue;
            }
            spinner.set_message(format!("depth {depth}, position {number} of {}", starts.len()));
            if let Some(finding) = hunter.hunt(&start.at_depth(depth))? {
                spinner.finish_and_clear();
                if as_json {
                    report::write_json(out, &finding, &subject)
                } else {
                    report::write_text(out, &finding, &subject)
                }?;
                return Ok(Verdict::CheckFailed);
            }
            checked += 1;
            deepest = depth;
        }
    }
    spinner.finish_and_clear();

    if as_json {
        json_line(
            out,
            &Agreement { agree: true, positions: starts.len(), checked, depth: deepest },
        )?;
    } else {
        let counts = counted(checked, "count");
        let positions = counted(starts.len() as u64, "position");
        writeln!(
            out,
            "{GOOD}No difference{GOOD:#} in {counts} of {positions}, up to depth {deepest}. --depth looks deeper."
        )?;
    }
    Ok(Verdict::Passed)
}

fn starts(args: &Args) -> Result<Vec<Query>, Failure> {
    if !args.position.is_given() {
        let positions = tricky_positions(args.position.rules.variant, args.position.is_chess960())?;
        return Ok(positions.into_iter().map(|root| Query::new(root, 0)).collect());
    }
    let (root, moves) = args.position.line()?;
    // Few engines can be told to pass, so everything up to the last pass goes into the FEN.
    let skipped = moves.iter().rposition(|mv| mv.is_null()).map_or(0, |index| index + 1);
    let moves = moves.into_iter().map(|mv| (mv, root.uci(mv).to_string())).collect();
    Ok(vec![Query { root, moves, depth: 0 }.rerooted(skipped)])
}
