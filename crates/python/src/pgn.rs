use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bitply_pgn::{Element, Reader};
use bitply_text::{CodePage, Input, unpacked};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyOSError, PyUnicodeWarning},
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

    /// What was wrong with the game although it could be read, each with its line.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// The game in the standard's strict export format.
    fn export(&self) -> String {
        self.0.export().to_string()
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
                let message = format!(
                    "line {line} is not UTF-8, and is read as Latin-1; if it is in another code page, pass encoding="
                );
                py.import("warnings")?
                    .call_method1("warn", (message, py.get_type::<PyUnicodeWarning>()))?;
            }
            match (game, &self.on_error) {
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
    let mut games = Reader::new(open(source, encoding)?).strict(strict).lenient(lenient);
    if let Some(letters) = pieces {
        games = games.pieces(letters).map_err(|error| errors::pgn(py, error))?;
    }
    Ok(PgnReader { games, on_error })
}

fn open(source: Bound<PyAny>, encoding: Option<&str>) -> PyResult<Input> {
    let code_page = encoding.map(CodePage::named).transpose();
    let code_page = code_page.map_err(|message| errors::other("bad_argument", message))?;
    let input = if source.hasattr("read")? {
        if code_page.is_some()
            && source.is_instance(&source.py().import("io")?.getattr("TextIOBase")?)?
        {
            return Err(errors::other(
                "bad_argument",
                "a file in text mode is decoded already, so it takes no encoding",
            ));
        }
        unpacked(FileObject { file: source.unbind(), unread: VecDeque::new() }, Path::new(""))
    } else {
        let path: PathBuf = source.extract()?;
        let named = |error: io::Error| {
            PyOSError::new_err((error.raw_os_error(), error.to_string(), source.unbind()))
        };
        unpacked(File::open(&path).map_err(named)?, &path)
    };
    Ok(match code_page {
        Some(code_page) => code_page.decode(input),
        None => input,
    })
}
