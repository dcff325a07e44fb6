use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

use bitply_core::Color;
use bitply_perft::{Counter, MAX_DEPTH, Options, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde_json::json;

use crate::{
    diagram,
    failure::{Failure, Verdict},
    format::{BAD, GOOD, STRONG, counted, field, printable, wrapped_field},
    hunt::{self, Finding, Hunter},
    position_args::PositionArgs,
    subject::{Manners, Query, Subject, sent_fen},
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
  bitply debug --script ./perft.sh";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("program").required(true))]
pub struct Args {
    /// A UCI engine that knows `go perft`
    #[arg(long, value_name = "CMD", group = "program")]
    engine: Option<String>,

    /// A perftree script, called as CMD DEPTH FEN [MOVES]
    #[arg(long, value_name = "CMD", group = "program")]
    script: Option<String>,

    /// Compare each depth up to this [default: as deep as a slow engine can count in seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    #[command(flatten)]
    manners: Manners,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let starts = starts(args)?;
    let counter = Counter::new(Options::suited_to(&starts[0].position(), args.depth.unwrap_or(0)))?;
    let mut subject = match (&args.engine, &args.script) {
        (Some(command), _) => Subject::engine(command, &args.manners, USUAL_TIMEOUT)?,
        (None, script) => {
            Subject::script(script.as_deref().unwrap_or(""), &args.manners, USUAL_TIMEOUT)?
        }
    };
    let shows_progress = io::stderr().is_terminal();
    let target =
        if shows_progress { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    let spinner = ProgressBar::with_draw_target(None, target)
        .with_style(indicatif::ProgressStyle::default_spinner());
    let spinner = spinner.with_finish(indicatif::ProgressFinish::AndClear);
    if shows_progress {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }

    let (most_nodes, mut checked, mut deepest) =
        (MOST_NODES[usize::from(args.position.is_given())], 0, 0);
    for depth in 1..=args.depth.unwrap_or(USUAL_DEPTH) {
        for (number, start) in (1..).zip(&starts) {
            if args.depth.is_none()
                && counter.count(&start.position(), depth, &Progress::new())? > most_nodes
            {
                continue;
            }
            spinner.set_message(format!("depth {depth}, position {number} of {}", starts.len()));
            let mut hunter = Hunter { subject: &mut subject, counter: &counter };
            if let Some(finding) = hunter.hunt(&Query { depth, ..start.clone() })? {
                spinner.finish_and_clear();
                if as_json {
                    write_json(out, &finding, &subject)
                } else {
                    write_text(out, &finding, &subject)
                }?;
                return Ok(Verdict::CheckFailed);
            }
            (checked, deepest) = (checked + 1, depth);
        }
    }
    spinner.finish_and_clear();

    if as_json {
        writeln!(
            out,
            "{}",
            json!({ "agree": true, "positions": starts.len(), "checked": checked, "depth": deepest })
        )?;
    } else {
        let (counts, positions) =
            (counted(checked, "count"), counted(starts.len() as u64, "position"));
        writeln!(
            out,
            "{GOOD}No difference{GOOD:#} in {counts} of {positions}, up to depth {deepest}. --depth looks deeper."
        )?;
    }
    Ok(Verdict::Passed)
}

fn starts(args: &Args) -> Result<Vec<Query>, Failure> {
    if !args.position.is_given() {
        let positions = hunt::tricky_positions(args.position.is_chess960())?;
        return Ok(positions
            .into_iter()
            .map(|root| Query { root, moves: Vec::new(), depth: 0 })
            .collect());
    }
    let (root, moves) = args.position.line()?;
    // Few engines can be told to pass, so everything up to the last pass goes into the FEN.
    let skipped = moves.iter().rposition(|mv| mv.is_null()).map_or(0, |index| index + 1);
    let moves = moves.into_iter().map(|mv| (mv, root.uci(mv).to_string())).collect();
    Ok(vec![Query { root, moves, depth: 0 }.rerooted(skipped)])
}

fn write_json(out: &mut impl Write, finding: &Finding, subject: &Subject) -> io::Result<()> {
    let Finding { kind, path, repro, text, reason } = finding;
    let object = json!({
        "agree": false,
        "kind": kind,
        "root": sent_fen(&path.root),
        "moves": path.moves.iter().map(|&(mv, _)| path.root.uci(mv).to_string()).collect::<Vec<_>>(),
        "fen": sent_fen(&path.position()),
        "chess960": path.root.is_chess960(),
        "move": text,
        "reason": reason,
        "depth": path.depth,
        "reproduce": subject.debug_command(repro),
    });
    writeln!(out, "{object}")
}

fn write_text(out: &mut impl Write, finding: &Finding, subject: &Subject) -> io::Result<()> {
    let Finding { kind, path, repro, text, reason } = finding;
    let (part, symptom) = match *kind {
        "missing_move" => ("Generator", "is missing"),
        "illegal_move" => ("Generator", "is generated"),
        "duplicate_move" => ("Generator", "is generated twice"),
        "state" => ("Make", "goes wrong after earlier moves"),
        _ => ("Unmake", "goes wrong within a count"),
    };
    writeln!(out, "{BAD}{part} fault:{BAD:#} {STRONG}{}{STRONG:#} {symptom}\n", printable(text))?;
    diagram::draw(out, &path.position(), path.moves.last().map(|&(mv, _)| mv), Color::White)?;
    writeln!(out)?;
    field(out, "Position", sent_fen(&path.position()))?;
    if !path.moves.is_empty() {
        field(
            out,
            "Reached",
            format_args!("by {} from {}", path.move_texts(), sent_fen(&path.root)),
        )?;
    }
    wrapped_field(out, "Why", reason.split(' ').map(String::from))?;
    for (label, line) in ["Ask it", ""].into_iter().zip(subject.request(repro)) {
        field(out, label, printable(&line))?;
    }
    field(out, "Reproduce", printable(&subject.debug_command(repro)))
}
