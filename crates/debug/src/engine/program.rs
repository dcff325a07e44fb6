//! How a program is started, and what it is told.

use std::{env, fs::File, sync::Arc, time::Duration};

use bitply_core::Variant;
use bitply_uci::{Failure, Launch, Process, Slot};

use super::{Divide, EngineError, Query, divide::Layout, sent_fen, shell};

pub const USUAL_PERFT_COMMAND: &str = "go perft {depth}";
const PLACEHOLDERS: [&str; 3] = ["{depth}", "{fen}", "{moves}"];
/// An answer that takes longer than this may not fit the default `--timeout` of `bitply debug`.
const SLOW_ANSWER: Duration = Duration::from_secs(5);

/// What the user said about how to talk to a program.
#[derive(Clone)]
pub struct Settings {
    /// The longest wait for one answer.
    pub timeout: Option<Duration>,
    /// The command that asks for a count. It holds `{depth}`, and may hold `{fen}`.
    pub perft_command: Option<String>,
    /// The command that gives a position to an engine that is not UCI. It holds `{fen}`.
    pub position_command: Option<String>,
    /// UCI options, as names and values.
    pub options: Vec<(String, String)>,
    pub variant: Variant,
    /// Whether the program's last ply counts pseudo-legal moves.
    pub is_pseudo_legal: bool,
    pub transcript: Option<Arc<File>>,
    /// Where the running program is kept.
    pub slot: Slot,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    Uci,
    /// The program reads commands, but is never sent `uci` or `isready`.
    Console,
    /// The program is started for each request, which it gets as arguments.
    Script,
}

#[derive(Clone)]
pub struct Program {
    pub protocol: Protocol,
    pub command: String,
    pub perft_command: String,
    pub launch: Launch,
    pub settings: Settings,
    words: Vec<String>,
    /// At depth 1, and deeper. They differ in an engine that counts the last ply in bulk.
    layouts: [Option<Layout>; 2],
}

impl Program {
    pub fn new(
        command: &str,
        is_script: bool,
        settings: &Settings,
        usual_timeout: Duration,
    ) -> Result<Program, EngineError> {
        let protocol = match settings.position_command {
            _ if is_script => Protocol::Script,
            Some(_) => Protocol::Console,
            None => Protocol::Uci,
        };
        let words = shell::words(command)?;
        let [has_depth, has_fen, has_moves] =
            PLACEHOLDERS.map(|name| words.iter().any(|word| word.contains(name)));
        if is_script && (has_depth != has_fen || has_moves && !has_fen) {
            return Err(Failure::CannotStart(
                "it needs both {depth} and {fen}, or no placeholder".into(),
            )
            .into());
        }
        let launch = Launch {
            words: words.iter().map(Into::into).collect(),
            timeout: settings.timeout.unwrap_or(usual_timeout),
            slot: settings.slot.clone(),
            transcript: settings.transcript.clone(),
            ..Launch::default()
        };
        // perftree's arguments.
        let usual = PLACEHOLDERS.into_iter().filter(|_| is_script && !has_fen).map(String::from);
        Ok(Program {
            protocol,
            command: command.into(),
            perft_command: settings.perft_command.as_deref().unwrap_or(USUAL_PERFT_COMMAND).into(),
            launch,
            settings: settings.clone(),
            words: words.into_iter().chain(usual).collect(),
            layouts: [None, None],
        })
    }

    /// A count of the start position. We know its answer, so it shows how the program writes one.
    pub fn probe(&self, depth: u32) -> Query {
        Query::new(self.settings.variant.startpos(), depth)
    }

    pub fn knows_layout(&self, depth: u32) -> bool {
        self.layouts[usize::from(depth > 1)].is_some()
    }

    pub fn set_layout(&mut self, depth: u32, layout: Layout) {
        self.layouts[usize::from(depth > 1)] = Some(layout);
    }

    /// An answer with no line yet, which reads its lines as the program lays them out.
    pub fn empty_answer(&self, depth: u32) -> Divide {
        Divide::with_layout(depth, self.layouts[usize::from(depth > 1)].clone().unwrap_or_default())
    }

    /// The user's UCI options. A button has no value.
    pub fn options(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let options = self.settings.options.iter();
        options.map(|(name, value)| (&**name, Some(&**value).filter(|value| !value.is_empty())))
    }

    pub fn is_sent_moves(&self) -> bool {
        match self.protocol {
            Protocol::Uci => !self.perft_command.contains("{fen}"),
            Protocol::Console => false,
            Protocol::Script => self.words.iter().any(|word| word.contains("{moves}")),
        }
    }

    pub fn start(&self) -> Result<Process, Failure> {
        Process::start(&self.launch)
    }

    pub fn start_script(&self, query: &Query) -> Result<Process, Failure> {
        let words = self.script_words(query).into_iter().map(Into::into).collect();
        Process::start(&Launch { words, ..self.launch.clone() })
    }

    fn script_words(&self, query: &Query) -> Vec<String> {
        let query = if self.is_sent_moves() { query.clone() } else { query.by_fen() };
        let values = [query.depth.to_string(), sent_fen(&query.root), query.move_texts()];
        let fill = |word: &String| {
            PLACEHOLDERS
                .iter()
                .zip(&values)
                .fold(word.clone(), |word, (name, value)| word.replace(name, value))
        };
        // With no moves, `--moves {moves}` must not take the next word for its value.
        let is_needed = |&index: &usize| {
            self.words[index] != "{moves}"
                || !query.moves.is_empty()
                || self.words[..index].last().is_some_and(|before| before.starts_with('-'))
        };
        (0..self.words.len()).filter(is_needed).map(|index| fill(&self.words[index])).collect()
    }

    /// The lines that ask for a count, or the script's command line.
    pub fn request(&self, query: &Query) -> Vec<String> {
        let fen = sent_fen(&query.position());
        let position = match &self.settings.position_command {
            _ if self.protocol == Protocol::Script => {
                return vec![shell::line(&self.script_words(query))];
            }
            Some(command) => command.replace("{fen}", &fen),
            None => query.position_command(),
        };
        let perft = self.perft_command.replace("{depth}", &query.depth.to_string());
        position.lines().chain(perft.replace("{fen}", &fen).lines()).map(String::from).collect()
    }

    /// The `bitply debug` command that looks into a request.
    pub fn debug_command(&self, query: &Query, slowest_answer: Duration) -> String {
        let settings = &self.settings;
        let program = if self.protocol == Protocol::Script { "--script" } else { "--engine" };
        let names_perft_command =
            settings.perft_command.is_some() || self.perft_command != USUAL_PERFT_COMMAND;
        let flags = [
            Some((program, self.command.clone())),
            settings.position_command.clone().map(|command| ("--position-command", command)),
            names_perft_command.then(|| ("--perft-command", self.perft_command.clone())),
            (settings.timeout.is_some() || slowest_answer > SLOW_ANSWER)
                .then(|| ("--timeout", self.launch.timeout.as_secs_f64().to_string())),
            (query.root.variant() != Variant::Chess)
                .then(|| ("--variant", query.root.variant().to_string())),
            Some(("--fen", sent_fen(&query.root))),
            (!query.moves.is_empty()).then(|| ("--moves", query.move_texts())),
            Some(("--depth", query.depth.to_string())),
        ];
        let options =
            settings.options.iter().map(|(name, value)| ("--option", format!("{name}={value}")));
        // The name that the user typed works in their shell, even if bitply is not on the PATH.
        let own_name = env::args_os().next().unwrap_or("bitply".into());
        let mut words = vec![own_name.to_string_lossy().into(), "debug".into()];
        let flags = flags.into_iter().flatten().chain(options);
        words.extend(flags.flat_map(|(flag, value)| [flag.into(), value]));
        words.extend(query.root.is_chess960().then(|| "--chess960".into()));
        words.extend(settings.is_pseudo_legal.then(|| "--pseudo-legal".into()));
        shell::line(&words)
    }
}
