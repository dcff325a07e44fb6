//! The flags on how to talk to another engine.

use std::time::Duration;

use bitply_core::Variant;
use bitply_debug::{Manners, USUAL_PERFT_COMMAND};

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Give up on an answer after this long [default: 30 for debug, 600 for suite]
    #[arg(long, value_name = "SECONDS", value_parser = read_timeout)]
    timeout: Option<Duration>,

    /// What asks the engine for a count, by first move or in total
    #[arg(long, value_name = "TEXT", default_value = USUAL_PERFT_COMMAND, value_parser = read_perft_command)]
    perft_command: String,

    /// What gives a position to an engine that is not UCI, such as "setboard {fen}"
    #[arg(long, value_name = "TEXT", requires = "engine", conflicts_with = "script", value_parser = read_position_command)]
    position_command: Option<String>,
}

impl EngineArgs {
    pub fn manners(&self, variant: Variant) -> Manners {
        Manners {
            timeout: self.timeout,
            perft_command: self.perft_command.clone(),
            position_command: self.position_command.clone(),
            variant,
        }
    }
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
