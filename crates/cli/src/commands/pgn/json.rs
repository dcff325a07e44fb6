//! A game as one line of JSON. It is written as it is read off the record, which may be huge.

use std::io::{self, Write};

use bitply_pgn::Record;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Game<'a> {
    #[serde(serialize_with = "distinct_tags")]
    tags: &'a Record,
    #[serde(serialize_with = "uci_moves")]
    moves: &'a Record,
    fen: String,
    chess960: bool,
    variant: &'static str,
    status: &'static str,
    result: String,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct Warning {
    code: &'static str,
    message: String,
    line: u64,
}

pub fn write(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let warnings = record.warnings().iter().map(|warning| Warning {
        code: warning.code(),
        message: warning.message(),
        line: warning.line(),
    });
    let game = Game {
        tags: record,
        moves: record,
        fen: record.end().fen().to_string(),
        chess960: record.end().is_chess960(),
        variant: record.variant().name(),
        status: record.status().code(),
        result: record.result().to_string(),
        warnings: warnings.collect(),
    };
    serde_json::to_writer(&mut *out, &game)?;
    writeln!(out)
}

fn distinct_tags<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.distinct_tags())
}

fn uci_moves<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(record.main_line().map(|mv| record.end().uci(mv).to_string()))
}
