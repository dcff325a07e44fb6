//! Someone else's move generator, run as a child process.

mod divide;
mod process;
mod uci;

use std::{fmt, process::ExitStatus, time::Duration};

use bitply_core::{Move, Position};
pub use divide::Divide;
use process::Process;
use uci::Engine;

use crate::failure::Failure;

const USUAL_PERFT_COMMAND: &str = "go perft {depth}";

/// The flags on how to talk to the program.
#[derive(clap::Args, Clone)]
pub struct Manners {
    /// Give up on an answer after this long [default: 30 for debug, 600 for suite]
    #[arg(long, value_name = "SECONDS", value_parser = read_timeout)]
    timeout: Option<Duration>,

    /// What asks the engine for a count by first move
    #[arg(long, value_name = "TEXT", default_value = USUAL_PERFT_COMMAND, value_parser = read_perft_command)]
    perft_command: String,
}

fn read_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number of seconds from 0.001 to 1e9")
}

fn read_perft_command(text: &str) -> Result<String, &'static str> {
    if text.contains("{depth}") {
        Ok(text.into())
    } else {
        Err("it must have {depth}, as in \"perft {depth}\"")
    }
}

/// A request for counts.
#[derive(Clone)]
pub struct Query {
    pub root: Position,
    /// Each with its text, since engines differ on castling.
    pub moves: Vec<(Move, String)>,
    pub depth: u32,
}

impl Query {
    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.root.clone(), |position, &(mv, _)| position.after(mv))
    }

    /// The same request, with the first `skipped` moves made for the program and given as a FEN.
    pub fn rerooted(&self, skipped: usize) -> Query {
        let (made, rest) = self.moves.split_at(skipped);
        let root = Query { moves: made.into(), ..self.clone() }.position();
        Query { root, moves: rest.into(), depth: self.depth }
    }

    pub fn move_texts(&self) -> String {
        self.moves.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn uci_lines(&self, perft_command: &str) -> [String; 2] {
        let moves = if self.moves.is_empty() {
            String::new()
        } else {
            format!(" moves {}", self.move_texts())
        };
        let position = format!("position fen {}{moves}", sent_fen(&self.root));
        [position, perft_command.replace("{depth}", &self.depth.to_string())]
    }

    fn script_arguments(&self) -> impl Iterator<Item = String> {
        let moves = (!self.moves.is_empty()).then(|| self.move_texts());
        [self.depth.to_string(), sent_fen(&self.root)].into_iter().chain(moves)
    }
}

/// Keeps the square of any double push, since dropping it would hide the commonest bug of all.
pub fn sent_fen(position: &Position) -> String {
    let fen = position.fen().with_skipped_square();
    if position.is_chess960() { fen.with_castling_files() } else { fen }.to_string()
}

/// How a program failed to answer.
pub enum Trouble {
    CannotStart(String),
    /// With its status if it has exited, and the end of its standard error.
    Ended(Option<ExitStatus>, String),
    Hung(Duration),
    Flooded(&'static str),
    Nonsense(String),
}

impl Trouble {
    fn code(&self) -> &'static str {
        match self {
            Trouble::CannotStart(_) => "engine_not_started",
            Trouble::Ended(..) => "engine_died",
            Trouble::Hung(_) => "engine_timeout",
            Trouble::Flooded(_) => "engine_flood",
            Trouble::Nonsense(_) => "engine_nonsense",
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::CannotStart(cause) => write!(f, "cannot be started: {cause}"),
            Trouble::Ended(status, complaint) => {
                match status {
                    Some(status) => write!(f, "died ({status})")?,
                    None => write!(f, "closed its output")?,
                }
                if complaint.is_empty() { Ok(()) } else { write!(f, ", saying {complaint:?}") }
            }
            Trouble::Hung(timeout) => {
                write!(f, "gave no full answer within the --timeout of {timeout:?}")
            }
            Trouble::Flooded(what) => write!(f, "flooded its output with {what}"),
            Trouble::Nonsense(what) => write!(f, "makes no sense: {what}"),
        }
    }
}

pub struct Subject {
    command: String,
    words: Vec<String>,
    manners: Manners,
    timeout: Duration,
    /// A script has none: it is started for each request.
    engine: Option<Engine>,
}

impl Subject {
    pub fn script(
        command: &str,
        manners: &Manners,
        usual_timeout: Duration,
    ) -> Result<Subject, Failure> {
        let words = process::words(command)
            .map_err(|trouble| Failure::new(trouble.code(), format!("{command:?} {trouble}")))?;
        let timeout = manners.timeout.unwrap_or(usual_timeout);
        Ok(Subject {
            command: command.into(),
            words,
            manners: manners.clone(),
            timeout,
            engine: None,
        })
    }

    pub fn engine(
        command: &str,
        manners: &Manners,
        usual_timeout: Duration,
    ) -> Result<Subject, Failure> {
        let subject = Subject::script(command, manners, usual_timeout)?;
        match Engine::start(&subject.words, &manners.perft_command, subject.timeout) {
            Ok(engine) => Ok(Subject { engine: Some(engine), ..subject }),
            Err(trouble @ Trouble::CannotStart(_)) => {
                Err(Failure::new(trouble.code(), format!("{command:?} {trouble}")))
            }
            Err(trouble) => {
                let asked =
                    "It was sent uci, isready, and a count of the start position to depth 1";
                Err(Failure::new(trouble.code(), format!("{command:?} {trouble}. {asked}")))
            }
        }
    }

    pub fn divide(&mut self, query: &Query) -> Result<Divide, Failure> {
        let answer = match &mut self.engine {
            Some(engine) => engine.divide(query),
            None => self.run_script(query),
        };
        answer.map_err(|trouble| self.blame(query, trouble))
    }

    fn run_script(&self, query: &Query) -> Result<Divide, Trouble> {
        let words: Vec<_> = self.words.iter().cloned().chain(query.script_arguments()).collect();
        let (mut process, mut divide) = (Process::start(&words, self.timeout)?, Divide::default());
        process.close_input();
        loop {
            match process.line() {
                Ok(line) => divide.take_in(&line),
                Err(Trouble::Ended(Some(status), _)) if status.success() => break,
                Err(trouble) => return Err(trouble),
            }
        }
        if divide.moves.is_empty() && divide.total.is_none() {
            let seen = divide.chatter.map_or(String::new(), |line| format!(", only {line:?}"));
            return Err(Trouble::Nonsense(format!("it printed no counts{seen}")));
        }
        Ok(divide)
    }

    /// A failure that names the request which caused it.
    pub fn blame(&self, query: &Query, trouble: Trouble) -> Failure {
        let request = self.request(query).join("; ");
        Failure::new(
            trouble.code(),
            format!("{:?} {trouble}. The request was: {request}", self.command),
        )
    }

    /// What to type into the engine, or the script's command line.
    pub fn request(&self, query: &Query) -> Vec<String> {
        match self.engine {
            Some(_) => query.uci_lines(&self.manners.perft_command).into(),
            None => vec![shell_line(self.words.iter().cloned().chain(query.script_arguments()))],
        }
    }

    /// The `bitply debug` command that looks into a request.
    pub fn debug_command(&self, query: &Query) -> String {
        let (program, perft_command) = (
            if self.engine.is_some() { "--engine" } else { "--script" },
            &self.manners.perft_command,
        );
        let flags = [
            Some((program, self.command.clone())),
            (perft_command != USUAL_PERFT_COMMAND)
                .then(|| ("--perft-command", perft_command.clone())),
            self.manners.timeout.map(|timeout| ("--timeout", timeout.as_secs_f64().to_string())),
            Some(("--fen", sent_fen(&query.root))),
            (!query.moves.is_empty()).then(|| ("--moves", query.move_texts())),
            Some(("--depth", query.depth.to_string())),
        ];
        let words = flags.into_iter().flatten().flat_map(|(flag, value)| [flag.into(), value]);
        format!(
            "bitply debug {}",
            shell_line(words.chain(query.root.is_chess960().then(|| "--chess960".into())))
        )
    }
}

/// Quoted so that a shell passes each word on as it is. No argument can hold a NUL, the one failure.
fn shell_line(words: impl Iterator<Item = String>) -> String {
    shlex::try_join(words.collect::<Vec<_>>().iter().map(String::as_str)).unwrap_or_default()
}
