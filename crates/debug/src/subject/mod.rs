//! Someone else's move generator, run as a child process.

mod console;
mod divide;
mod process;
mod program;
mod query;
mod trouble;
mod uci;

use std::time::Duration;

use bitply_core::Variant;
use console::Console;
pub use divide::{Divide, MoveLine};
use process::Streams;
use program::{Kind, Program};
pub use program::{Manners, USUAL_PERFT_COMMAND};
pub use query::{Query, sent_fen};
pub use trouble::Trouble;
use uci::Uci;

use crate::Error;

enum Driver {
    Uci(Uci),
    Console(Console),
    Script,
}

pub struct Subject {
    program: Program,
    driver: Driver,
    /// Whether the form of its answers from depth 2 up is known.
    is_learned: bool,
}

impl Subject {
    /// Starts an engine, or prepares a script.
    pub fn new(
        command: &str,
        is_script: bool,
        manners: &Manners,
        usual_timeout: Duration,
    ) -> Result<Subject, Error> {
        let program = Program::new(command, is_script, manners, usual_timeout)
            .map_err(|trouble| Error::new(trouble.code(), format!("{command:?} {trouble}")))?;
        let driver = match program.kind {
            Kind::Uci => Driver::Uci(Uci::default()),
            Kind::Console => Driver::Console(Console::default()),
            Kind::Script => Driver::Script,
        };
        let mut subject = Subject { program, driver, is_learned: false };
        if !is_script {
            subject.is_learned = subject.learn(1)?.has_moves();
        }
        Ok(subject)
    }

    /// After a failure, the next request starts the program again.
    pub fn divide(&mut self, query: &Query) -> Result<Divide, Error> {
        let is_script = self.program.kind == Kind::Script;
        if !self.is_learned && !is_script && query.depth > 1 {
            self.learn(2)?;
            self.is_learned = true;
        }
        let divide = self.ask(query).map_err(|trouble| self.blame(query, trouble))?;
        let lacks_moves = !divide.has_moves() && query.position().legal_move_count() > 0;
        if is_script && lacks_moves && !self.is_learned {
            self.is_learned = true;
            self.learn(2)?;
            return self.divide(query);
        }
        if is_script && lacks_moves && !divide.has_counts() {
            return Err(self.blame(query, Trouble::unreadable(divide.chatter())));
        }
        Ok(divide)
    }

    /// Makes the next request the first of a new process.
    pub fn stop(&mut self) {
        match &mut self.driver {
            Driver::Uci(uci) => uci.stop(),
            Driver::Console(console) => console.stop(),
            Driver::Script => {}
        }
    }

    fn ask(&mut self, query: &Query) -> Result<Divide, Trouble> {
        match &mut self.driver {
            Driver::Uci(uci) => uci.divide(&self.program, query),
            Driver::Console(console) => console.divide(&self.program, query),
            Driver::Script => match self.program.start_script(query)?.read_to_end()? {
                (lines, (Some(status), _)) if status.success() => {
                    let mut divide = Divide::new(query.depth);
                    lines.iter().for_each(|line| divide.take_in(line));
                    Ok(divide)
                }
                (_, (status, complaint)) => Err(Trouble::Ended(status, complaint)),
            },
        }
    }

    /// Learns how the program answers, from a count of the start position.
    fn learn(&mut self, depth: u32) -> Result<Divide, Error> {
        let query = self.program.probe(depth);
        let learned = self.learn_streams(&query).and_then(|divide| {
            if divide.has_counts() {
                Ok(divide)
            } else {
                Err(Trouble::unreadable(divide.chatter()))
            }
        });
        learned.map_err(|trouble| match trouble {
            Trouble::Hung(_) | Trouble::Ended(..) | Trouble::Flooded(_)
                if self.program.kind == Kind::Uci && depth == 1 =>
            {
                let message = format!(
                    "{:?} {trouble}. It was sent uci, isready, and a count of the start position to \
                     depth 1. If it is not UCI, pass --position-command and --perft-command",
                    self.program.command
                );
                Error::new(trouble.code(), message)
            }
            _ => self.blame(&query, trouble),
        })
    }

    /// The standard error is read only if it adds what is lacking, since it often holds a log.
    fn learn_streams(&mut self, query: &Query) -> Result<Divide, Trouble> {
        let usual = self.learn_ending(query)?;
        if usual.has_moves() || self.program.streams == Streams::Both {
            return Ok(usual);
        }
        self.stop();
        self.program.streams = Streams::Both;
        if let Ok(both) = self.learn_ending(query)
            && (!usual.has_counts() || both.has_moves() && both.sum() == usual.nodes())
        {
            return Ok(both);
        }
        self.stop();
        self.program.streams = Streams::Output;
        self.learn_ending(query)
    }

    fn learn_ending(&mut self, query: &Query) -> Result<Divide, Trouble> {
        match &mut self.driver {
            Driver::Uci(uci) => uci.learn(&self.program, query.depth),
            Driver::Console(console) => console.learn(&self.program, query.depth),
            Driver::Script => self.ask(query),
        }
    }

    /// Whether it is given moves to make. A console is given only the position after them.
    pub fn is_sent_moves(&self) -> bool {
        self.program.kind != Kind::Console
    }

    /// A failure that names the request which caused it.
    pub fn blame(&self, query: &Query, trouble: Trouble) -> Error {
        let command = &self.program.command;
        let request = self.request(query).join("; ");
        let message = match trouble {
            Trouble::CannotStart(_) | Trouble::LacksVariant(..) => format!("{command:?} {trouble}"),
            Trouble::Unreadable(_) if self.program.kind != Kind::Script => format!(
                "{command:?} {trouble}. If another command prints them, pass --perft-command. \
                 The request was: {request}"
            ),
            _ => format!("{command:?} {trouble}. The request was: {request}"),
        };
        Error::new(trouble.code(), message)
    }

    /// What to type into the engine, or the script's command line.
    pub fn request(&self, query: &Query) -> Vec<String> {
        let variant = query.root.variant();
        let is_told = self.program.kind == Kind::Uci && variant != Variant::Chess;
        is_told
            .then(|| uci::variant_command(variant))
            .into_iter()
            .chain(self.program.request(query))
            .collect()
    }

    /// The `bitply debug` command that looks into a request.
    pub fn debug_command(&self, query: &Query) -> String {
        self.program.debug_command(query)
    }
}
