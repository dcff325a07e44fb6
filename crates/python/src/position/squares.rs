//! What stands on the squares, and what it attacks.

use bitply_core::{Bitboard, Color, attacks};
use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};

use super::Position;
use crate::{
    convert::{self, SquareArgument},
    names::{self, Name},
};

#[pymethods]
impl Position {
    /// The letter of the piece on a square, in upper case for White.
    fn piece_at<'py>(&self, py: Python<'py>, square: SquareArgument) -> Option<Name<'py>> {
        self.current().piece_at(square.0).map(|piece| names::letter(py, piece))
    }

    /// Each occupied square, with its piece's letter.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = PyDict::new(py);
        let mut pieces = Color::ALL.into_iter().flat_map(|color| self.current().pieces(color));
        pieces.try_for_each(|(piece, square)| {
            board.set_item(names::square(py, square), names::letter(py, piece))
        })?;
        Ok(board)
    }

    /// The squares of the pieces of one kind, one colour, both or neither, as an integer.
    /// Bit 0 is a1, bit 1 is b1 and bit 63 is h8, as in `bitply.SQUARES`.
    #[pyo3(signature = (kind=None, color=None))]
    fn bitboard(&self, kind: Option<&str>, color: Option<&str>) -> PyResult<u64> {
        self.select(kind, color).map(Bitboard::bits)
    }

    /// The squares of one side's pieces of one kind, such as `"knight"`, from a1 to h8.
    fn pieces<'py>(
        &self,
        py: Python<'py>,
        kind: &str,
        color: &str,
    ) -> PyResult<Bound<'py, PyList>> {
        names::squares(py, self.select(Some(kind), Some(color))?)
    }

    /// The square of one side's king. In Horde, Antichess and Atomic there may be none.
    fn king<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Option<Name<'py>>> {
        let king = self.current().find_king(convert::color(color)?);
        Ok(king.map(|square| names::square(py, square)))
    }

    /// The squares that the piece on a square attacks or defends, whether or not it is pinned.
    fn attacks<'py>(
        &self,
        py: Python<'py>,
        square: SquareArgument,
    ) -> PyResult<Bound<'py, PyList>> {
        names::squares(py, self.current().attacks_from(square.0))
    }

    /// The squares of the pieces that give check.
    fn checkers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names::squares(py, self.current().checkers())
    }

    /// The squares of one side's pieces that attack a square, pinned or not. With `occupied`, a
    /// bitboard or some squares, only those squares block a slider.
    #[pyo3(signature = (square, by, occupied=None))]
    fn attackers<'py>(
        &self,
        py: Python<'py>,
        square: SquareArgument,
        by: &str,
        occupied: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let occupied = occupied.map_or(Ok(self.current().occupied()), convert::bitboard)?;
        names::squares(py, self.current().attackers_given(square.0, convert::color(by)?, occupied))
    }

    /// The whole rank, file or diagonal along which the piece on a square is pinned to its king.
    /// It is empty if the piece is not pinned.
    fn pin_line<'py>(
        &self,
        py: Python<'py>,
        square: SquareArgument,
    ) -> PyResult<Bound<'py, PyList>> {
        let position = self.current();
        let owner = position.piece_at(square.0).map(|piece| piece.color());
        let owner = owner.filter(|&color| position.pinned(color).contains(square.0));
        let king = owner.and_then(|color| position.find_king(color));
        names::squares(py, king.map_or(Bitboard::EMPTY, |king| attacks::line(king, square.0)))
    }

    /// The squares of one side's pieces that shield their king.
    fn pinned<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Bound<'py, PyList>> {
        names::squares(py, self.current().pinned(convert::color(color)?))
    }
}

impl Position {
    #[inline]
    fn select(&self, kind: Option<&str>, color: Option<&str>) -> PyResult<Bitboard> {
        let mut squares = self.current().occupied();
        if let Some(kind) = kind {
            squares &= self.current().by_kind(convert::kind(kind)?);
        }
        if let Some(color) = color {
            squares &= self.current().by_color(convert::color(color)?);
        }
        Ok(squares)
    }
}

/// The squares strictly between two others, from a1 to h8. There are none unless the two share a
/// rank, a file or a diagonal.
#[pyfunction]
#[pyo3(signature = (first, second, /))]
pub fn between<'py>(
    py: Python<'py>,
    first: SquareArgument,
    second: SquareArgument,
) -> PyResult<Bound<'py, PyList>> {
    names::squares(py, attacks::between(first.0, second.0))
}
