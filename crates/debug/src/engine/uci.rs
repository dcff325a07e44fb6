//! Asking a UCI engine for its counts.

use std::time::{Duration, Instant};

use bitply_core::Position;
use bitply_uci::{Failure, Greeting, NEW_GAME, Process, set_option, settle};

use super::{Divide, EngineError, Query, divide::is_complaint, flush::Flusher, program::Program};

/// How long an engine that said `readyok` may still take over a tiny count.
pub const LATE_ANSWER_PATIENCE: Duration = Duration::from_secs(1);
/// After this silence, we suspect that the engine has not flushed its tiny count.
pub const UNFLUSHED_SILENCE: Duration = Duration::from_millis(100);
/// How long an engine may take to start, unless the user set a timeout.
const START_PATIENCE: Duration = Duration::from_secs(10);
/// How long we still wait for `uciok` once a program has complained of both `uci` and `isready`.
const COMPLAINT_PATIENCE: Duration = Duration::from_secs(2);

/// What shows that a count is over.
#[derive(Clone, Copy)]
enum Ending {
    Total { may_be_loose: bool },
    Readyok,
}

#[derive(Default)]
pub struct Uci {
    /// `None` after a failure. The next request then starts the engine again.
    process: Option<Process>,
    /// As the engine starts, and with the rules that the running one has been told to play.
    pub greeting: Greeting,
    told: Greeting,
    /// At depth 1, and deeper. They differ in an engine that counts the last ply in bulk.
    endings: [Option<Ending>; 2],
    needs_flushing: bool,
}

impl Uci {
    pub fn stop(&mut self) {
        self.process = None;
    }

    /// The running engine, set to the rules of `root`, with its output read up to a `readyok`.
    pub fn take_process(
        &mut self,
        program: &Program,
        root: &Position,
    ) -> Result<Process, EngineError> {
        let (mut process, is_new) = match self.process.take() {
            Some(process) => (process, false),
            None => {
                let mut process = program.start()?;
                self.greeting = greet(&mut process, program)?;
                self.told = self.greeting.clone();
                (process, true)
            }
        };
        let changes = self.told.change_rules(root.ruleset()).map_err(EngineError::LacksVariant)?;
        let commands = if is_new { self.first_commands(program, changes) } else { changes };
        if !commands.is_empty() {
            settle(&mut process, &commands)?;
        }
        Ok(process)
    }

    /// An option is sent even if the engine does not list it.
    fn first_commands(&self, program: &Program, rule_changes: Vec<String>) -> Vec<String> {
        let set = |(name, value)| {
            self.greeting.set(name, value).unwrap_or_else(|_| set_option(name, value))
        };
        let new_game = rule_changes.is_empty().then(|| NEW_GAME.into());
        program.options().map(set).chain(rule_changes).chain(new_game).collect()
    }

    /// The commands that a newly started engine gets before it is asked about `root`.
    pub fn opening(&self, program: &Program, root: &Position) -> Vec<String> {
        let changes = self.greeting.clone().change_rules(root.ruleset()).unwrap_or_default();
        [vec!["uci".into()], self.first_commands(program, changes)].concat()
    }

    pub fn divide(&mut self, program: &Program, query: &Query) -> Result<Divide, EngineError> {
        let ending = self.endings[usize::from(query.depth > 1)];
        let mut process = self.take_process(program, &query.root)?;
        let mut divide = program.empty_answer(query.depth);
        process.ask(&program.request(query));
        let mut flusher = Flusher::new(if self.needs_flushing {
            Duration::from_millis(1)
        } else {
            UNFLUSHED_SILENCE
        });
        if let Some(Ending::Total { may_be_loose }) = ending {
            while !divide.has_total(may_be_loose) {
                let line = flusher.line_within(&mut process, program.launch.timeout)?;
                take_in(&mut divide, &line.ok_or(Failure::Hung(program.launch.timeout))?)?;
            }
        }
        // Moves may follow the total.
        flusher.send_isready(&process);
        loop {
            match process.line()? {
                line if line == "readyok" => break,
                line => take_in(&mut divide, &line)?,
            }
        }
        self.process = Some(process);
        Ok(divide)
    }

    /// Counts the start position, and learns how an answer ends. Some engines print no total.
    /// Others count on a second thread, and say `readyok` before they have finished.
    pub fn learn(&mut self, program: &Program, probe: &Query) -> Result<Divide, EngineError> {
        let true_nodes = probe.true_nodes();
        let mut process = self.take_process(program, &probe.root)?;
        process.ask(&program.request(probe));
        process.tell("isready");
        let mut divide = Divide::new(probe.depth);
        let mut moves_when_ready = None;
        let mut has_shown_total = false;
        let mut flusher = Flusher::new(UNFLUSHED_SILENCE);
        while moves_when_ready.is_none() || !has_shown_total {
            let line = match moves_when_ready {
                None => Some(process.line()?),
                Some(_) => flusher.line_within(&mut process, LATE_ANSWER_PATIENCE)?,
            };
            match line.as_deref() {
                Some("readyok") => moves_when_ready = Some(divide.moves().count()),
                Some(line) => take_in(&mut divide, line)?,
                None => break,
            }
            has_shown_total |= divide.last_line_has_total(true_nodes);
        }
        let divide = divide.with_learned_layout(true_nodes);
        let ending = if divide.has_total(false) {
            Ending::Total { may_be_loose: false }
        } else if divide.ends_with_total() || !divide.has_moves() && divide.has_total(true) {
            Ending::Total { may_be_loose: true }
        } else if moves_when_ready >= Some(divide.moves().count()) {
            Ending::Readyok
        } else {
            let advice = "its counts have no end; print \"Nodes searched: N\" after them";
            return Err(EngineError::Nonsense(advice.into()));
        };
        self.endings[usize::from(probe.depth > 1)] = Some(ending);
        self.needs_flushing |= flusher.has_sent_isready && has_shown_total;
        flusher.send_isready(&process);
        while process.line()? != "readyok" {}
        self.process = Some(process);
        Ok(divide)
    }
}

/// The handshake, which gives up early on a program that complains of it.
fn greet(process: &mut Process, program: &Program) -> Result<Greeting, EngineError> {
    let started = Instant::now();
    let given = program.settings.timeout;
    let mut limit = given.unwrap_or(START_PATIENCE);
    let mut last_line = None;
    let mut complaints = 0;
    let greeting = Greeting::exchange(process, limit, |line| {
        complaints += u32::from(!line.starts_with("option ") && is_complaint(line));
        if complaints == 2 && given.is_none() {
            limit = limit.min(started.elapsed() + COMPLAINT_PATIENCE);
        }
        last_line = (!line.is_empty()).then(|| format!("{line:.120}")).or(last_line.take());
        limit
    });
    greeting.map_err(|failure| EngineError::NotUci(failure, last_line))
}

fn take_in(divide: &mut Divide, line: &str) -> Result<(), EngineError> {
    if line.starts_with("bestmove") {
        return Err(EngineError::unreadable(Some(line)));
    }
    divide.take_in(line);
    Ok(())
}
