//! `--each`: the rows reach the user even if the count never ends.
//!
//! Text has each row as soon as it is counted. JSON is one object, so it is written at the end. If
//! an overflow or Ctrl-C ends the count, that object has the finished rows beside the error.

use std::{
    io::{self, Write},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use bitply_core::Position;
use bitply_perft::{Counter, MAX_DEPTH, Options, Progress};
use serde::Serialize;

use super::{
    args::Args,
    count::Row,
    report::RowObject,
    table::{Table, cells},
};
use crate::{
    failure::{ErrorFields, Failure, INTERRUPTED_STATUS, Verdict},
    format::json_line,
};

/// The columns are not made wider than this count needs. A larger one sticks out.
const WIDEST_COUNT: f64 = 1e20;

/// The finished rows of a JSON run, where the signal handler can reach them.
static JSON_ROWS: Mutex<Vec<RowObject>> = Mutex::new(Vec::new());

fn json_rows() -> MutexGuard<'static, Vec<RowObject>> {
    JSON_ROWS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Serialize)]
struct UnfinishedObject<'a> {
    error: ErrorFields<'a>,
    depths: &'a [RowObject],
}

pub struct Rows<'a, W> {
    out: &'a mut W,
    as_json: bool,
    /// A guess at the last row's nodes, which sets the width of the columns.
    widest: u128,
    table: Option<Table>,
}

impl<'a, W: Write> Rows<'a, W> {
    pub fn new(
        args: &Args,
        position: &Position,
        as_json: bool,
        out: &'a mut W,
    ) -> Result<Self, Failure> {
        let mut widest = 0;
        if args.each && as_json {
            // Without the handler, Ctrl-C only ends the count as it does without `--each`.
            let _ = ctrlc::set_handler(|| {
                let error = ErrorFields::new("interrupted", "the count was interrupted");
                let _ =
                    json_line(&mut io::stdout(), &UnfinishedObject { error, depths: &json_rows() });
                process::exit(INTERRUPTED_STATUS);
            });
        } else if args.each {
            let sampler = Counter::new(Options::new().threads(1).hash_mib(0))?;
            let estimate =
                sampler.estimate(position, args.depth().min(MAX_DEPTH), 1000, &Progress::new())?;
            widest = (estimate.mean() + 4.0 * estimate.standard_error()).min(WIDEST_COUNT) as u128;
        }
        Ok(Rows { out, as_json, widest, table: None })
    }

    pub fn add(&mut self, depth: u32, row: &Row) -> io::Result<()> {
        if self.as_json {
            json_rows().push(RowObject::new(depth, row));
            return Ok(());
        }
        let cells = cells(row);
        let table = match self.table.take() {
            Some(table) => table,
            None => {
                let widest = cells.iter().map(|&(name, _)| (name, self.widest)).collect();
                Table::start(self.out, "Depth", &widest)?
            }
        };
        self.table.insert(table).write_line(self.out, &depth.to_string(), &cells)?;
        self.out.flush()
    }

    /// Ends a count that failed.
    pub fn end_with(self, failure: Failure) -> Result<Verdict, Failure> {
        let depths = json_rows();
        match failure {
            Failure::Refused { code, message } if !depths.is_empty() => {
                let error = ErrorFields::new(code, &message);
                json_line(self.out, &UnfinishedObject { error, depths: &depths })?;
                Ok(Verdict::BadInput)
            }
            failure => Err(failure),
        }
    }
}
