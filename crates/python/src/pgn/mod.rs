//! Reading PGN, and its games as records and trees.

mod node;
mod record;
pub mod source;

use bitply_pgn::Reader;
use bitply_text::Input;
pub use node::Node;
use pyo3::prelude::*;
pub use record::{Record, fill_tags};

use crate::errors;

#[pyclass(module = "bitply._native")]
pub struct PgnReader {
    /// Gone once a read has been interrupted, since a part of a game may be lost.
    games: Option<Reader<Input>>,
    interrupt: source::Interrupt,
    on_error: Option<Py<PyAny>>,
}

#[pymethods]
impl PgnReader {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Record>> {
        while let Some(games) = &mut self.games {
            py.check_signals()?;
            let had_latin_1 = games.latin_1_line().is_some();
            let game = games.next().transpose();
            if let Some(line) = games.latin_1_line().filter(|_| !had_latin_1) {
                source::warn_of_latin_1(py, line)?;
            }
            self.interrupt.check(py).inspect_err(|_| self.games = None)?;
            match (game, &self.on_error) {
                (Ok(game), _) => return Ok(game.map(Record::from)),
                (Err(error), Some(on_error)) if error.io_error().is_none() => {
                    on_error.call1(py, (errors::pgn(py, error),))?;
                }
                (Err(error), _) => return Err(errors::pgn(py, error)),
            }
        }
        Ok(None)
    }
}

/// Streams the games of a path or an open file, replaying every move. For text, use `io.StringIO`.
///
/// A bad game raises `PgnError`, or is handed to `on_error`. Either way the next can still be read.
/// `.zst`, `.gz` and `.bz2` are decompressed. The other arguments are the flags of `bitply pgn`.
#[pyfunction]
#[pyo3(signature = (source, *, on_error=None, pieces=None, encoding=None, strict=false, lenient=false))]
pub fn read_pgn(
    source: Bound<PyAny>,
    on_error: Option<Py<PyAny>>,
    pieces: Option<&str>,
    encoding: Option<&str>,
    strict: bool,
    lenient: bool,
) -> PyResult<PgnReader> {
    let py = source.py();
    let source::Source { input, interrupt, .. } = source::open(source, encoding)?;
    let mut games = Reader::new(input).strict(strict).lenient(lenient);
    if let Some(letters) = pieces {
        games = games.pieces(letters).map_err(|error| errors::pgn(py, error))?;
    }
    Ok(PgnReader { games: Some(games), interrupt, on_error })
}
