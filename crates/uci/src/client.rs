//! An engine that searches.

use std::time::{Duration, Instant};

use bitply_core::{Move, Position};

use crate::{
    Failure, Greeting, Info, LacksVariant, Launch, NEW_GAME, Process, Request,
    greeting::{is_error, until_ready},
    info::legal_start,
    ranking::{Ranking, ranked},
    set_option, settle,
};

const LINES: &str = "MultiPV";
/// The options that each search sets, and from what.
const MANAGED: [(&str, &str); 3] =
    [(LINES, "lines="), ("UCI_Chess960", "the position"), ("UCI_Variant", "the position")];
/// How long an engine may take to quit.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

pub struct Error {
    pub code: &'static str,
    pub message: String,
}

fn refusal<T>(code: &'static str, message: String) -> Result<T, Error> {
    Err(Error { code, message })
}

pub struct Outcome {
    pub best: Move,
    pub ponder: Option<Move>,
    /// The best first. It is empty if the engine gave no score.
    pub lines: Vec<Info>,
}

struct Search {
    position: Position,
    root_moves: Vec<Move>,
    lines: usize,
    ranking: Ranking,
    /// How much longer we wait for it in all, if it has a time.
    time_left: Option<Duration>,
    /// How many times `isready` has been sent and not answered.
    unanswered: usize,
}

/// What a search gives next.
enum Event {
    Info(Info),
    End(Outcome),
}

/// A failure in the middle of an answer kills the engine, which would give the rest to the next question.
pub struct Client {
    process: Process,
    greeting: Greeting,
    /// The value of `MultiPV`.
    lines: usize,
    search: Option<Search>,
}

impl Client {
    pub fn start(launch: &Launch, options: &[(String, Option<String>)]) -> Result<Client, Error> {
        let process = Process::start(launch).map_err(|failure| Error {
            code: failure.code(),
            message: format!("the engine {:?} {failure}", launch.words[0]),
        })?;
        let mut client = Client { process, greeting: Greeting::default(), lines: 1, search: None };
        client.greeting =
            Greeting::exchange(&mut client.process, launch.timeout, |_| launch.timeout)
                .map_err(|failure| client.failed(failure, "uciok"))?;
        let mut commands = client.option_commands(options)?;
        commands.push(NEW_GAME.into());
        client.prepare(&commands)?;
        Ok(client)
    }

    pub fn name(&self) -> Option<&str> {
        self.greeting.name.as_deref()
    }

    /// If one option is refused, none is set.
    pub fn configure(&mut self, options: &[(String, Option<String>)]) -> Result<(), Error> {
        self.prepare(&self.option_commands(options)?)
    }

    pub fn new_game(&mut self) -> Result<(), Error> {
        self.prepare(&[NEW_GAME.into()])
    }

    fn option_commands(&self, options: &[(String, Option<String>)]) -> Result<Vec<String>, Error> {
        let command = |(name, value): &(String, Option<String>)| match MANAGED
            .iter()
            .find(|(managed, _)| managed.eq_ignore_ascii_case(name))
        {
            Some((_, source)) => {
                Err(format!("the option {name} is set from {source} in each call"))
            }
            None => self.greeting.set(name, value.as_deref()),
        };
        options
            .iter()
            .map(command)
            .collect::<Result<_, _>>()
            .or_else(|why| refusal("bad_option", why))
    }

    /// Sends the commands, and reads all that the engine has left to say.
    fn prepare(&mut self, commands: &[String]) -> Result<(), Error> {
        self.check_idle()?;
        let error = settle(&mut self.process, commands)
            .map_err(|failure| self.failed(failure, "readyok"))?;
        error.map_or(Ok(()), |line| Err(self.complained(&line)))
    }

    fn check_idle(&self) -> Result<(), Error> {
        if self.process.slot().is_empty() {
            refusal("engine_closed", "the engine has been closed".into())
        } else if self.search.is_some() {
            refusal("engine_busy", "the engine is still in an analysis; leave that first".into())
        } else {
            Ok(())
        }
    }

    /// Searches to the end. There are as many lines as were asked for and are legal, unless the engine
    /// gives no score.
    pub fn search(&mut self, request: &Request) -> Result<Outcome, Error> {
        self.begin(request)?;
        let mut outcome = self.finish()?;
        let mut rest = request.candidates();
        let missing = request.lines.min(rest.len()).saturating_sub(outcome.lines.len());
        // A small limit can end a search before it has looked at so many moves.
        if missing > 0 && !outcome.lines.is_empty() {
            let is_new = |mv: &Move| outcome.lines.iter().all(|line| line.moves[0] != *mv);
            rest.retain(is_new);
            self.begin(&Request {
                limits: vec![("depth".into(), 1)],
                root_moves: rest,
                ..request.clone()
            })?;
            // An engine that ignores `searchmoves` names the same moves again.
            self.search.iter_mut().for_each(|search| search.root_moves.clear());
            let more = self.finish()?.lines.into_iter().filter(|line| is_new(&line.moves[0]));
            let more = more.take(missing).collect();
            outcome.lines = ranked(outcome.lines, more);
        }
        Ok(outcome)
    }

    /// Starts a search, in a position that has a legal move.
    pub fn begin(&mut self, request: &Request) -> Result<(), Error> {
        self.check_idle()?;
        let position = request.line.position().clone();
        let lines = request.lines.min(request.candidates().len()).max(1);
        let name = self.name().unwrap_or("the engine").to_owned();
        if position.is_chess960() && !self.greeting.offers("UCI_Chess960") {
            return refusal("unsupported_variant", format!("{name} does not play Chess960"));
        }
        if lines > 1 && !self.greeting.offers(LINES) {
            return refusal("bad_option", format!("{name} has no MultiPV, so lines must be 1"));
        }
        let mut commands = Vec::new();
        if lines > self.lines {
            commands.push(
                self.greeting
                    .set(LINES, Some(&lines.to_string()))
                    .or_else(|why| refusal("bad_option", why))?,
            );
        } else if lines < self.lines {
            commands.push(set_option(LINES, Some(&lines.to_string())));
        }
        commands.extend(self.greeting.change_rules(position.ruleset()).or_else(
            |LacksVariant { variant, .. }| {
                refusal("unsupported_variant", format!("{name} does not play {variant}"))
            },
        )?);
        self.prepare(&commands)?;
        self.lines = lines;
        self.process.ask(&request.commands());
        let time_left = request.time.map(|time| time.saturating_add(self.process.timeout()));
        let root_moves = request.root_moves.clone();
        self.search = Some(Search {
            position,
            root_moves,
            lines,
            ranking: Ranking::default(),
            time_left,
            unanswered: 0,
        });
        Ok(())
    }

    /// The next line of a search that has begun, or `None` once it has ended.
    pub fn next_line(&mut self) -> Result<Option<Info>, Error> {
        while let Some(search) = self.search.take() {
            if let Event::Info(info) = self.next_event(search)?
                && !info.moves.is_empty()
                && !info.is_bound
            {
                return Ok(Some(info));
            }
        }
        Ok(None)
    }

    /// Ends a search that has begun, unless it has ended.
    pub fn stop(&mut self) -> Result<(), Error> {
        let Some(search) = self.search.as_mut().filter(|_| !self.process.slot().is_empty()) else {
            return Ok(());
        };
        search.time_left = Some(self.process.timeout());
        self.process.tell("stop");
        self.finish().map(drop)
    }

    fn finish(&mut self) -> Result<Outcome, Error> {
        loop {
            let search = self.search.take().expect("a search has begun");
            if let Event::End(outcome) = self.next_event(search)? {
                return Ok(outcome);
            }
        }
    }

    /// Puts the search back if it goes on.
    fn next_event(&mut self, mut search: Search) -> Result<Event, Error> {
        loop {
            let line = self.search_output(&mut search)?;
            if let Some(words) = line.strip_prefix("bestmove") {
                return self.outcome(search, words).map(Event::End);
            } else if is_error(&line) {
                return Err(self.complained(&line));
            } else if let Some(info) = Info::read(&line, &search.position) {
                search.ranking.take(&info);
                self.search = Some(search);
                return Ok(Event::Info(info));
            }
        }
    }

    /// An engine that falls silent in a search with no time is asked whether it is still alive.
    fn search_output(&mut self, search: &mut Search) -> Result<String, Error> {
        let timeout = self.process.timeout();
        let mut is_asked = false;
        loop {
            if search.time_left == Some(Duration::ZERO) {
                return Err(self.fatal(
                    "engine_timeout",
                    format!("did not move within {timeout:?} after its time"),
                ));
            }
            // A search may print any amount, so the limits on an answer start afresh for each line.
            self.process.ask(&[]);
            let called = Instant::now();
            let line = self.process.line_within(search.time_left.unwrap_or(timeout));
            search.time_left = search.time_left.map(|left| left.saturating_sub(called.elapsed()));
            match line.map_err(|failure| self.failed(failure, "bestmove"))? {
                Some(line) => {
                    search.unanswered =
                        search.unanswered.saturating_sub((line == "readyok").into());
                    return Ok(line);
                }
                None if search.time_left.is_some() => {}
                None if is_asked => {
                    let advice = "if it is only slow, pass a larger timeout=";
                    let what = format!(
                        "fell silent, and did not answer isready within {timeout:?}; {advice}"
                    );
                    return Err(self.fatal("engine_timeout", what));
                }
                None => {
                    self.process.tell("isready");
                    search.unanswered += 1;
                    is_asked = true;
                }
            }
        }
    }

    /// `words` are those after `bestmove`.
    fn outcome(&mut self, search: Search, words: &str) -> Result<Outcome, Error> {
        let Search { position, root_moves, lines, ranking, unanswered, .. } = search;
        let words = words.split_whitespace().filter(|&word| word != "ponder");
        let moves = legal_start(&position, words.clone());
        let Some(&best) = moves.first() else {
            let text = format!("{:.20}", { words }.next().unwrap_or("nothing"));
            let why = position
                .parse_move(&text)
                .err()
                .map_or("it is a null move".into(), |why| why.to_string());
            let what = format!("named {text:?}, which is illegal in {}: {why}", position.fen());
            return Err(self.fatal("engine_illegal_move", what));
        };
        for _ in 0..unanswered {
            until_ready(&mut self.process).map_err(|failure| self.failed(failure, "readyok"))?;
        }
        if !root_moves.is_empty() && !root_moves.contains(&best) {
            let message =
                format!("the engine ignored root_moves, and chose {}", position.uci(best));
            return refusal("bad_option", message);
        }
        Ok(Outcome { best, ponder: moves.get(1).copied(), lines: ranking.best(best, lines) })
    }

    /// Asks the engine to quit, and kills it if it has not done so in a second.
    pub fn close(&mut self) {
        self.search = None;
        self.process.ask(&["quit".into()]);
        let asked = Instant::now();
        while self.process.is_running() && asked.elapsed() < QUIT_PATIENCE {
            if self.process.line_within(Duration::from_millis(5)).is_err() {
                break;
            }
        }
        self.process.slot().kill();
    }

    fn failed(&self, failure: Failure, awaited: &str) -> Error {
        let what = match failure {
            Failure::Hung(timeout) => format!("did not send {awaited} within {timeout:?}"),
            _ => format!("{failure} before it sent {awaited}"),
        };
        self.fatal(failure.code(), what)
    }

    fn complained(&self, line: &str) -> Error {
        self.process.slot().kill();
        Error {
            code: "engine_error",
            message: format!("the engine said {:?}", format!("{line:.500}")),
        }
    }

    /// Kills the engine. `what` goes on from "the engine".
    fn fatal(&self, code: &'static str, what: String) -> Error {
        self.process.slot().kill();
        let last = self.process.last_lines();
        let quote = if last.is_empty() { last } else { format!("; its last lines: {last:?}") };
        Error { code, message: format!("the engine {what}{quote}") }
    }
}
