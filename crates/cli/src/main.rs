//! The `bitply` command: arguments and presentation only.

mod commands;
mod diagram;
mod engine_args;
mod failure;
mod format;
mod input;
mod narration;
mod output;
mod position_args;
mod progress;
mod tuning;

use std::{
    env,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use bitply_protocol::{rpc, uci};
use clap::{CommandFactory, Parser, Subcommand};
use commands::{bench, debug, perft, pgn, pipe, play, show, suite};
use failure::{Failure, Verdict};
use output::Output;

/// Fast, exact chess perft, and a debugger for your own move generator.
#[derive(Parser)]
#[command(name = "bitply", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  bitply perft 8
  bitply perft 4 --fen kiwipete --divide
  bitply suite perft-data/wiki.epd --max-depth 6
  bitply debug --engine ./my-engine

Exit status: 0 success, 1 a check failed, 2 bad input or usage.";

const SERVE_HELP: &str = r#"One message a line. The methods are new, state, move, undo, redo, resign, time_out, agree_draw,
claim_draw, pgn, perft and cancel.

Example:
  echo '{"jsonrpc":"2.0","id":1,"method":"move","params":{"move":"e4"}}' | bitply serve"#;

#[derive(Subcommand)]
enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Check the known counts in suite files
    Suite(suite::Args),
    /// Find the bug in your own move generator
    Debug(debug::Args),
    /// Speak UCI, to stand in for Stockfish in perft tools
    Uci,
    /// Show a position's board, status and legal moves
    Show(show::Args),
    /// Replay the games of PGN files, and report the bad ones
    Pgn(pgn::Args),
    /// Play a game with another person at this terminal
    Play(play::Args),
    /// Referee games for a frontend, as JSON-RPC 2.0 on standard input and output
    #[command(after_help = SERVE_HELP)]
    Serve,
    /// Be the backend of the Magshimim course's GUI
    Pipe(pipe::Args),
    /// Measure this machine on each back end
    Bench(bench::Args),
    /// Print a script that completes bitply's commands and flags in a shell
    #[command(after_help = "Example:\n  source <(bitply completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Mesa's Vulkan layer asks the desktop which card it prefers. With no desktop, as on a server, it
/// prints errors that have nothing to do with us. So the layer is turned off there.
#[allow(unsafe_code)]
fn silence_mesa() {
    if cfg!(target_os = "linux")
        && ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"]
            .iter()
            .all(|name| env::var_os(name).is_none())
    {
        // SAFETY: `main` calls this first, before any other thread exists.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn main() -> ExitCode {
    silence_mesa();
    // perftree runs the name `stockfish`, so a link of that name stands in for it.
    let name = env::args_os().next().unwrap_or_default();
    let stands_in = Path::new(&name).file_stem().is_some_and(|stem| stem == "stockfish");
    // Windows shells leave wildcards such as `*.epd` for the program to expand.
    let cli = match Cli::try_parse_from(wild::args_os()) {
        _ if stands_in => Cli { command: Command::Uci, json: false },
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && env::args_os().any(|arg| arg == "--json") => {
            return Failure::from(error).report(true);
        }
        Err(error) => error.exit(),
    };
    let out = &mut anstream::stdout();
    let outcome = match cli.command {
        Command::Perft(args) => perft::run(&args, cli.json, out),
        Command::Suite(args) => suite::run(&args, cli.json, &mut Output::new(&mut *out)),
        Command::Debug(args) => debug::run(&args, cli.json, &mut Output::new(&mut *out)),
        Command::Uci => Failure::of_conversation(uci::serve(io::stdin().lock(), io::stdout())),
        Command::Serve => Failure::of_conversation(rpc::serve(io::stdin().lock(), io::stdout())),
        Command::Pipe(args) => pipe::run(&args),
        Command::Pgn(args) => pgn::run(&args, cli.json, out),
        Command::Play(args) => play::run(&args, cli.json, out),
        Command::Show(args) => show::run(&args, cli.json, out),
        Command::Completions { shell } => completions(shell, out),
        Command::Bench(args) => bench::run(&args, cli.json, out),
    };
    match outcome.and_then(|verdict| flushed(out, verdict)) {
        Ok(verdict) => verdict.into(),
        Err(failure) => failure.report(cli.json),
    }
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Result<Verdict, Failure> {
    // The generator panics if its output fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bitply", &mut script);
    out.write_all(&script)?;
    Ok(Verdict::Passed)
}

fn flushed(out: &mut impl Write, verdict: Verdict) -> Result<Verdict, Failure> {
    Output::new(out).flush()?;
    Ok(verdict)
}
