//! The handshake, and the commands that follow from what the engine said in it.

use std::time::{Duration, Instant};

use bitply_core::{Ruleset, Variant};

use crate::{Failure, Process, options::Declared, set_option};

pub const NEW_GAME: &str = "ucinewgame";
const VARIANT: &str = "UCI_Variant";
/// An engine that has not said `uciok` after this silence may only have failed to flush it.
const FIRST_SILENCE: Duration = Duration::from_millis(500);
/// An `isready` that is not answered this soon after another one has been lost.
const LOST_ANSWER: Duration = Duration::from_millis(300);

/// An engine's name and options, and the rules that it has been told to play.
#[derive(Clone, Default)]
pub struct Greeting {
    pub name: Option<String>,
    options: Vec<Declared>,
    /// The value of `UCI_Variant`, once it has been set.
    variant: Option<String>,
    is_chess960: bool,
}

/// An engine ignores a variant that it does not know, and would go on with standard chess.
pub struct LacksVariant {
    pub variant: Variant,
    pub has_option: bool,
}

impl Greeting {
    /// Sends `uci`, and reads up to `uciok`. Some engines lose what they are sent before that.
    ///
    /// `heard` gets each other line, and returns the time that the engine has from its start.
    pub fn exchange(
        process: &mut Process,
        mut limit: Duration,
        mut heard: impl FnMut(&str) -> Duration,
    ) -> Result<Greeting, Failure> {
        process.ask(&["uci".into()]);
        let started = Instant::now();
        let mut greeting = Greeting::default();
        let mut unanswered = 0;
        let mut is_ready = loop {
            let left = limit.checked_sub(started.elapsed()).ok_or(Failure::Hung(limit))?;
            let silence = FIRST_SILENCE.max(started.elapsed() / 2);
            match process.line_within(silence.min(left))?.as_deref() {
                Some("uciok") => break false,
                Some("readyok") if unanswered > 0 => break true,
                Some(line) => {
                    greeting.options.extend(Declared::read(line));
                    greeting.name = line
                        .strip_prefix("id name ")
                        .map(|name| name.trim().into())
                        .or(greeting.name);
                    limit = heard(line);
                }
                None => {
                    process.tell("isready");
                    unanswered += 1;
                }
            }
        };
        if unanswered > 0 && !is_ready {
            settle(process, &[])?;
            unanswered += 1;
            is_ready = true;
        }
        unanswered -= usize::from(is_ready);
        while unanswered > 0
            && let Some(line) = process.line_within(LOST_ANSWER)?
        {
            unanswered -= usize::from(line == "readyok");
        }
        Ok(greeting)
    }

    fn option(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn offers(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// The command that sets an option, or why the engine would ignore it.
    pub fn set(&self, name: &str, value: Option<&str>) -> Result<String, String> {
        let option = self.option(name).ok_or_else(|| {
            let names = Vec::from_iter(self.options.iter().map(|option| &*option.name)).join(", ");
            let names = if names.is_empty() { "none" } else { &names };
            format!("the engine does not list an option named {name:?}; it has {names}")
        })?;
        option.command(value).map_err(|wanted| {
            format!(
                "the option {} takes {wanted}, not {:?}",
                option.name,
                value.unwrap_or_default()
            )
        })
    }

    /// The commands that change the engine's rules, if any are needed. The last starts a new game, since
    /// an engine would otherwise use the hash entries of the old rules.
    pub fn change_rules(&mut self, ruleset: Ruleset) -> Result<Vec<String>, LacksVariant> {
        let variant = ruleset.variant();
        let option = self.option(VARIANT);
        let other_name = match variant {
            Variant::Chess => "standard",
            Variant::Antichess => "giveaway",
            Variant::ThreeCheck => "threecheck",
            _ => variant.name(),
        };
        let name =
            option.and_then(|option| option.choice(variant.name()).or(option.choice(other_name)));
        if name.is_none() && variant != Variant::Chess {
            return Err(LacksVariant { variant, has_option: option.is_some() });
        }
        let told =
            self.variant.as_deref().or(option.and_then(|option| option.word_after("default")));
        let name = name.or(self.variant.is_some().then_some(variant.name()));
        let name = name.filter(|&name| told != Some(name)).map(String::from);
        let mut commands = Vec::new();
        if let Some(name) = name {
            commands.push(set_option(VARIANT, Some(&name)));
            self.variant = Some(name);
        }
        if self.is_chess960 != ruleset.is_chess960() {
            self.is_chess960 = ruleset.is_chess960();
            commands.push(set_option("UCI_Chess960", Some(&self.is_chess960.to_string())));
        }
        commands.extend((!commands.is_empty()).then(|| NEW_GAME.into()));
        Ok(commands)
    }
}

/// Whether a line is the way that lc0 refuses a command.
pub(crate) fn is_error(line: &str) -> bool {
    line.starts_with("error ")
}

/// Sends the commands, and reads up to `readyok`. Returns the first error that the engine printed.
pub fn settle(process: &mut Process, commands: &[String]) -> Result<Option<String>, Failure> {
    process.ask(commands);
    process.tell("isready");
    until_ready(process)
}

pub(crate) fn until_ready(process: &mut Process) -> Result<Option<String>, Failure> {
    let mut error = None;
    loop {
        match process.line()? {
            line if line == "readyok" => return Ok(error),
            line => error = error.or(is_error(&line).then_some(line)),
        }
    }
}
