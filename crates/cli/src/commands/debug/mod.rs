mod report;
mod sweep;

use std::{io::Write, time::Duration};

use bitply_core::CastlingNotation;
use bitply_debug::{Query, Settings};
use bitply_perft::MAX_DEPTH;

use crate::{
    engine_args::{self, EngineArgs, describe_perft_command},
    failure::{Failure, Verdict},
    position_args::PositionArgs,
};

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);
const MOST_RANDOM_POSITIONS: i64 = 1_000_000;

const AFTER_HELP: &str = "\
Given no position, it sweeps a built-in set, from the plainest rule to the rarest.

Examples:
  bitply debug --engine ./my-engine
  bitply debug --engine ./my-engine --fen kiwipete --depth 5
  bitply debug --engine ./my-engine --random 1000 --all
  bitply debug --engine \"python3 engine.py\" --option Hash=1
  bitply debug --engine ./console --position-command \"setboard {fen}\"
  bitply debug --engine fairy-stockfish --variant crazyhouse
  bitply debug --script \"./perft --depth {depth} --fen {fen}\"";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("program").required(true))]
pub struct Args {
    /// An engine that counts: UCI, or a console with --position-command
    #[arg(long, value_name = "CMD", group = "program")]
    engine: Option<String>,

    /// A program that is run for each count: CMD with {depth}, {fen} and {moves}, or else CMD DEPTH FEN [MOVES]
    #[arg(long, value_name = "CMD", group = "program")]
    script: Option<String>,

    /// Compare each depth up to this [default: as deep as a slow engine can count in seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Sweep this many random positions that are rich in special moves, in place of the built-in set
    #[arg(long, value_name = "N", conflicts_with_all = ["fen", "moves"], value_parser = clap::value_parser!(u32).range(1..=MOST_RANDOM_POSITIONS))]
    random: Option<u32>,

    /// The seed of the random positions
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    seed: u64,

    /// Go on after the first fault, and report the smallest example of each kind
    #[arg(long)]
    all: bool,

    /// Expect the last ply to count pseudo-legal moves, which may leave the king in check
    #[arg(long)]
    pseudo_legal: bool,

    /// Report progress in plain lines on standard error, for logs
    #[arg(long)]
    progress: bool,

    #[command(flatten)]
    talk: EngineArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, as_json: bool, out: &mut impl Write) -> Result<Verdict, Failure> {
    let given = args.position.is_given().then(|| given_query(&args.position)).transpose()?;
    let command = args.engine.as_ref().or(args.script.as_ref()).map_or("", String::as_str);
    let settings = args.talk.settings(args.position.rules.variant)?;
    let settings = Settings { is_pseudo_legal: args.pseudo_legal, ..settings };
    let mut engine = engine_args::start(command, args.script.is_some(), &settings, USUAL_TIMEOUT)?;
    let outcome = sweep::run(args, given, &mut engine)?;
    if as_json {
        report::write_json(out, &outcome, &engine, args.all)?;
    } else {
        report::write_text(out, &outcome, &engine, args.random.is_some())?;
        if let Some(line) = describe_perft_command(&engine) {
            writeln!(out, "{}{line}", if outcome.findings.is_empty() { "" } else { "\n" })?;
        }
    }
    Ok(if outcome.findings.is_empty() { Verdict::Passed } else { Verdict::CheckFailed })
}

/// The request for `--fen` and `--moves`, with its depth still to be set.
fn given_query(position: &PositionArgs) -> Result<Query, Failure> {
    let (root, moves) = bitply_uci::start_and_moves(&position.line()?);
    let moves = moves.into_iter().map(|mv| {
        // Some engines know castling only as king-takes-rook, so that spelling is passed on.
        let takes_rook = mv.uci(CastlingNotation::KingTakesRook).to_string();
        (
            mv,
            if position.has_move_text(&takes_rook) { takes_rook } else { root.uci(mv).to_string() },
        )
    });
    let moves = moves.collect();
    Ok(Query { moves, ..Query::new(root, 0) })
}
