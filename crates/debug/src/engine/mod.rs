//! Someone else's move generator, run as a child process.

mod console;
mod detect;
mod divide;
mod error;
mod flush;
mod program;
mod query;
mod shell;
mod uci;

use std::time::{Duration, Instant};

use bitply_uci::{Failure, Streams};
use console::Console;
pub use divide::{Divide, MoveLine};
pub use error::EngineError;
pub use program::Settings;
use program::{Program, Protocol};
pub use query::{Query, plain_count, sent_fen};
use uci::Uci;

use crate::Error;

enum Driver {
    Uci(Uci),
    Console(Console),
    Script,
}

pub struct Engine {
    program: Program,
    driver: Driver,
    /// The nodes of the largest count so far, and the time that it took.
    largest_count: (u128, Duration),
    slowest_answer: Duration,
}

impl Engine {
    /// Starts an engine and finds its perft command, or prepares a script.
    pub fn new(
        command: &str,
        is_script: bool,
        settings: &Settings,
        usual_timeout: Duration,
    ) -> Result<Engine, Error> {
        let named = |error: EngineError| Error::new(error.code(), format!("{command:?} {error}"));
        let mut program =
            Program::new(command, is_script, settings, usual_timeout).map_err(named)?;
        if !is_script && settings.perft_command.is_none() {
            program.perft_command = detect::perft_command(&program).map_err(named)?.into();
        }
        let driver = match program.protocol {
            Protocol::Uci => Driver::Uci(Uci::default()),
            Protocol::Console => Driver::Console(Console::default()),
            Protocol::Script => Driver::Script,
        };
        let mut engine = Engine {
            program,
            driver,
            largest_count: (0, Duration::ZERO),
            slowest_answer: Duration::ZERO,
        };
        engine.learn(1)?;
        Ok(engine)
    }

    /// Asks for a count. After a failure, the next request starts the program again.
    pub fn divide(&mut self, query: &Query) -> Result<Divide, Error> {
        if !self.program.knows_layout(query.depth) {
            self.learn(query.depth.min(2))?;
        }
        let asked_at = Instant::now();
        let divide = self.ask(query).map_err(|error| self.blame(query, error))?;
        let time = asked_at.elapsed();
        self.slowest_answer = self.slowest_answer.max(time);
        if divide.nodes() > self.largest_count.0 {
            self.largest_count = (divide.nodes(), time);
        }
        let has_moves_to_count = query.position().legal_move_count() > 0;
        if self.program.protocol == Protocol::Script && has_moves_to_count && !divide.has_counts() {
            return Err(self.blame(query, EngineError::unreadable(divide.chatter())));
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

    fn ask(&mut self, query: &Query) -> Result<Divide, EngineError> {
        match &mut self.driver {
            Driver::Uci(uci) => uci.divide(&self.program, query),
            Driver::Console(console) => console.divide(&self.program, query),
            Driver::Script => match self.program.start_script(query)?.read_to_end()? {
                (lines, (Some(status), _)) if status.success() => {
                    let mut divide = self.program.empty_answer(query.depth);
                    lines.iter().for_each(|line| divide.take_in(line));
                    Ok(divide)
                }
                (_, (status, complaint)) => Err(Failure::Ended(status, complaint).into()),
            },
        }
    }

    /// Learns how the program lays out its answers, from a count of the start position.
    fn learn(&mut self, depth: u32) -> Result<(), Error> {
        let query = self.program.probe(depth);
        let divide = self.learn_streams(&query).map_err(|error| self.blame(&query, error))?;
        if !divide.has_counts() {
            return Err(self.blame(&query, EngineError::unreadable(divide.last_line())));
        }
        self.program.set_layout(depth, divide.into_layout());
        Ok(())
    }

    /// Standard error often holds a log. We read it only if it has counts that standard output lacks.
    fn learn_streams(&mut self, query: &Query) -> Result<Divide, EngineError> {
        let usual = self.learn_ending(query)?;
        if usual.has_moves() || self.program.launch.streams == Streams::Both {
            return Ok(usual);
        }
        self.stop();
        self.program.launch.streams = Streams::Both;
        if let Ok(both) = self.learn_ending(query)
            && (!usual.has_counts() || both.has_moves() && both.sum() == usual.nodes())
        {
            return Ok(both);
        }
        self.stop();
        self.program.launch.streams = Streams::Output;
        self.learn_ending(query)
    }

    fn learn_ending(&mut self, query: &Query) -> Result<Divide, EngineError> {
        match &mut self.driver {
            Driver::Uci(uci) => uci.learn(&self.program, query),
            Driver::Console(console) => console.learn(&self.program, query),
            Driver::Script => Ok(self.ask(query)?.with_learned_layout(query.true_nodes())),
        }
    }

    /// The command that asks for a count, such as `perft {depth}`. A script has none.
    pub fn perft_command(&self) -> Option<&str> {
        (self.program.protocol != Protocol::Script).then_some(&self.program.perft_command)
    }

    /// Whether the engine listed a UCI option of this name.
    pub fn offers(&self, option: &str) -> bool {
        matches!(&self.driver, Driver::Uci(uci) if uci.greeting.offers(option))
    }

    /// Why the engine may ignore some of the user's options.
    pub fn option_doubts(&self) -> Vec<String> {
        let Driver::Uci(uci) = &self.driver else { return Vec::new() };
        self.program
            .options()
            .filter_map(|(name, value)| uci.greeting.set(name, value).err())
            .collect()
    }

    /// Whether the engine's last ply counts pseudo-legal moves.
    pub fn is_pseudo_legal(&self) -> bool {
        self.program.settings.is_pseudo_legal
    }

    /// Whether the program is given moves to make, and not only the FEN after them.
    pub fn is_sent_moves(&self) -> bool {
        self.program.is_sent_moves()
    }

    /// Whether the program counts the position that the UCI command `position` set.
    pub fn takes_position_command(&self) -> bool {
        self.program.protocol == Protocol::Uci && self.is_sent_moves()
    }

    /// The nodes of the largest count so far, and the time that it took.
    pub fn largest_count(&self) -> (u128, Duration) {
        self.largest_count
    }

    /// A failure that names the request which caused it.
    pub fn blame(&self, query: &Query, error: EngineError) -> Error {
        let command = &self.program.command;
        let request = self.program.request(query).join("; ");
        let message = match error {
            EngineError::Process(Failure::CannotStart(_))
            | EngineError::LacksVariant(..)
            | EngineError::NotUci(..) => {
                format!("{command:?} {error}")
            }
            EngineError::Unreadable(_) if self.program.protocol != Protocol::Script => format!(
                "{command:?} {error}. If another command prints them, pass --perft-command. \
                 The request was: {request}"
            ),
            _ => format!("{command:?} {error}. The request was: {request}"),
        };
        Error::new(error.code(), message)
    }

    /// What to type into a newly started engine, or the script's command line.
    pub fn transcript(&self, query: &Query) -> Vec<String> {
        let opening = match &self.driver {
            Driver::Uci(uci) => Some(uci.opening(&self.program, &query.root)),
            _ => None,
        };
        [opening.unwrap_or_default(), self.program.request(query)].concat()
    }

    /// The `bitply debug` command that looks into a request.
    pub fn debug_command(&self, query: &Query) -> String {
        self.program.debug_command(query, self.slowest_answer)
    }
}
