use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use bitply_pgn::{Evaluation, NodeId, NodeMut, PgnError};
use pyo3::{prelude::*, types::PyTuple};

use super::Record;
use crate::{convert, errors, moves::Move, position::Position, shared_move::SharedMove};

/// A position in a record's tree, with the move that led to it. Changing it changes the record.
#[pyclass(module = "bitply", frozen, freelist = 256)]
pub struct Node {
    pub(super) record: Py<Record>,
    pub(super) id: NodeId,
}

fn removed() -> PyErr {
    errors::other("removed_node", "the node was removed from its record")
}

fn read_nags(nags: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    nags.try_iter()?.map(|nag| convert::whole("a glyph", nag?.extract::<i64>()?)).collect()
}

impl Node {
    fn read<T>(&self, py: Python, look: impl FnOnce(bitply_pgn::Node) -> T) -> PyResult<T> {
        self.record.try_borrow(py)?.inner.node(self.id).map(look).ok_or_else(removed)
    }

    fn edit<T>(
        &self,
        py: Python,
        change: impl FnOnce(NodeMut) -> Result<T, PgnError>,
    ) -> PyResult<T> {
        let mut record = self.record.try_borrow_mut(py)?;
        let outcome = change(record.inner.node_mut(self.id).ok_or_else(removed)?);
        // An edit of the main line changes `Result` and `PlyCount`.
        record.refresh_tags(py)?;
        outcome.map_err(|error| errors::pgn(py, error))
    }

    fn relative(&self, py: Python, id: NodeId) -> Node {
        Node { record: self.record.clone_ref(py), id }
    }
}

#[pymethods]
impl Node {
    /// The node before this one's move. The root has none.
    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Node>> {
        self.read(py, |node| node.parent().map(|parent| self.relative(py, parent.id())))
    }

    /// The nodes after one more move: the main line first, and then the variations.
    #[getter]
    fn children(&self, py: Python) -> PyResult<Vec<Node>> {
        self.read(py, |node| node.children().map(|child| self.relative(py, child.id())).collect())
    }

    /// The nodes after this one on its own line: its first child, that node's first child, and so on.
    fn mainline(&self, py: Python) -> PyResult<Vec<Node>> {
        self.read(py, |node| node.mainline().map(|later| self.relative(py, later.id())).collect())
    }

    /// The last node of `mainline()`, or this node if it has no child.
    fn end(&self, py: Python) -> PyResult<Node> {
        self.read(py, |node| self.relative(py, node.end().id()))
    }

    /// The move that led here. The root has none.
    #[getter(r#move)]
    fn played(&self, py: Python) -> PyResult<Option<SharedMove>> {
        self.read(py, |node| node.played().map(|mv| SharedMove::new(mv, node.position())))
    }

    /// That move in standard algebraic notation.
    #[getter]
    fn san(&self, py: Python) -> PyResult<Option<String>> {
        self.read(py, |node| Some(node.parent()?.position().san(node.played()?).to_string()))
    }

    /// A copy of the position after the move, with the moves that led to it.
    fn position(&self, py: Python) -> PyResult<Position> {
        self.read(py, |node| node.line().clone().into())
    }

    /// The comments after the move as one text, commands such as `[%clk 0:03:00]` included.
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        self.read(py, |node| node.comment().into())
    }

    #[setter]
    fn set_comment(&self, py: Python, text: &str) -> PyResult<()> {
        self.edit(py, |mut node| node.set_comment(text))
    }

    /// The comment before the first move of a variation. No other node can be given one.
    #[getter]
    fn starting_comment(&self, py: Python) -> PyResult<String> {
        self.read(py, |node| node.starting_comment().into())
    }

    #[setter]
    fn set_starting_comment(&self, py: Python, text: &str) -> PyResult<()> {
        self.edit(py, |mut node| node.set_starting_comment(text))
    }

    /// The numeric annotation glyphs: 1 for `!`, 2 for `?` and so on. Assign to change them.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.read(py, |node| PyTuple::new(py, node.nags()))?
    }

    #[setter]
    fn set_nags(&self, nags: &Bound<PyAny>) -> PyResult<()> {
        let numbers = read_nags(nags)?;
        self.edit(nags.py(), |mut node| {
            node.set_nags(&numbers);
            Ok(())
        })
    }

    /// The mover's seconds left, from `[%clk 0:03:00]` in the comment.
    #[getter]
    fn clock(&self, py: Python) -> PyResult<Option<f64>> {
        self.read(py, |node| node.clock().map(|left| left.as_secs_f64()))
    }

    #[setter]
    fn set_clock(&self, py: Python, seconds: Option<f64>) -> PyResult<()> {
        let left = seconds.map(Duration::try_from_secs_f64).transpose();
        let left = left.map_err(|_| {
            errors::other("bad_argument", "a clock must be a number of seconds from 0")
        })?;
        self.edit(py, |mut node| node.set_clock(left))
    }

    /// An engine's view, from `[%eval 0.17]` or `[%eval #-3]` in the comment.
    #[getter]
    fn evaluation<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (evaluation, depth) =
            self.read(py, |node| (node.evaluation(), node.evaluation_depth()))?;
        let fields = match evaluation {
            Some(Evaluation::Centipawns(centipawns)) => (Some(centipawns), None, depth),
            Some(Evaluation::Mate(moves)) => (None, Some(moves), depth),
            _ => return Ok(None),
        };
        py.import("bitply._records")?.call_method1("Evaluation", fields).map(Some)
    }

    #[setter]
    fn set_evaluation(
        &self,
        py: Python,
        fields: Option<(Option<i64>, Option<i64>, Option<i64>)>,
    ) -> PyResult<()> {
        let evaluation = match fields {
            None => None,
            Some((Some(score), None, _)) => {
                Some(Evaluation::Centipawns(convert::whole("centipawns", score)?))
            }
            Some((None, Some(moves), _)) => Some(Evaluation::Mate(convert::whole("mate", moves)?)),
            _ => {
                return Err(errors::other(
                    "bad_argument",
                    "an Evaluation has either centipawns or mate",
                ));
            }
        };
        let depth = fields
            .and_then(|(.., depth)| depth)
            .map(|depth| convert::whole("depth", depth))
            .transpose()?;
        self.edit(py, |mut node| node.set_evaluation_with_depth(evaluation, depth))
    }

    /// The child after a `Move` or its text. If there is none yet, it is added last.
    #[pyo3(signature = (mv, /))]
    fn add(&self, mv: &Bound<PyAny>) -> PyResult<Node> {
        let py = mv.py();
        let mv = self.read(py, |node| Move::resolve(mv, node.position()))??;
        self.edit(py, |node| Ok(self.relative(py, node.add_move(mv)?.as_node().id())))
    }

    /// Adds a new last child, even if another child has the same move. If it is the only child, it
    /// starts no variation, so its `starting_comment` joins its `comment`.
    #[pyo3(signature = (mv, /, *, comment="", starting_comment="", nags=None))]
    fn add_variation(
        &self,
        mv: &Bound<PyAny>,
        comment: &str,
        starting_comment: &str,
        nags: Option<&Bound<PyAny>>,
    ) -> PyResult<Node> {
        let py = mv.py();
        let mv = self.read(py, |node| Move::resolve(mv, node.position()))??;
        let nags = nags.map(read_nags).transpose()?.unwrap_or_default();
        self.edit(py, |node| {
            let mut child = node.add_variation(mv)?;
            child.set_nags(&nags);
            if child.as_node().starts_variation() {
                child.set_starting_comment(starting_comment)?;
                child.set_comment(comment)?;
            } else {
                child.set_comment(format!("{starting_comment} {comment}").trim())?;
            }
            Ok(self.relative(py, child.as_node().id()))
        })
    }

    /// Makes this node the first of its parent's children. Unlike `promote`, it moves no earlier node.
    fn promote_to_main(&self, py: Python) -> PyResult<()> {
        self.edit(py, |mut node| {
            node.promote_to_main();
            Ok(())
        })
    }

    /// Makes the variation that holds this node the first at the place where it branches off.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.edit(py, |mut node| {
            node.promote();
            Ok(())
        })
    }

    /// Removes this node and all that follows it.
    fn remove(&self, py: Python) -> PyResult<()> {
        self.edit(py, |node| node.remove())
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.record.as_ptr(), self.id))
    }

    fn __repr__(&self, py: Python) -> String {
        let name = self.san(py).map_or("removed".into(), |san| san.unwrap_or("root".into()));
        format!("<Node {name}>")
    }
}
