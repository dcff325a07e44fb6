use bitply_batch::{BadGame, Cause, Field, PgnOptions, Step};
use bitply_pgn::parallel::Parts;
use pyo3::prelude::*;

use super::{Memory, read_layout};
use crate::{
    convert::whole,
    errors,
    pgn::{
        options::{self, ReadOptions},
        source,
    },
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
    Ok(error)
}

#[pymethods]
impl RowReader {
    #[new]
    fn new(
        source: Bound<PyAny>,
        fields: Vec<String>,
        layout: &str,
        batch_size: i64,
        threads: Option<i64>,
        reading: ReadOptions,
    ) -> PyResult<RowReader> {
        let settings = reading.settings(source.py())?;
        let threads = options::threads(threads)?;
        let source::Source { input, interrupt } =
            source::open(source, reading.encoding.as_deref())?;
        let options = PgnOptions {
            fields: fields.iter().map(|name| read_field(name)).collect::<PyResult<_>>()?,
            layout: read_layout(layout)?,
            batch_size: whole("batch_size", batch_size)?,
            threads: Some(threads),
            skips_bad_games: reading.on_error.is_some(),
        };
        let rows = bitply_batch::RowReader::new(Parts::new(input, &settings, threads), options);
        let ReadOptions { r#where: is_wanted, on_error, .. } = reading;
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
            let outcome = options::detached(py, self.is_wanted.as_ref(), |ask| rows.step(ask));
            let outcome = outcome.and_then(|step| step.map_err(errors::batch));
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
