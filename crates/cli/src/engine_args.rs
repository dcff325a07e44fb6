//! The flags on how to talk to another engine.

use std::{fs::File, path::PathBuf, process, sync::Arc, time::Duration};

use bitply_core::Variant;
use bitply_debug::{Engine, Settings, Slot};

use crate::{
    failure::{Failure, INTERRUPTED_STATUS},
    format::warn,
};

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

    /// Write each line that is sent to the program, or read from it, to this file
    #[arg(long, value_name = "FILE", requires = "program")]
    transcript: Option<PathBuf>,
}

impl EngineArgs {
    /// From here on, Ctrl-C kills the program that these settings start, and then ends bitply.
    pub fn settings(&self, variant: Variant) -> Result<Settings, Failure> {
        let create = |path: &PathBuf| {
            File::create(path).map_err(|error| {
                Failure::new("write_failed", format!("{}: {error}", path.display()))
            })
        };
        let slot = Slot::default();
        let running = slot.clone();
        let _ = ctrlc::set_handler(move || running.kill_then(|| process::exit(INTERRUPTED_STATUS)));
        Ok(Settings {
            timeout: self.timeout,
            perft_command: self.perft_command.clone(),
            position_command: self.position_command.clone(),
            options: self.option.clone(),
            variant,
            is_pseudo_legal: false,
            transcript: self.transcript.as_ref().map(create).transpose()?.map(Arc::new),
            slot,
        })
    }
}

/// Starts an engine, or prepares a script.
pub fn start(
    command: &str,
    is_script: bool,
    settings: &Settings,
    usual_timeout: Duration,
) -> Result<Engine, Failure> {
    let engine = Engine::new(command, is_script, settings, usual_timeout)?;
    for doubt in engine.option_doubts() {
        warn(&format!("{doubt}. It was sent all the same"));
    }
    Ok(engine)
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
