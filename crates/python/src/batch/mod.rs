//! The native half of `bitply.batch`.

mod env;
mod env_pickle;
mod rows;

use bitply_batch::{Action, Layout};
use bitply_core::PieceKind;
use bitply_game::Line;
use bitply_glue::or_chess960;
pub use env::Env;
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyDict, PyTuple},
};
pub use rows::RowReader;

use crate::{
    convert::only_chess,
    errors,
    game::Game,
    moves::Move,
    position::{self, Position},
    shared_move::SharedMove,
};

const BATCH: &str = "bitply.batch";
pub const MOVE_SLOTS: usize = Layout::Absolute.actions();

/// Memory that `numpy.asarray` takes over without a copy. The array keeps this object alive.
#[pyclass(module = "bitply._native", frozen)]
pub struct Memory {
    array: bitply_batch::Array,
    address: usize,
}

impl From<bitply_batch::Array> for Memory {
    fn from(mut array: bitply_batch::Array) -> Memory {
        Memory { address: array.address(), array }
    }
}

#[pymethods]
impl Memory {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let byte_order = if cfg!(target_endian = "little") { '<' } else { '>' };
        let is_read_only = false;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, self.array.shape())?)?;
        interface.set_item("typestr", format!("{byte_order}{}", self.array.dtype()))?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}

fn read_layout(name: &str) -> PyResult<Layout> {
    match name {
        "absolute" => Ok(Layout::Absolute),
        "alphazero" => Ok(Layout::AlphaZero),
        _ => Err(errors::other(
            "bad_argument",
            format!("layout cannot be {name:?}; there are absolute and alphazero"),
        )),
    }
}

fn read_all<T>(
    items: &Bound<PyAny>,
    read: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let read_one = |(index, item): (usize, PyResult<Bound<PyAny>>)| {
        items.py().check_signals()?;
        read(&item?).inspect_err(|error| {
            let exception = error.value(items.py());
            let _ = exception.setattr("args", (format!("position {index}: {exception}"),));
        })
    };
    items.try_iter()?.enumerate().map(read_one).collect()
}

/// A `Game`, a `Position` or a FEN, with the moves that led to it.
fn read_line(item: &Bound<PyAny>, chess960: bool) -> PyResult<Line> {
    let line = match item.cast::<Game>() {
        Ok(game) => or_chess960(game.try_borrow()?.0.line().clone(), chess960),
        Err(_) => position::resolve(Some(item), chess960, None)?,
    };
    only_chess(BATCH, line.position()).map(|()| line)
}

fn read_position(item: &Bound<PyAny>) -> PyResult<bitply_core::Position> {
    let position = match item.cast::<Position>() {
        Ok(position) => position.try_borrow()?.current().clone(),
        Err(_) => read_line(item, false)?.position().clone(),
    };
    only_chess(BATCH, &position).map(|()| position)
}

#[pyfunction]
pub fn planes(positions: &Bound<PyAny>, layout: &str) -> PyResult<Memory> {
    let layout = read_layout(layout)?;
    let lines = read_all(positions, |item| read_line(item, false))?;
    positions
        .py()
        .detach(|| layout.planes(lines.into_iter()))
        .map(Memory::from)
        .map_err(errors::batch)
}

#[pyfunction]
pub fn legal_move_masks(positions: &Bound<PyAny>, layout: &str) -> PyResult<Memory> {
    let py = positions.py();
    let layout = read_layout(layout)?;
    let positions = read_all(positions, read_position)?;
    py.detach(|| layout.masks(&positions)).map(Memory::from).map_err(errors::batch)
}

#[pyfunction]
pub fn legal_move_counts<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
    let py = positions.py();
    let positions = read_all(positions, read_position)?;
    let counts = py.detach(|| bitply_perft::count_legal_moves(&positions));
    Ok(PyByteArray::new(py, bytemuck::cast_slice(&counts)))
}

/// A move's place in a row of `legal_move_masks`. A null move has none.
#[pyfunction]
#[pyo3(signature = (mv, /, *, layout="absolute"))]
pub fn move_index(mv: PyRef<Move>, layout: &str) -> PyResult<usize> {
    if mv.is_null() {
        return Err(errors::other("bad_argument", "a null move has no index"));
    }
    if mv.inner.is_drop() || mv.inner.promotion() == Some(PieceKind::KING) {
        let message = format!(
            "{BATCH} holds only standard chess, so a drop or a promotion to a king has no index"
        );
        return Err(errors::other("unsupported_variant", message));
    }
    let action = Action {
        mover: mv.inner.piece().color(),
        from: mv.inner.from(),
        to: mv.written_to(),
        promotion: mv.inner.promotion(),
    };
    Ok(read_layout(layout)?.index(action))
}

/// The legal move at this place in the position's row of `legal_move_masks`, if there is one.
#[pyfunction]
#[pyo3(signature = (position, index, *, layout="absolute"))]
pub fn move_at(
    position: PyRef<Position>,
    index: i64,
    layout: &str,
) -> PyResult<Option<SharedMove>> {
    only_chess(BATCH, position.current())?;
    let found = read_layout(layout)?.move_at(position.current(), index);
    Ok(found.map(|mv| SharedMove::new(mv, position.current())))
}
