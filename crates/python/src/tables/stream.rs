//! One pass over a table's source. Whoever reads the stream may do so on any thread.

use std::{
    collections::VecDeque,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use bitply_core::Move;
use bitply_pgn::{
    Record,
    parallel::{Part, Parts, Work},
};
use pyo3::prelude::*;

use super::{Plan, bad_argument, columns::Values};
use crate::{
    errors,
    pgn::{
        options,
        source::{self, Interrupt},
    },
};

/// A batch's strings have 32-bit offsets. This leaves room for the other games of its part.
const MOST_TEXT_BYTES: usize = 1 << 30;

struct Filling<'a> {
    plan: &'a Plan,
    is_wanted: &'a (dyn Fn(&Record) -> bool + Sync),
}

impl Work for Filling<'_> {
    /// The columns, the bytes of their tags and FENs, and room for one game's moves.
    type Shared = (Vec<Values>, usize, Vec<Move>);
    /// The game's number of rows, unless they are too large.
    type Kept = Option<usize>;

    fn begin(&self) -> Self::Shared {
        (self.plan.columns.iter().map(|column| column.begin()).collect(), 0, Vec::new())
    }

    fn is_wanted(&self, tags: &Record) -> bool {
        (self.is_wanted)(tags)
    }

    fn take(&self, record: &Record, (values, bytes, moves): &mut Self::Shared) -> Option<usize> {
        moves.clear();
        record.main_line().for_each(|mv| moves.push(mv));
        moves.truncate(self.plan.most_plies.unwrap_or(usize::MAX));
        let rows = if self.plan.most_plies.is_some() { moves.len() } else { 1 };
        let size =
            rows.saturating_mul(self.plan.columns.iter().map(|column| column.width(record)).sum());
        *bytes = bytes.checked_add(size).filter(|&bytes| bytes <= MOST_TEXT_BYTES)?;
        for (column, values) in self.plan.columns.iter().zip(values) {
            column.add(values, record, moves, rows);
        }
        Some(rows)
    }
}

pub(super) struct Stream {
    plan: Arc<Plan>,
    /// It is opened for the first batch, since a reader may want only the schema.
    file: Option<(Parts, Interrupt)>,
    ready: VecDeque<RecordBatch>,
    has_ended: bool,
}

impl Stream {
    pub(super) fn new(plan: Arc<Plan>) -> Stream {
        Stream { plan, file: None, ready: VecDeque::new(), has_ended: false }
    }

    fn read_on(&mut self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let plan = &*self.plan;
        let (parts, interrupt) = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(open(py, plan)?),
        };
        let mut games = Vec::new();
        let ready = &mut self.ready;
        self.has_ended = options::detached(py, plan.is_wanted.as_ref(), |is_wanted| {
            let parts = parts.next_parts(&Filling { plan, is_wanted });
            let has_ended = parts.is_empty();
            for Part { shared: (values, ..), games: own, .. } in parts {
                let rows =
                    own.iter().filter_map(|game| Some((game.number, (*game.kept.as_ref().ok()?)?)));
                let rows: Vec<_> = rows.collect();
                let arrays = values.into_iter().map(|values| values.finish(&rows)).collect();
                let batch = RecordBatch::try_new(plan.schema.clone(), arrays);
                ready.extend(
                    Some(batch.expect("each column has every row"))
                        .filter(|batch| batch.num_rows() > 0),
                );
                games.extend(own);
            }
            has_ended
        })?;
        interrupt.check(py)?;
        for game in games {
            game.latin_1_line.map(|line| source::warn_of_latin_1(py, line)).transpose()?;
            let error = match game.kept {
                Ok(Some(_)) => continue,
                Ok(None) => {
                    let message =
                        format!("line {}: the game's rows would take over 1 GiB", game.line);
                    let tags = Vec::<(String, String)>::new();
                    errors::class::PgnError::new_err((
                        message,
                        "too_large",
                        game.line,
                        game.number + 1,
                        tags,
                    ))
                }
                Err(error) if error.io_error().is_some() => return Err(errors::pgn(py, error)),
                Err(error) => errors::pgn(py, error),
            };
            match &plan.on_error {
                Some(on_error) => on_error.call1(py, (error,))?,
                None => return Err(error),
            };
        }
        Ok(())
    }
}

fn open(py: Python, plan: &Plan) -> PyResult<(Parts, Interrupt)> {
    if plan.is_used_up.as_ref().is_some_and(|flag| flag.swap(true, Relaxed)) {
        let message =
            "a table of an open file or a pipe can be read only once; pass a plain file's path";
        return Err(bad_argument(message.into()));
    }
    let source = source::open(plan.source.bind(py).clone(), plan.encoding.as_deref())?;
    Ok((Parts::new(source.input, &plan.settings, plan.threads), source.interrupt))
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            // A reader that reads ahead may still be at it while Python exits.
            let outcome =
                Python::try_attach(|py| self.read_on(py).map_err(|error| error.to_string()));
            if let Err(message) = outcome.unwrap_or_else(|| Err("Python is exiting".into())) {
                self.has_ended = true;
                self.ready.clear();
                // The C interface has only a message for an error, and that ends at a NUL.
                return Some(Err(ArrowError::ExternalError(message.replace('\0', " ").into())));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.plan.schema.clone()
    }
}
