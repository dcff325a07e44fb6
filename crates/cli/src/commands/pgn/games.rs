//! What is printed of each good game. Any thread writes that text, and the report only copies it.

use std::io::Write;

use bitply_pgn::{Record, Warning, parallel::Work};

use super::{Args, json};
use crate::{
    format::{counted, printable},
    narration,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Nothing,
    /// A line for a person. The report puts the game's number before it.
    Summary,
    Json,
    Pgn,
    Export,
}

impl Form {
    pub fn of(args: &Args, as_json: bool) -> Form {
        match args {
            Args { quiet: true, .. } => Form::Nothing,
            Args { export: true, .. } => Form::Export,
            Args { rewrite: true, .. } => Form::Pgn,
            _ if as_json => Form::Json,
            _ => Form::Summary,
        }
    }
}

pub struct Written {
    /// Where the game's text ends, in that of its part.
    pub end: usize,
    pub plies: u64,
    pub warnings: Vec<Warning>,
    pub export_warnings: Vec<&'static str>,
}

impl Work for Form {
    type Shared = Vec<u8>;
    type Kept = Written;

    fn begin(&self) -> Vec<u8> {
        Vec::new()
    }

    fn take(&self, record: &Record, text: &mut Vec<u8>) -> Written {
        let plies = record.main_line().count() as u64;
        let mut export_warnings = Vec::new();
        let written = match self {
            Form::Nothing => Ok(()),
            Form::Summary => writeln!(text, "{}", summary(record, plies)),
            Form::Json => json::write(text, record),
            Form::Pgn => write!(text, "{record}"),
            Form::Export => {
                export_warnings.extend(record.export_warnings());
                write!(text, "{}", record.export())
            }
        };
        written.expect("it goes to memory");
        Written { end: text.len(), plies, warnings: record.warnings().to_vec(), export_warnings }
    }
}

fn summary(record: &Record, plies: u64) -> String {
    let [white, black] = ["White", "Black"].map(|tag| printable(record.tag(tag).unwrap_or("?")));
    let status = record.status();
    let end = match status.is_over() {
        true => format!(", {}", narration::ending(status, record.end())),
        false => String::new(),
    };
    let players = format!("{white} - {black}");
    format!("{players:<42} {:<7} {:>14}{end}", record.result(), counted(plies, "half-move"))
}
