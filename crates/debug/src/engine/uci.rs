//! Asking a UCI engine for its counts.

use std::time::{Duration, Instant};

use bitply_core::{Position, Ruleset, Variant};

use super::{
    Divide, EngineError, Query, divide::is_complaint, flush::Flusher, process::Process,
    program::Program,
};

/// How long an engine that said `readyok` may still take over a tiny count.
pub const LATE_ANSWER_PATIENCE: Duration = Duration::from_secs(1);
/// After this silence, we suspect that the engine has not flushed its tiny count.
pub const UNFLUSHED_SILENCE: Duration = Duration::from_millis(100);
/// How long an engine may take to start, unless the user set a timeout.
const START_PATIENCE: Duration = Duration::from_secs(10);
/// How long we still wait for `readyok` once a program has complained of both `uci` and `isready`.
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
    /// The rules that the running engine has been told to play.
    ruleset: Ruleset,
    /// The engine's `option` lines, from the name on.
    options: Vec<String>,
    /// At depth 1, and deeper. They differ in an engine that counts the last ply in bulk.
    endings: [Option<Ending>; 2],
    needs_flushing: bool,
}

impl Uci {
    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn offers(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// What follows the name in an option's line, such as `type check default false`.
    fn option(&self, name: &str) -> Option<&str> {
        let mut options = self.options.iter().filter_map(|line| line.split_once(" type "));
        options.find(|(offered, _)| offered.trim().eq_ignore_ascii_case(name)).map(|(_, rest)| rest)
    }

    /// The running engine, set to the rules of `root`, with its output read up to a `readyok`.
    pub fn take_process(
        &mut self,
        program: &Program,
        root: &Position,
    ) -> Result<Process, EngineError> {
        let mut commands = Vec::new();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let mut process = program.start()?;
                self.options = handshake(&mut process, program)?;
                self.ruleset = Ruleset::default();
                commands.extend(user_options(program));
                commands.push(NEW_GAME.into());
                process
            }
        };
        self.check_variant(root.variant())?;
        let changes = rule_changes(self.ruleset, root);
        self.ruleset = root.ruleset();
        if !changes.is_empty() {
            commands.retain(|command| command != NEW_GAME);
            commands.extend(changes.into_iter().chain([NEW_GAME.into()]));
        }
        if !commands.is_empty() {
            settle(&mut process, &commands)?;
        }
        Ok(process)
    }

    /// An engine ignores a variant that it does not know, and would go on with standard chess.
    fn check_variant(&self, variant: Variant) -> Result<(), EngineError> {
        let option = self.option("UCI_Variant");
        let words: Vec<_> = option.unwrap_or_default().split_whitespace().collect();
        if variant == Variant::Chess || words.windows(2).any(|pair| pair == ["var", variant.name()])
        {
            Ok(())
        } else {
            Err(EngineError::LacksVariant(variant, option.is_some()))
        }
    }

    pub fn divide(&mut self, program: &Program, query: &Query) -> Result<Divide, EngineError> {
        let ending = self.endings[usize::from(query.depth > 1)];
        let mut process = self.take_process(program, &query.root)?;
        let mut divide = program.empty_answer(query.depth);
        process.ask(&program.request(query));
        let mut flusher = Flusher::new(if self.needs_flushing {
            Duration::from_millis(1)
        } else {
            Duration::MAX
        });
        if let Some(Ending::Total { may_be_loose }) = ending {
            while !divide.has_total(may_be_loose) {
                let line = flusher.line_within(&mut process, program.timeout)?;
                take_in(&mut divide, &line.ok_or(EngineError::Hung(program.timeout))?)?;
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

const NEW_GAME: &str = "ucinewgame";

/// The commands that a newly started engine gets before it is asked about `root`.
pub fn opening(program: &Program, root: &Position) -> Vec<String> {
    let options = user_options(program).chain(rule_changes(Ruleset::default(), root));
    ["uci".into()].into_iter().chain(options).chain([NEW_GAME.into()]).collect()
}

fn user_options(program: &Program) -> impl Iterator<Item = String> {
    program.settings.options.iter().map(|(name, value)| match value.as_str() {
        // A button takes no value.
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    })
}

/// The commands that change an engine's rules to those of `root`.
fn rule_changes(told: Ruleset, root: &Position) -> Vec<String> {
    let variant = (told.variant() != root.variant())
        .then(|| format!("setoption name UCI_Variant value {}", root.variant()));
    let chess960 = (told.is_chess960() != root.is_chess960())
        .then(|| format!("setoption name UCI_Chess960 value {}", root.is_chess960()));
    variant.into_iter().chain(chess960).collect()
}

/// Sends `uci` and `isready`, and returns the `option` lines that come before `readyok`.
fn handshake(process: &mut Process, program: &Program) -> Result<Vec<String>, EngineError> {
    process.ask(&["uci".into(), "isready".into()]);
    let started = Instant::now();
    let mut limit = program.settings.timeout.unwrap_or(START_PATIENCE);
    let mut options = Vec::new();
    let mut last_line = None;
    let mut complaints = 0;
    let mut speaks_uci = false;
    let failure = loop {
        let line = match process.line_within(limit.saturating_sub(started.elapsed())) {
            Ok(Some(line)) if line == "readyok" => return Ok(options),
            Ok(Some(line)) => line,
            Ok(None) => break EngineError::Hung(limit),
            Err(error) => break error,
        };
        if let Some(option) = line.strip_prefix("option name ") {
            options.push(option.into());
        } else if line == "uciok" {
            // The program does speak UCI, so it may take as long as any answer to get ready.
            limit = program.timeout;
            speaks_uci = true;
        } else if !speaks_uci && is_complaint(&line) {
            complaints += 1;
            if complaints == 2 && program.settings.timeout.is_none() {
                limit = limit.min(started.elapsed() + COMPLAINT_PATIENCE);
            }
        }
        last_line = (!line.is_empty()).then(|| format!("{line:.120}")).or(last_line);
    };
    Err(EngineError::NotUci(Box::new(failure), last_line))
}

/// Sends the commands, and reads up to `readyok`.
fn settle(process: &mut Process, commands: &[String]) -> Result<(), EngineError> {
    process.ask(commands);
    process.tell("isready");
    while process.line()? != "readyok" {}
    Ok(())
}

fn take_in(divide: &mut Divide, line: &str) -> Result<(), EngineError> {
    if line.starts_with("bestmove") {
        return Err(EngineError::unreadable(Some(line)));
    }
    divide.take_in(line);
    Ok(())
}
