//! Finding the command that makes an engine count.
//!
//! Each command is tried on the start position at depths 2 and 3. Each try gets a new process, because a
//! command that the engine does not know may crash it, or start a search that never ends.

use std::time::{Duration, Instant};

use bitply_uci::{Failure, Process, Streams};

use super::{
    Divide, EngineError, Query,
    divide::is_complaint,
    flush::Flusher,
    program::{Program, Protocol, USUAL_PERFT_COMMAND},
    uci::{LATE_ANSWER_PATIENCE, UNFLUSHED_SILENCE, Uci},
};

const PERFT: &str = "perft {depth}";
/// For an engine whose `perft` ignores `position`. It is tried only if [`PERFT`] gave a wrong count.
const PERFT_WITH_FEN: &str = "perft {depth} {fen}";
const DIVIDE: &str = "divide {depth}";
const COMMANDS: [&str; 5] =
    [USUAL_PERFT_COMMAND, PERFT, PERFT_WITH_FEN, "perft depth {depth}", DIVIDE];

/// How long a running UCI engine may take over a tiny count.
const UCI_LIMIT: Duration = Duration::from_secs(2);
/// The same for a console. It has no handshake, so this includes its start.
const CONSOLE_LIMIT: Duration = Duration::from_secs(5);
/// The silence that ends an answer which already looks complete.
const LAST_LINE_PATIENCE: Duration = Duration::from_millis(50);

/// A command that counts more than so many times the true nodes is no perft, even one with a bug.
const MOST_EXCESS: u128 = 4;

/// What an engine did after one command.
enum Outcome {
    Counted(Box<Divide>),
    /// The words complete "it ...".
    Failed(String),
}

/// The command whose counts are right at both depths. If none is, the one that comes nearest: the
/// engine may have a bug that shows even in the start position.
pub fn perft_command(program: &Program) -> Result<&'static str, EngineError> {
    let probes = [2, 3].map(|depth| program.probe(depth));
    let truths = probes.each_ref().map(Query::true_nodes);
    let mut near = Vec::new();
    let mut failures = Vec::new();
    let mut has_perft = false;
    for command in COMMANDS {
        if command == PERFT_WITH_FEN && !has_perft {
            continue;
        }
        let typed = |depth| command.replace("{depth}", depth);
        let shallow = match attempt(program, command, &probes[0])? {
            Outcome::Counted(answer) => answer,
            Outcome::Failed(words) => {
                failures.push((typed("2"), words));
                continue;
            }
        };
        has_perft |= command == PERFT;
        if shallow.nodes() > MOST_EXCESS * truths[0] {
            failures.push((
                typed("2"),
                format!("counted {} nodes, not {}", shallow.nodes(), truths[0]),
            ));
            continue;
        }
        // A bug may crash the engine at depth 3.
        let deep = match attempt(program, command, &probes[1])? {
            Outcome::Counted(answer) => Some(answer.nodes()),
            Outcome::Failed(_) => None,
        };
        if let Some(deep) =
            deep.filter(|&deep| deep == shallow.nodes() || deep > MOST_EXCESS * truths[1])
        {
            failures.push((typed("3"), format!("counted {deep} nodes, not {}", truths[1])));
            continue;
        }
        let errors = [
            shallow.nodes().abs_diff(truths[0]),
            deep.map_or(u128::MAX, |deep| deep.abs_diff(truths[1])),
        ];
        if errors == [0, 0] {
            // A count for each move leads to a fault sooner than a total does.
            let has_divide = !shallow.has_moves()
                && command != DIVIDE
                && matches!(attempt(program, DIVIDE, &probes[1])?,
                    Outcome::Counted(list) if list.has_moves() && list.nodes() == truths[1]);
            return Ok(if has_divide { DIVIDE } else { command });
        }
        near.push(((errors, !shallow.has_moves()), command));
    }
    let nearest = near.into_iter().min_by_key(|&(distance, _)| distance);
    nearest.map(|(_, command)| command).ok_or(EngineError::NoPerftCommand(failures))
}

/// Standard error may hold the counts, or a log that hides them. The nearer reading is taken.
fn attempt(program: &Program, command: &str, probe: &Query) -> Result<Outcome, EngineError> {
    let true_nodes = probe.true_nodes();
    let error = |outcome: &Outcome| match outcome {
        Outcome::Counted(answer) => Some(answer.nodes().abs_diff(true_nodes)),
        Outcome::Failed(_) => None,
    };
    let both = attempt_on(program, command, probe, Streams::Both)?;
    let Some(of_both @ 1..) = error(&both) else { return Ok(both) };
    let output = attempt_on(program, command, probe, Streams::Output)?;
    Ok(if error(&output).is_some_and(|own| own < of_both) { output } else { both })
}

fn attempt_on(
    program: &Program,
    command: &str,
    probe: &Query,
    streams: Streams,
) -> Result<Outcome, EngineError> {
    let mut program = program.clone();
    program.perft_command = command.into();
    program.launch.streams = streams;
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
            Err(Failure::Ended(Some(status), _)) if status.success() => break,
            Err(error) => {
                failure = Some(EngineError::from(error));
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
