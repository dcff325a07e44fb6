use std::sync::OnceLock;

use bitply_batch::{BadGame, Cause, Field, PgnOptions, Step};
use pyo3::prelude::*;

use super::{Memory, read_layout};
use crate::{
    convert::whole,
    errors,
    pgn::{is_chosen, source},
};

#[pyclass(module = "bitply._native")]
pub struct RowReader {
    /// Gone once `where` has raised, since the games around that one were not chosen.
    rows: Option<bitply_batch::RowReader>,
    interrupt: source::Interrupt,
    is_wanted: Option<Py<PyAny>>,
    on_error: Option<Py<PyAny>>,
}

fn read_field(name: &str) -> PyResult<Field> {
    let found = Field::ALL.into_iter().find(|&(key, _)| key == name);
    found.map(|(_, field)| field).ok_or_else(|| {
        let keys = Field::ALL.map(|(key, _)| key).join(", ");
        errors::other("bad_argument", format!("there is no field {name:?}; there are {keys}"))
    })
}

fn exception(py: Python, bad: BadGame) -> PyResult<PyErr> {
    let line = bad.line;
    let error = match bad.cause {
        Cause::Unreadable(error) if error.io_error().is_some() => {
            return Err(errors::pgn(py, error));
        }
        Cause::Unreadable(error) => errors::pgn(py, error),
        Cause::Unfit(code, words) => errors::class::PgnError::new_err((
            format!("line {line}: {words}"),
            code,
            line,
            bad.number + 1,
            bad.tags,
        )),
    };
    error.value(py).setattr("game", bad.number)?;
    // A thread's reader counts only the games of its own part of the file.
    error.value(py).setattr("game_number", bad.number + 1)?;
    Ok(error)
}

/// Works without the GIL, which a thread takes only to ask `where` about a game.
fn step(
    py: Python,
    rows: &mut bitply_batch::RowReader,
    is_wanted: Option<&Py<PyAny>>,
) -> PyResult<Step> {
    let raised = OnceLock::new();
    let ask = |record: &bitply_pgn::Record| {
        let Some(is_wanted) = is_wanted else { return true };
        raised.get().is_none()
            && Python::attach(|py| is_chosen(is_wanted.bind(py), record))
                .map_err(|error| raised.set(error))
                .unwrap_or(false)
    };
    let step = py.detach(|| rows.step(&ask));
    raised.into_inner().map_or(step.map_err(errors::batch), Err)
}

#[pymethods]
impl RowReader {
    #[new]
    #[allow(clippy::too_many_arguments)]
    fn new(
        source: Bound<PyAny>,
        fields: Vec<String>,
        layout: &str,
        batch_size: i64,
        threads: Option<i64>,
        shard: (i64, i64),
        is_wanted: Option<Py<PyAny>>,
        on_error: Option<Py<PyAny>>,
        pieces: Option<String>,
        encoding: Option<&str>,
        strict: bool,
        lenient: bool,
    ) -> PyResult<RowReader> {
        let source::Source { input, may_block, interrupt } = source::open(source, encoding)?;
        let options = PgnOptions {
            may_block,
            fields: fields.iter().map(|name| read_field(name)).collect::<PyResult<_>>()?,
            layout: read_layout(layout)?,
            batch_size: whole("batch_size", batch_size)?,
            threads: threads.map(|threads| whole("threads", threads)).transpose()?,
            skips_bad_games: on_error.is_some(),
            shard: (whole("a shard's index", shard.0)?, whole("the count of shards", shard.1)?),
            pieces,
            strict,
            lenient,
        };
        let rows = bitply_batch::RowReader::new(input, options);
        Ok(RowReader { rows: Some(rows.map_err(errors::batch)?), interrupt, is_wanted, on_error })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    /// An array for each field.
    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<Memory>>> {
        while let Some(rows) = &mut self.rows {
            py.check_signals()?;
            let had_latin_1 = rows.latin_1_line().is_some();
            let outcome = step(py, rows, self.is_wanted.as_ref());
            let outcome = self.interrupt.check(py).and(outcome);
            if let Some(line) = rows.latin_1_line().filter(|_| !had_latin_1) {
                source::warn_of_latin_1(py, line)?;
            }
            match (outcome.inspect_err(|_| self.rows = None)?, &self.on_error) {
                (Step::Batch(arrays), _) => {
                    return Ok(Some(arrays.into_iter().map(Memory::from).collect()));
                }
                (Step::Bad(bad), Some(on_error)) => {
                    drop(on_error.call1(py, (exception(py, bad)?,))?)
                }
                (Step::Bad(bad), None) => return Err(exception(py, bad)?),
                (Step::Busy, _) => {}
                (Step::End, _) => self.rows = None,
            }
        }
        Ok(None)
    }
}
