use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use bitply_pgn::{Element, Reader};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyOSError,
    prelude::*,
    types::{PyBytes, PyDict, PyString},
};

use crate::{
    convert::{self, PICKLE_VERSION},
    errors,
    game::Game,
    moves::Move,
    position::Position,
};

/// One game of PGN. `str(record)` writes it back with nothing lost.
#[pyclass(module = "bitply", frozen, eq)]
#[derive(PartialEq)]
pub struct Record(bitply_pgn::Record);

#[pymethods]
impl Record {
    /// Each tag's name and value, in their order.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tags = PyDict::new(py);
        for (name, value) in self.0.tags() {
            if !tags.contains(name)? {
                tags.set_item(name, value)?;
            }
        }
        Ok(tags)
    }

    /// `"1-0"`, `"0-1"`, `"1/2-1/2"` or `"*"`.
    #[getter]
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// How the board stands after the main line, whatever the result says.
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().code()
    }

    /// The moves that were played, without variations.
    fn main_line(&self) -> Vec<Move> {
        self.0.main_line().map(|mv| Move::new(mv, self.0.start())).collect()
    }

    /// The whole movetext: moves, comments as `str`, NAGs as `int`, and variations as lists of those.
    fn elements<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (mut line, mut parents) = (Vec::new(), Vec::new());
        for element in self.0.elements() {
            match element {
                Element::Move(mv) => {
                    line.push(Move::new(mv, self.0.start()).into_bound_py_any(py)?)
                }
                Element::Nag(nag) => line.push(nag.into_bound_py_any(py)?),
                Element::Comment(text) => line.push(text.into_bound_py_any(py)?),
                Element::VariationStart => parents.push(std::mem::take(&mut line)),
                Element::VariationEnd => {
                    let variation = std::mem::replace(&mut line, parents.pop().unwrap_or_default());
                    line.push(variation.into_bound_py_any(py)?);
                }
                _ => {}
            }
        }
        Ok(line)
    }

    /// The position before the first move.
    fn start(&self) -> Position {
        self.0.start().clone().into()
    }

    /// The position after the main line.
    fn end(&self) -> Position {
        self.0.end().clone().into()
    }

    /// The main line as a refereed game, which refuses null moves, and moves after a draw by rule.
    fn to_game(&self) -> PyResult<Game> {
        self.0.to_game().map(Game).map_err(errors::game)
    }

    fn _repr_svg_(&self) -> String {
        self.0.end().svg(self.0.main_line().last()).to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let [white, black] = ["White", "Black"].map(|tag| self.0.tag(tag).unwrap_or("?"));
        format!("<Record {white:?} - {black:?} {}>", self.0.result())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (u32, String))> {
        Ok((py.get_type::<Record>().getattr("_restore")?, (PICKLE_VERSION, self.0.to_string())))
    }

    #[staticmethod]
    fn _restore(py: Python, version: u32, text: &str) -> PyResult<Record> {
        convert::check_pickle(version)?;
        let game = Reader::new(text.as_bytes())
            .next()
            .ok_or_else(|| errors::other("bad_argument", "the pickle is damaged"))?;
        game.map(Record).map_err(|error| errors::pgn(py, error))
    }
}

/// A Python file, in text or binary mode.
struct FileObject {
    file: Py<PyAny>,
    /// Text may take more bytes than were asked for.
    unread: VecDeque<u8>,
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fill = |py: Python| {
            let chunk = self.file.bind(py).call_method1("read", (buffer.len(),))?;
            PyResult::Ok(match chunk.cast::<PyString>() {
                Ok(text) => text.to_str()?.as_bytes().to_vec(),
                Err(_) => chunk.cast::<PyBytes>()?.as_bytes().to_vec(),
            })
        };
        if self.unread.is_empty() {
            self.unread = Python::attach(fill).map_err(io::Error::other)?.into();
        }
        self.unread.read(buffer)
    }
}

#[pyclass(module = "bitply._native")]
pub struct PgnReader {
    games: Reader<Box<dyn Read + Send + Sync>>,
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
            match (self.games.next().transpose(), &self.on_error) {
                (Ok(game), _) => return Ok(game.map(Record)),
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
#[pyfunction]
#[pyo3(signature = (source, *, on_error=None))]
pub fn read_pgn(source: Bound<PyAny>, on_error: Option<Py<PyAny>>) -> PyResult<PgnReader> {
    let input: Box<dyn Read + Send + Sync> = if source.hasattr("read")? {
        Box::new(FileObject { file: source.unbind(), unread: VecDeque::new() })
    } else {
        let path: PathBuf = source.extract()?;
        let named = |error: io::Error| {
            PyOSError::new_err((error.raw_os_error(), error.to_string(), source.unbind()))
        };
        Box::new(File::open(path).map_err(named)?)
    };
    Ok(PgnReader { games: Reader::new(input), on_error })
}
