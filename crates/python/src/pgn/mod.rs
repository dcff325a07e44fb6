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
    games: Reader<Input>,
    on_error: Option<Py<PyAny>>,
}

#[pymethods]
impl PgnReader {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Record>> {
        loop {
            py.check_signals()?;
            let had_latin_1 = self.games.latin_1_line().is_some();
            let game = self.games.next().transpose();
            if let Some(line) = self.games.latin_1_line().filter(|_| !had_latin_1) {
                source::warn_of_latin_1(py, line)?;
            }
            match (game, &self.on_error) {
                (Ok(game), _) => return Ok(game.map(Record::from)),
                (Err(error), Some(on_error)) if error.io_error().is_none() => {
                    on_error.call1(py, (errors::pgn(py, error),))?;
                }
                (Err(error), _) => return Err(errors::pgn(py, error)),
            }
        }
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
    let mut games = Reader::new(source::open(source, encoding)?).strict(strict).lenient(lenient);
    if let Some(letters) = pieces {
        games = games.pieces(letters).map_err(|error| errors::pgn(py, error))?;
    }
    Ok(PgnReader { games, on_error })
}
