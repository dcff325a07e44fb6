//! The arguments that every reader of PGN takes.

use std::{
    io::{self, Empty},
    sync::OnceLock,
};

use bitply_pgn::{Filter, PgnError, Reader, Record};
use pyo3::{
    prelude::*,
    types::{PyDict, PyString},
};

use super::record::fill_tags;
use crate::{
    convert::{self, whole},
    errors,
};

/// As keyword arguments, or from a dict that has them all.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ReadOptions<'py> {
    pub r#where: Option<Py<PyAny>>,
    pub on_error: Option<Py<PyAny>>,
    pub variant: Option<String>,
    pub pieces: Option<String>,
    pub encoding: Option<String>,
    pub strict: bool,
    pub lenient: bool,
    pub shard: (i64, i64),
    pub tag: Option<Bound<'py, PyAny>>,
    pub position: Option<Bound<'py, PyAny>>,
    pub material: Option<Bound<'py, PyAny>>,
}

impl ReadOptions<'_> {
    /// A reader with no input, which has these settings.
    pub fn settings(&self, py: Python) -> PyResult<Reader<Empty>> {
        let refused = |error: PgnError| errors::other(error.code(), error);
        let mut filter = Filter::new();
        let with_tag: fn(Filter, &str) -> Result<Filter, PgnError> = Filter::tag;
        for (tests, with) in [
            (&self.tag, with_tag),
            (&self.position, Filter::position),
            (&self.material, Filter::material),
        ] {
            for test in tests.as_ref().map(texts).transpose()?.unwrap_or_default() {
                filter = with(filter, &test).map_err(refused)?;
            }
        }
        let (index, count) = self.shard;
        let reader = Reader::new(io::empty())
            .variant(convert::variant(self.variant.as_deref())?)
            .strict(self.strict)
            .lenient(self.lenient)
            .matching(filter)
            .shard(whole("a shard's index", index)?, whole("the count of shards", count)?);
        let mut letters = self.pieces.iter();
        letters
            .try_fold(reader.map_err(refused)?, |reader, letters| reader.pieces(letters))
            .map_err(|error| errors::pgn(py, error))
    }
}

/// One test or many. A `Position` stands for its FEN.
fn texts(tests: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let text = |test: &Bound<PyAny>| match test.cast::<crate::position::Position>() {
        Ok(position) => Ok(position.try_borrow()?.current().fen().to_string()),
        Err(_) => test.extract(),
    };
    match tests.try_iter() {
        Ok(many) if !tests.is_instance_of::<PyString>() => many.map(|test| text(&test?)).collect(),
        _ => Ok(vec![text(tests)?]),
    }
}

pub fn threads(threads: Option<i64>) -> PyResult<usize> {
    let threads = threads.map(|threads| whole("threads", threads)).transpose()?;
    bitply_pgn::parallel::thread_count(threads).map_err(|error| errors::other(error.code(), error))
}

/// Asks a `where` function about a game's tags.
pub fn is_chosen(is_wanted: &Bound<PyAny>, record: &Record) -> PyResult<bool> {
    let tags = PyDict::new(is_wanted.py());
    fill_tags(&tags, record)?;
    is_wanted.call1((tags,))?.is_truthy()
}

/// Does some reading without the GIL, which a thread takes only to ask `where` about a game.
pub fn detached<T: Send>(
    py: Python,
    is_wanted: Option<&Py<PyAny>>,
    read: impl FnOnce(&(dyn Fn(&Record) -> bool + Sync)) -> T + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let ask = |record: &Record| {
        let Some(is_wanted) = is_wanted else { return true };
        raised.get().is_none()
            && Python::attach(|py| is_chosen(is_wanted.bind(py), record))
                .map_err(|error| raised.set(error))
                .unwrap_or(false)
    };
    let outcome = py.detach(|| read(&ask));
    raised.into_inner().map_or(Ok(outcome), Err)
}
