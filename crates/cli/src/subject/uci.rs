//! Asking a UCI engine for its counts.

use std::time::Duration;

use bitply_core::Position;

use super::{Divide, Query, Trouble, process::Process};

/// How long an engine that said `readyok` may still take over its first, tiny count.
const FIRST_ANSWER_PATIENCE: Duration = Duration::from_secs(1);

pub struct Engine {
    process: Process,
    perft_command: String,
    /// If not, the `readyok` after a count ends it.
    prints_total: bool,
    chess960: bool,
}

impl Engine {
    pub fn start(
        words: &[String],
        perft_command: &str,
        timeout: Duration,
    ) -> Result<Engine, Trouble> {
        let process = Process::start(words, timeout)?;
        let mut engine = Engine {
            process,
            perft_command: perft_command.into(),
            prints_total: true,
            chess960: false,
        };
        engine.settle("uci\n")?;
        engine.learn_how_answers_end()?;
        Ok(engine)
    }

    pub fn divide(&mut self, query: &Query) -> Result<Divide, Trouble> {
        let chess960 = query.root.is_chess960();
        let option = format!("setoption name UCI_Chess960 value {chess960}\n");
        self.settle(if chess960 == self.chess960 { "" } else { &option })?;
        self.chess960 = chess960;

        let request = query.uci_lines(&self.perft_command).join("\n");
        self.process.ask(request + if self.prints_total { "\n" } else { "\nisready\n" });
        let mut divide = Divide::default();
        while divide.total.is_none() {
            match self.process.line()? {
                line if line == "readyok" && !self.prints_total => break,
                line => self.take_in(&mut divide, &line)?,
            }
        }
        Ok(divide)
    }

    /// Sends commands, and drops all output up to `readyok`, such as the rest of an earlier answer.
    fn settle(&mut self, commands: &str) -> Result<(), Trouble> {
        self.process.ask(format!("{commands}isready\n"));
        while self.process.line()? != "readyok" {}
        Ok(())
    }

    /// Some engines print no total, and those that count on a thread say `readyok` too early.
    fn learn_how_answers_end(&mut self) -> Result<(), Trouble> {
        let query = Query { root: Position::startpos(), moves: Vec::new(), depth: 1 };
        self.process.ask(query.uci_lines(&self.perft_command).join("\n") + "\nisready\n");
        let (mut divide, mut moves_when_ready) = (Divide::default(), None);
        while moves_when_ready.is_none() || divide.total.is_none() {
            let line = match moves_when_ready {
                None => Some(self.process.line()?),
                Some(_) => self.process.line_within(FIRST_ANSWER_PATIENCE)?,
            };
            match line.as_deref() {
                Some("readyok") => moves_when_ready = Some(divide.moves.len()),
                Some(line) => self.take_in(&mut divide, line)?,
                None => break,
            }
        }
        self.prints_total = divide.total.is_some();
        match divide.moves.len() {
            _ if self.prints_total => Ok(()),
            0 => Err(self
                .not_perft(&divide.chatter.map_or("no counts".into(), |line| format!("{line:?}")))),
            all if moves_when_ready == Some(all) => Ok(()),
            _ => Err(Trouble::Nonsense(
                "its counts have no end; print \"Nodes searched: N\" after them".into(),
            )),
        }
    }

    fn take_in(&self, divide: &mut Divide, line: &str) -> Result<(), Trouble> {
        divide.take_in(line);
        if line.starts_with("bestmove") { Err(self.not_perft("a search")) } else { Ok(()) }
    }

    fn not_perft(&self, answer: &str) -> Trouble {
        let command = &self.perft_command;
        Trouble::Nonsense(format!(
            "it answered {command:?} with {answer}; if it spells perft otherwise, pass --perft-command"
        ))
    }
}
