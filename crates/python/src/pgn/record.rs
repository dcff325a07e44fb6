use bitply_pgn::{Element, Reader};
use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyType, PyWeakrefReference},
};

use super::Node;
use crate::{
    convert::{self, PICKLE_VERSION},
    errors,
    position::{self, Position},
    shared_move::SharedMove,
};

/// One game of PGN, or a new one from a `Position` or a FEN. `str(record)` writes it with nothing lost.
#[pyclass(module = "bitply")]
pub struct Record {
    pub(crate) inner: bitply_pgn::Record,
    /// The game's place in the file that it was read from, from 1. Bad and skipped games count too.
    #[pyo3(get)]
    game_number: Option<u64>,
    /// The `Tags` that Python still holds, so that all who ask share one.
    tags: Option<Py<PyWeakrefReference>>,
}

/// The version, the PGN, the game's number, and any ending that an edit has overruled.
type Pickled = (u32, String, Option<u64>, String);

impl From<bitply_pgn::Record> for Record {
    fn from(inner: bitply_pgn::Record) -> Record {
        Record::numbered(inner, None)
    }
}

impl Record {
    pub(super) fn numbered(inner: bitply_pgn::Record, game_number: Option<u64>) -> Record {
        Record { inner, game_number, tags: None }
    }

    fn held_tags<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.tags.as_ref()?.bind(py).upgrade()
    }

    /// Brings the `Tags` that Python holds up to date. Only what has changed is touched, so a loop
    /// over the tags may go on.
    pub(super) fn refresh_tags(&self, py: Python) -> PyResult<()> {
        let Some(held) = self.held_tags(py) else { return Ok(()) };
        let held = held.cast::<PyDict>()?;
        let fresh = PyDict::new(py);
        fill_tags(&fresh, &self.inner)?;
        for name in held.keys() {
            if !fresh.contains(&name)? {
                held.del_item(name)?;
            }
        }
        held.update(fresh.as_mapping())
    }
}

pub fn fill_tags(tags: &Bound<PyDict>, record: &bitply_pgn::Record) -> PyResult<()> {
    record.distinct_tags().try_for_each(|(name, value)| tags.set_item(name, value))
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (start=None, *, chess960=false, variant=None))]
    fn new(
        start: Option<&Bound<PyAny>>,
        chess960: bool,
        variant: Option<&str>,
    ) -> PyResult<Record> {
        Ok(bitply_pgn::Record::from_line(&position::resolve(start, chess960, variant)?).into())
    }

    /// Each tag's name and value, in their order. Changing this dict changes the record.
    #[getter]
    fn tags<'py>(this: &Bound<'py, Record>) -> PyResult<Bound<'py, PyAny>> {
        static TAGS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = this.py();
        if let Some(tags) = this.try_borrow()?.held_tags(py) {
            return Ok(tags);
        }
        let tags = TAGS.import(py, "bitply._records", "Tags")?.call0()?;
        tags.setattr(intern!(py, "_record"), this)?;
        fill_tags(tags.cast()?, &this.try_borrow()?.inner)?;
        this.try_borrow_mut()?.tags = Some(PyWeakrefReference::new(&tags)?.unbind());
        Ok(tags)
    }

    /// Sets or removes a tag for `Tags`, and brings that up to date.
    fn _put_tag(&mut self, py: Python, name: &str, value: Option<&str>) -> PyResult<()> {
        let spellings: Vec<String> =
            self.inner.tags_named(name).map(|(name, _)| name.into()).collect();
        let outcome = match value {
            Some(value) => self.inner.set_tag(name, value),
            None => self.inner.remove_tag(name),
        };
        outcome.map_err(|error| errors::pgn(py, error))?;
        let Some(held) = self.held_tags(py) else { return Ok(()) };
        let held = held.cast::<PyDict>()?;
        match self.inner.tags_named(name).next() {
            Some((name, value)) => held.set_item(name, value),
            None => spellings.iter().try_for_each(|name| {
                if held.contains(name)? { held.del_item(name) } else { Ok(()) }
            }),
        }
    }

    /// The node before the first move.
    #[getter]
    fn root(this: Bound<Record>) -> PyResult<Node> {
        let id = this.try_borrow()?.inner.root().id();
        Ok(Node { record: this.unbind(), id })
    }

    /// The rules that its `Variant` tag names, such as `"chess"` or `"atomic"`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.inner.variant().name()
    }

    /// `"1-0"`, `"0-1"`, `"1/2-1/2"` or `"*"`.
    #[getter]
    fn result(&self) -> String {
        self.inner.result().to_string()
    }

    /// How the board stands after the main line, whatever the result says.
    #[getter]
    fn status(&self) -> &'static str {
        self.inner.status().code()
    }

    /// What was wrong with the game although it could be read, each with its line.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.inner.warnings().iter().map(ToString::to_string).collect()
    }

    /// The game in the standard's strict export format. If that changes any text, it warns.
    fn export(&self, py: Python) -> PyResult<String> {
        for message in self.inner.export_warnings() {
            py.import("warnings")?.call_method1("warn", (message,))?;
        }
        Ok(self.inner.export().to_string())
    }

    /// The moves that were played, without variations.
    fn main_line(&self) -> Vec<SharedMove> {
        self.inner.main_line().map(|mv| SharedMove::new(mv, self.inner.start())).collect()
    }

    /// The whole movetext: moves, comments as `str`, NAGs as `int`, and variations as lists of those.
    fn elements<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut line = Vec::new();
        let mut parents = Vec::new();
        for element in self.inner.elements() {
            match element {
                Element::Move(mv) => {
                    line.push(SharedMove::new(mv, self.inner.start()).into_bound_py_any(py)?)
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
        self.inner.start().clone().into()
    }

    /// The position after the main line, with the moves that led to it.
    fn end(&self) -> Position {
        self.inner.line().into()
    }

    fn __eq__(&self, other: PyRef<Record>) -> bool {
        self.inner == other.inner
    }

    fn _repr_svg_(&self) -> String {
        self.inner.end().svg(self.inner.main_line().last()).to_string()
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        let [white, black] = ["White", "Black"].map(|tag| self.inner.tag(tag).unwrap_or("?"));
        format!("<Record {white:?} - {black:?} {}>", self.inner.result())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        Ok((
            py.get_type::<Record>().getattr("_restore")?,
            (
                PICKLE_VERSION,
                self.inner.to_string(),
                self.game_number,
                self.inner.overruled_ending(),
            ),
        ))
    }

    #[staticmethod]
    #[pyo3(signature = (version, text, game_number=None, overruled_ending=""))]
    fn _restore(
        py: Python,
        version: u32,
        text: &str,
        game_number: Option<u64>,
        overruled_ending: &str,
    ) -> PyResult<Record> {
        convert::check_pickle(version)?;
        let game = Reader::new(text.as_bytes())
            .trusting()
            .next()
            .ok_or_else(|| errors::other("bad_argument", "the pickle is damaged"))?;
        let mut game = game.map_err(|error| errors::pgn(py, error))?;
        game.set_overruled_ending(overruled_ending);
        Ok(Record::numbered(game, game_number))
    }
}
