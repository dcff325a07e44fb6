//! Finding the command that makes an engine count.
//!
//! Each command is tried on the start position at depth 2. Each gets a new process, because a
//! command that the engine does not know may crash it, or start a search that never ends.

use std::time::{Duration, Instant};

use super::{
    Divide, EngineError, Query,
    divide::is_complaint,
    flush::Flusher,
    process::{Process, Streams},
    program::{Program, Protocol, USUAL_PERFT_COMMAND},
    uci::{LATE_ANSWER_PATIENCE, UNFLUSHED_SILENCE, Uci},
};

const PERFT: &str = "perft {depth}";
/// For an engine whose `perft` ignores `position`. It is tried only if [`PERFT`] gave a wrong count.
const PERFT_WITH_FEN: &str = "perft {depth} {fen}";
const DIVIDE: &str = "divide {depth}";
const COMMANDS: [&str; 5] =
    [USUAL_PERFT_COMMAND, PERFT, PERFT_WITH_FEN, "perft depth {depth}", DIVIDE];

/// How long a running UCI engine may take over the 400 nodes.
const UCI_LIMIT: Duration = Duration::from_secs(2);
/// The same for a console. It has no handshake, so this includes its start.
const CONSOLE_LIMIT: Duration = Duration::from_secs(5);
/// The silence that ends an answer which already looks complete.
const LAST_LINE_PATIENCE: Duration = Duration::from_millis(50);

/// What an engine did after one command.
enum Outcome {
    Counted(Box<Divide>),
    /// The words complete "it ...".
    Failed(String),
}

/// The command whose count is right. If none is right, the one that comes nearest: the engine may
/// have a bug that shows even in the start position.
pub fn perft_command(program: &Program) -> Result<&'static str, EngineError> {
    let probe = program.probe(2);
    let true_nodes = probe.true_nodes();
    let mut wrong_totals: Vec<(&str, u128)> = Vec::new();
    let mut failures = Vec::new();
    for command in COMMANDS {
        if command == PERFT_WITH_FEN && wrong_totals.iter().all(|&(tried, _)| tried != PERFT) {
            continue;
        }
        match attempt(program, command, &probe)? {
            Outcome::Counted(answer) if lists_start_moves(&answer, &probe) => return Ok(command),
            Outcome::Counted(answer) if answer.nodes() == true_nodes => {
                // A count for each move leads to a fault sooner than a total does.
                let has_divide = command != DIVIDE
                    && matches!(attempt(program, DIVIDE, &probe)?,
                        Outcome::Counted(list) if list.has_moves() && list.nodes() == true_nodes);
                return Ok(if has_divide { DIVIDE } else { command });
            }
            Outcome::Counted(answer) => wrong_totals.push((command, answer.nodes())),
            Outcome::Failed(words) => failures.push((command.replace("{depth}", "2"), words)),
        }
    }
    let nearest = wrong_totals.into_iter().min_by_key(|&(_, nodes)| nodes.abs_diff(true_nodes));
    nearest.map(|(command, _)| command).ok_or(EngineError::NoPerftCommand(failures))
}

/// Whether the answer is a list of which most moves are legal in the start position.
fn lists_start_moves(answer: &Divide, probe: &Query) -> bool {
    let legal = answer.moves().filter(|(line, _)| probe.root.parse_move(&line.text).is_ok());
    2 * legal.count() > answer.moves().count()
}

fn attempt(program: &Program, command: &str, probe: &Query) -> Result<Outcome, EngineError> {
    let mut program = program.clone();
    program.perft_command = command.into();
    program.streams = Streams::Both;
    let is_uci = program.protocol == Protocol::Uci;
    let mut process = if is_uci {
        Uci::default().take_process(&program, &probe.root)?
    } else {
        program.start()?
    };
    process.ask(&program.request(probe));
    if is_uci {
        process.tell("isready");
    } else {
        // A console that never flushes its output does so when it ends.
        process.tell("quit");
        process.close_input();
    }
    Ok(listen(&mut process, probe, if is_uci { UCI_LIMIT } else { CONSOLE_LIMIT }))
}

/// Reads an answer until it is clear what the engine made of the command.
fn listen(process: &mut Process, probe: &Query, limit: Duration) -> Outcome {
    let started = Instant::now();
    let true_nodes = probe.true_nodes();
    let mut answer = Divide::new(probe.depth);
    let mut complaint = None;
    let mut has_total = false;
    let mut is_ready = false;
    let mut failure = None;
    let mut flusher = Flusher::new(UNFLUSHED_SILENCE);
    while let Some(left) = limit.checked_sub(started.elapsed()) {
        let patience = match is_ready {
            true if has_total || complaint.is_some() => LAST_LINE_PATIENCE,
            true => LATE_ANSWER_PATIENCE,
            false if has_total => LATE_ANSWER_PATIENCE,
            false => left,
        };
        let line = match is_ready {
            true => flusher.line_within(process, patience.min(left)),
            false => process.line_within(patience.min(left)),
        };
        match line {
            Ok(Some(line)) if line == "readyok" => is_ready = true,
            Ok(Some(line)) if is_search_output(&line) => {
                return Outcome::Failed(format!(
                    "began a search, saying {:?}",
                    format!("{line:.60}")
                ));
            }
            Ok(Some(line)) => {
                answer.take_in_after_prompt(&line);
                has_total |= answer.last_line_has_total(true_nodes);
                complaint = complaint.or(is_complaint(&line).then(|| format!("{line:.120}")));
            }
            Ok(None) => break,
            // A console was told to quit.
            Err(EngineError::Ended(Some(status), _)) if status.success() => break,
            Err(error) => {
                failure = Some(error);
                break;
            }
        }
    }
    let answer = answer.with_learned_layout(true_nodes);
    match (failure, complaint.as_deref().or(answer.last_line())) {
        _ if answer.has_counts() => Outcome::Counted(Box::new(answer)),
        (Some(error), _) => Outcome::Failed(error.to_string()),
        (None, Some(line)) => Outcome::Failed(format!("said {line:?}")),
        (None, None) => Outcome::Failed("said nothing".into()),
    }
}

fn is_search_output(line: &str) -> bool {
    line.starts_with("bestmove")
        || line.starts_with("info ") && [" pv ", " score "].iter().any(|word| line.contains(word))
}
