//! How a program is started, and what it is told.

use std::time::Duration;

use bitply_core::Variant;

use super::{
    Query, Trouble,
    process::{self, Process, Streams},
    sent_fen,
};

pub const USUAL_PERFT_COMMAND: &str = "go perft {depth}";

/// How to talk to a program.
#[derive(Clone)]
pub struct Manners {
    /// The wait for an answer, if the user chose one.
    pub timeout: Option<Duration>,
    /// What asks for a count. It holds `{depth}`.
    pub perft_command: String,
    /// What gives a position to an engine that is not UCI. It holds `{fen}`.
    pub position_command: Option<String>,
    /// The rules of the requests that find out how it answers.
    pub variant: Variant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Uci,
    /// It reads commands, but is never sent `uci` or `isready`.
    Console,
    /// It is started for each request, which it gets as arguments.
    Script,
}

pub struct Program {
    pub kind: Kind,
    pub command: String,
    pub streams: Streams,
    pub timeout: Duration,
    words: Vec<String>,
    manners: Manners,
}

impl Program {
    pub fn new(
        command: &str,
        is_script: bool,
        manners: &Manners,
        usual_timeout: Duration,
    ) -> Result<Program, Trouble> {
        let kind = match manners.position_command {
            _ if is_script => Kind::Script,
            Some(_) => Kind::Console,
            None => Kind::Uci,
        };
        Ok(Program {
            kind,
            command: command.into(),
            streams: Streams::Output,
            timeout: manners.timeout.unwrap_or(usual_timeout),
            words: process::words(command)?,
            manners: manners.clone(),
        })
    }

    /// The request from which the form of its answers is learned.
    pub fn probe(&self, depth: u32) -> Query {
        Query::new(self.manners.variant.startpos(), depth)
    }

    pub fn start(&self) -> Result<Process, Trouble> {
        Process::start(&self.words, self.streams, self.timeout)
    }

    pub fn start_script(&self, query: &Query) -> Result<Process, Trouble> {
        Process::start(&self.script_words(query), self.streams, self.timeout)
    }

    fn script_words(&self, query: &Query) -> Vec<String> {
        let mut words = self.words.clone();
        words.extend([query.depth.to_string(), sent_fen(&query.root)]);
        words.extend((!query.moves.is_empty()).then(|| query.move_texts()));
        words
    }

    /// What to type into the engine, or the script's command line.
    pub fn request(&self, query: &Query) -> Vec<String> {
        let position = match &self.manners.position_command {
            _ if self.kind == Kind::Script => return vec![shell_line(&self.script_words(query))],
            Some(command) => command.replace("{fen}", &sent_fen(&query.position())),
            None if query.moves.is_empty() => format!("position fen {}", sent_fen(&query.root)),
            None => format!("position fen {} moves {}", sent_fen(&query.root), query.move_texts()),
        };
        let perft = self.manners.perft_command.replace("{depth}", &query.depth.to_string());
        position.lines().chain(perft.lines()).map(String::from).collect()
    }

    /// The `bitply debug` command that looks into a request.
    pub fn debug_command(&self, query: &Query) -> String {
        let manners = &self.manners;
        let program = if self.kind == Kind::Script { "--script" } else { "--engine" };
        let flags = [
            Some((program, self.command.clone())),
            manners.position_command.clone().map(|command| ("--position-command", command)),
            (manners.perft_command != USUAL_PERFT_COMMAND)
                .then(|| ("--perft-command", manners.perft_command.clone())),
            manners.timeout.map(|timeout| ("--timeout", timeout.as_secs_f64().to_string())),
            (query.root.variant() != Variant::Chess)
                .then(|| ("--variant", query.root.variant().to_string())),
            Some(("--fen", sent_fen(&query.root))),
            (!query.moves.is_empty()).then(|| ("--moves", query.move_texts())),
            Some(("--depth", query.depth.to_string())),
        ];
        let words = flags.into_iter().flatten().flat_map(|(flag, value)| [flag.into(), value]);
        let chess960 = query.root.is_chess960().then(|| "--chess960".into());
        format!("bitply debug {}", shell_line(&words.chain(chess960).collect::<Vec<_>>()))
    }
}

/// Quoted so that a shell passes each word on as it is. No argument can hold a NUL, the one failure.
fn shell_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
