//! Asking a UCI engine for its counts.

use std::time::Duration;

use bitply_core::{Position, Variant};

use super::{Divide, Query, Trouble, process::Process, program::Program};

/// How long an engine that said `readyok` may still take over a tiny count.
const FIRST_ANSWER_PATIENCE: Duration = Duration::from_secs(1);

/// What shows that a count is over.
#[derive(Clone, Copy)]
enum Ending {
    Total { may_be_loose: bool },
    Readyok,
}

#[derive(Default)]
pub struct Uci {
    /// There is none after a failure, and the next request starts another.
    process: Option<Process>,
    chess960: bool,
    variant: Variant,
    /// The values of its option `UCI_Variant`.
    variants: Vec<String>,
    /// At depth 1, and deeper. They differ in an engine that counts the last ply in bulk.
    endings: [Option<Ending>; 2],
}

impl Uci {
    pub fn stop(&mut self) {
        self.process = None;
    }

    /// The running engine, with its output read up to a `readyok`.
    fn take_process(&mut self, program: &Program, root: &Position) -> Result<Process, Trouble> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let mut process = program.start()?;
                self.chess960 = false;
                self.variant = Variant::Chess;
                self.variants = settle(&mut process, "uci")?
                    .iter()
                    .flat_map(|line| offered_variants(line))
                    .collect();
                process
            }
        };
        let (variant, chess960) = (root.variant(), root.is_chess960());
        if variant != self.variant {
            // An engine ignores a value that it does not know, and would go on with standard chess.
            if variant != Variant::Chess && !self.variants.iter().any(|name| name == variant.name())
            {
                return Err(Trouble::LacksVariant(variant, !self.variants.is_empty()));
            }
            self.variant = variant;
            settle(&mut process, &variant_command(variant))?;
        }
        if chess960 != self.chess960 {
            self.chess960 = chess960;
            settle(&mut process, &format!("setoption name UCI_Chess960 value {chess960}"))?;
        }
        Ok(process)
    }

    pub fn divide(&mut self, program: &Program, query: &Query) -> Result<Divide, Trouble> {
        let ending = self.endings[usize::from(query.depth > 1)];
        let mut process = self.take_process(program, &query.root)?;
        let mut divide = Divide::new(query.depth);
        process.ask(&program.request(query));
        if let Some(Ending::Total { may_be_loose }) = ending {
            while !divide.has_total(may_be_loose) {
                take_in(&mut divide, &process.line()?)?;
            }
        }
        // Moves may follow the total.
        process.tell("isready");
        loop {
            match process.line()? {
                line if line == "readyok" => break,
                line => take_in(&mut divide, &line)?,
            }
        }
        self.process = Some(process);
        Ok(divide)
    }

    /// Counts the start position, and learns how answers end at this depth and any greater. Some
    /// engines print no total, and those that count on a thread say `readyok` too early.
    pub fn learn(&mut self, program: &Program, depth: u32) -> Result<Divide, Trouble> {
        let query = program.probe(depth);
        let mut process = self.take_process(program, &query.root)?;
        process.ask(&program.request(&query));
        process.tell("isready");
        let mut divide = Divide::new(depth);
        let mut moves_when_ready = None;
        while moves_when_ready.is_none() || !divide.has_total(false) && !divide.ends_with_total() {
            let line = match moves_when_ready {
                None => Some(process.line()?),
                Some(_) => process.line_within(FIRST_ANSWER_PATIENCE)?,
            };
            match line.as_deref() {
                Some("readyok") => moves_when_ready = Some(divide.moves().count()),
                Some(line) => take_in(&mut divide, line)?,
                None => break,
            }
        }
        let ending = if divide.has_total(false) {
            Ending::Total { may_be_loose: false }
        } else if divide.ends_with_total() || !divide.has_moves() && divide.has_total(true) {
            Ending::Total { may_be_loose: true }
        } else if moves_when_ready == Some(divide.moves().count()) {
            Ending::Readyok
        } else {
            let advice = "its counts have no end; print \"Nodes searched: N\" after them";
            return Err(Trouble::Nonsense(advice.into()));
        };
        self.endings[usize::from(depth > 1)..].fill(Some(ending));
        settle(&mut process, "")?;
        self.process = Some(process);
        Ok(divide)
    }
}

pub fn variant_command(variant: Variant) -> String {
    format!("setoption name UCI_Variant value {variant}")
}

/// The names in a line such as `option name UCI_Variant type combo default chess var chess var atomic`.
fn offered_variants(line: &str) -> Vec<String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let names = words.windows(2).filter(|pair| pair[0] == "var" && words.contains(&"UCI_Variant"));
    names.map(|pair| pair[1].into()).collect()
}

/// Sends a command, and reads up to `readyok`. Only the lines that offer an option are kept.
fn settle(process: &mut Process, command: &str) -> Result<Vec<String>, Trouble> {
    process.ask(&command.lines().chain(["isready"]).map(String::from).collect::<Vec<_>>());
    let mut options = Vec::new();
    loop {
        match process.line()? {
            line if line == "readyok" => return Ok(options),
            line if line.starts_with("option ") => options.push(line),
            _ => {}
        }
    }
}

fn take_in(divide: &mut Divide, line: &str) -> Result<(), Trouble> {
    if line.starts_with("bestmove") {
        return Err(Trouble::unreadable(Some(line)));
    }
    divide.take_in(line);
    Ok(())
}
