//! The flags on how to talk to another engine.

use std::time::Duration;

use bitply_core::Variant;
use bitply_debug::{Engine, Settings};

use crate::{failure::Failure, format::warn};

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Give up on an answer after this long [default: 30 for debug, 600 for suite]
    #[arg(long, value_name = "SECONDS", value_parser = read_timeout)]
    timeout: Option<Duration>,

    /// The command that makes the engine count, such as "perft {depth}" [default: found by trying]
    #[arg(long, value_name = "TEXT", value_parser = read_perft_command)]
    perft_command: Option<String>,

    /// The command that gives a position to an engine that is not UCI, such as "setboard {fen}"
    #[arg(long, value_name = "TEXT", requires = "engine", conflicts_with = "script", value_parser = read_position_command)]
    position_command: Option<String>,

    /// Set a UCI option, such as Hash=16. May be given several times
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", conflicts_with_all = ["script", "position_command"], value_parser = read_option)]
    option: Vec<(String, String)>,
}

impl EngineArgs {
    /// Starts an engine, or prepares a script.
    pub fn start(
        &self,
        command: &str,
        is_script: bool,
        variant: Variant,
        usual_timeout: Duration,
    ) -> Result<Engine, Failure> {
        let settings = Settings {
            timeout: self.timeout,
            perft_command: self.perft_command.clone(),
            position_command: self.position_command.clone(),
            options: self.option.clone(),
            variant,
        };
        let engine = Engine::new(command, is_script, &settings, usual_timeout)?;
        for (name, _) in self.option.iter().filter(|(name, _)| !engine.offers(name)) {
            warn(&format!(
                "the engine does not list an option named {name:?}; it was sent all the same"
            ));
        }
        Ok(engine)
    }
}

/// The line that tells the user how the engine is asked for counts. A script has none.
pub fn describe_perft_command(engine: &Engine) -> Option<String> {
    let command = engine.perft_command()?.replace("{depth}", "N").replace("{fen}", "FEN");
    Some(format!("The engine counts with {command:?}."))
}

fn read_option(text: &str) -> Result<(String, String), &'static str> {
    // A line break would start a second command.
    if text.contains(char::is_control) {
        return Err("it may not hold a line break or another control character");
    }
    let option = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = option.ok_or("it must be NAME=VALUE, as in Hash=16")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn read_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number of seconds from 0.001 to 1e9")
}

fn read_perft_command(text: &str) -> Result<String, &'static str> {
    let command = text.contains("{depth}").then(|| text.into());
    command.ok_or("it must have {depth}, as in \"perft {depth}\"")
}

fn read_position_command(text: &str) -> Result<String, &'static str> {
    let command = text.contains("{fen}").then(|| text.into());
    command.ok_or("it must have {fen}, as in \"setboard {fen}\"")
}
