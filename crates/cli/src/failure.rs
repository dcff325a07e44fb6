//! How a command ends.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use bitply_game::GameError;
use bitply_perft::PerftError;
use serde::Serialize;

use crate::format::{BAD, json_line, printable};

/// The exit status after Ctrl-C.
pub const INTERRUPTED_STATUS: i32 = 130;

/// The end of a command that ran, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed = 0,
    CheckFailed = 1,
    BadInput = 2,
}

impl Verdict {
    /// The end of a check that was stopped with this verdict so far.
    pub fn unfinished(self) -> Verdict {
        if self == Verdict::Passed { Verdict::BadInput } else { self }
    }
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> ExitCode {
        ExitCode::from(verdict as u8)
    }
}

#[derive(Serialize)]
pub struct ErrorObject<'a> {
    pub error: ErrorFields<'a>,
}

#[derive(Serialize)]
pub struct ErrorFields<'a> {
    pub code: &'a str,
    pub message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
}

impl<'a> ErrorFields<'a> {
    pub fn new(code: &'a str, message: &'a str) -> ErrorFields<'a> {
        ErrorFields { code, message, line: None, file: None }
    }
}

/// What stops a command.
pub enum Failure {
    Refused {
        code: &'static str,
        message: String,
    },
    /// Whoever read our output has stopped, as `head` does.
    OutputClosed,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Failure {
        Failure::Refused { code, message: message.to_string() }
    }

    /// The end of a protocol, where the input may have failed as well as the output.
    pub fn of_conversation(served: io::Result<()>) -> Result<Verdict, Failure> {
        served.map(|()| Verdict::Passed).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::new("io_failed", format!("the input or the output failed: {error}")),
        })
    }

    /// The message, for a command that reports the failure among its own findings.
    pub fn into_message(self) -> String {
        match self {
            Failure::Refused { message, .. } => message,
            Failure::OutputClosed => String::new(),
        }
    }

    pub fn report(self, as_json: bool) -> ExitCode {
        let Failure::Refused { code, message } = self else { return ExitCode::SUCCESS };
        let error = ErrorFields::new(code, &message);
        if !as_json || json_line(&mut io::stdout(), &ErrorObject { error }).is_err() {
            // If this fails too, there is nowhere left to say so.
            let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&message));
        }
        Verdict::BadInput.into()
    }
}

/// Only for output: a command names the file itself when it cannot read one.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::new("write_failed", format!("cannot write the output: {error}")),
        }
    }
}

impl From<GameError> for Failure {
    fn from(refusal: GameError) -> Failure {
        Failure::new(refusal.code(), refusal)
    }
}

impl From<bitply_debug::Error> for Failure {
    fn from(error: bitply_debug::Error) -> Failure {
        Failure::new(error.code, error.message)
    }
}

impl From<PerftError> for Failure {
    fn from(error: PerftError) -> Failure {
        Failure::new(error.code(), error)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Failure {
        let text = error.render().to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Failure::new("usage", cause.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
