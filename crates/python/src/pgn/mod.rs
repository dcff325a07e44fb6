//! Reading PGN, and its games as records and trees.

mod node;
mod record;
pub mod source;

use bitply_pgn::Reader;
use bitply_text::Input;
pub use node::Node;
use pyo3::{prelude::*, types::PyDict};
pub use record::Record;

use crate::{convert, errors};

/// Asks a `where` function about a game's tags.
pub fn is_chosen(is_wanted: &Bound<PyAny>, record: &bitply_pgn::Record) -> PyResult<bool> {
    let tags = PyDict::new(is_wanted.py());
    record::fill_tags(&tags, record)?;
    is_wanted.call1((tags,))?.is_truthy()
}

#[pyclass(module = "bitply._native")]
pub struct PgnReader {
    /// Gone once a read has been interrupted, since a part of a game may be lost.
    games: Option<Reader<Input>>,
    interrupt: source::Interrupt,
    is_wanted: Option<Py<PyAny>>,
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
            let mut answer = Ok(true);
            let game = games.next_if(&mut |record| {
                if let Some(is_wanted) = &self.is_wanted {
                    answer = is_chosen(is_wanted.bind(py), record);
                }
                matches!(answer, Ok(true))
            });
            let number = games.game_number();
            if let Some(line) = games.latin_1_line().filter(|_| !had_latin_1) {
                source::warn_of_latin_1(py, line)?;
            }
            self.interrupt.check(py).inspect_err(|_| self.games = None)?;
            answer?;
            let Some(game) = game else { break };
            match (game, &self.on_error) {
                (Ok(Some(game)), _) => return Ok(Some(Record::numbered(game, Some(number)))),
                (Ok(None), _) => {}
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
/// `where` is given each game's tags, and says whether to read its moves or to skip it.
/// A bad game raises `PgnError`, or is handed to `on_error`. Either way the next can still be read.
/// `.zst`, `.gz` and `.bz2` are decompressed. The other arguments are the flags of `bitply pgn`.
#[pyfunction]
#[pyo3(signature = (source, *, r#where=None, on_error=None, variant=None, pieces=None, encoding=None, strict=false, lenient=false))]
#[allow(clippy::too_many_arguments)]
pub fn read_pgn(
    source: Bound<PyAny>,
    r#where: Option<Py<PyAny>>,
    on_error: Option<Py<PyAny>>,
    variant: Option<&str>,
    pieces: Option<&str>,
    encoding: Option<&str>,
    strict: bool,
    lenient: bool,
) -> PyResult<PgnReader> {
    let py = source.py();
    let source::Source { input, interrupt, .. } = source::open(source, encoding)?;
    let mut games =
        Reader::new(input).variant(convert::variant(variant)?).strict(strict).lenient(lenient);
    if let Some(letters) = pieces {
        games = games.pieces(letters).map_err(|error| errors::pgn(py, error))?;
    }
    Ok(PgnReader { games: Some(games), interrupt, is_wanted: r#where, on_error })
}
