//! The bytes of the arrays of `bitply.batch`, which gives them their shapes.

use bitply_core::{Color, PieceKind};
use pyo3::{prelude::*, types::PyByteArray};

use crate::{convert, errors, moves::Move, position::Position};

const PAIRS: usize = 64 * 64;
/// Each pair of squares, then 8 files by 3 directions by 3 pieces of underpromotion.
pub const MOVE_SLOTS: usize = PAIRS + 8 * 3 * 3;

fn read_all(items: &Bound<PyAny>) -> PyResult<Vec<bitply_core::Position>> {
    let read = |(index, item): (usize, PyResult<Bound<PyAny>>)| {
        convert::position(Some(&item?), false).inspect_err(|error| {
            let exception = error.value(items.py());
            let _ = exception.setattr("args", (format!("position {index}: {exception}"),));
        })
    };
    items.try_iter()?.enumerate().map(read).collect()
}

/// One zeroed row for each position, filled without the GIL.
fn rows<'py>(
    items: &Bound<'py, PyAny>,
    width: usize,
    fill: impl Fn(&bitply_core::Position, &mut [u8]) + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, positions) = (items.py(), read_all(items)?);
    PyByteArray::new_with(py, positions.len() * width, |bytes| {
        py.detach(|| {
            positions
                .iter()
                .zip(bytes.chunks_mut(width))
                .for_each(|(position, row)| fill(position, row))
        });
        Ok(())
    })
}

fn index(mv: &Move) -> usize {
    let (from, to) = (mv.from, mv.written_to);
    match mv.promotion.filter(|&kind| kind != PieceKind::QUEEN) {
        None => from.index() * 64 + to.index(),
        Some(kind) => {
            let direction = usize::from((to.column() + 1).saturating_sub(from.column()));
            PAIRS + (usize::from(from.column()) * 3 + direction) * 3 + kind.index() - 1
        }
    }
}

#[pyfunction]
pub fn planes<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
    rows(positions, 12 * 64, |position, row| {
        for (piece, square) in Color::ALL.into_iter().flat_map(|color| position.pieces(color)) {
            row[(piece.color().index() * 6 + piece.kind().index()) * 64 + square.index()] = 1;
        }
    })
}

#[pyfunction]
pub fn legal_move_masks<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
    rows(positions, MOVE_SLOTS, |position, row| {
        position.legal_moves().iter().for_each(|&mv| row[index(&Move::new(mv, position))] = 1);
    })
}

#[pyfunction]
pub fn legal_move_counts<'py>(positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, positions) = (positions.py(), read_all(positions)?);
    let counts = py.detach(|| bitply_perft::count_legal_moves(&positions));
    Ok(PyByteArray::new(py, &counts.into_iter().flat_map(u32::to_ne_bytes).collect::<Vec<_>>()))
}

/// A move's place in a row of `legal_move_masks`. A null move has none.
#[pyfunction]
#[pyo3(signature = (mv, /))]
pub fn move_index(mv: PyRef<Move>) -> PyResult<usize> {
    if mv.is_null() {
        Err(errors::other("bad_argument", "a null move has no index"))
    } else {
        Ok(index(&mv))
    }
}

/// The legal move at this place in the position's row of `legal_move_masks`, if there is one.
#[pyfunction]
pub fn move_at(position: PyRef<Position>, index: i64) -> Option<Move> {
    let moves = position.inner.legal_moves();
    moves
        .iter()
        .map(|&mv| Move::new(mv, &position.inner))
        .find(|mv| self::index(mv) as i64 == index)
}
