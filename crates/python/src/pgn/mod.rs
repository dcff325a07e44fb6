//! Reading PGN, and its games as records and trees.

mod node;
pub mod options;
mod record;
pub mod source;

use bitply_pgn::Reader;
use bitply_text::Input;
pub use node::Node;
use options::{ReadOptions, is_chosen};
use pyo3::prelude::*;
pub use record::Record;

use crate::errors;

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
/// `tag`, `position` and `material` each take one test or a list, and are far quicker.
/// `shard=(index, count)` reads every `count`-th game, beginning with game `index` from 0.
/// A bad game raises `PgnError`, or is handed to `on_error`. Either way the next can still be read.
/// `.zst`, `.gz` and `.bz2` are decompressed. The other arguments are the flags of `bitply pgn`.
#[pyfunction]
#[pyo3(
    signature = (source, *, r#where=None, on_error=None, tag=None, position=None, material=None, shard=(0, 1), variant=None, pieces=None, encoding=None, strict=false, lenient=false),
)]
#[allow(clippy::too_many_arguments)]
pub fn read_pgn<'py>(
    source: Bound<'py, PyAny>,
    r#where: Option<Py<PyAny>>,
    on_error: Option<Py<PyAny>>,
    tag: Option<Bound<'py, PyAny>>,
    position: Option<Bound<'py, PyAny>>,
    material: Option<Bound<'py, PyAny>>,
    shard: (i64, i64),
    variant: Option<String>,
    pieces: Option<String>,
    encoding: Option<String>,
    strict: bool,
    lenient: bool,
) -> PyResult<PgnReader> {
    let options = ReadOptions {
        r#where,
        on_error,
        variant,
        pieces,
        encoding,
        strict,
        lenient,
        shard,
        tag,
        position,
        material,
    };
    let settings = options.settings(source.py())?;
    let source::Source { input, interrupt } = source::open(source, options.encoding.as_deref())?;
    let games = Some(settings.for_input(input));
    Ok(PgnReader { games, interrupt, is_wanted: options.r#where, on_error: options.on_error })
}
