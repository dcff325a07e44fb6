//! The strings that results are made of. Each is made once, so a call allocates none.

use bitply_core::{Bitboard, Color, Piece, PieceKind, Square};
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString},
};

pub type Name<'py> = &'py Bound<'py, PyString>;

/// A string for each of `N` things, made when it is first asked for.
struct Names<const N: usize>([PyOnceLock<Py<PyString>>; N]);

impl<const N: usize> Names<N> {
    const fn new() -> Names<N> {
        Names([const { PyOnceLock::new() }; N])
    }

    #[inline]
    fn get<'py>(&'static self, py: Python<'py>, index: usize, name: impl ToString) -> Name<'py> {
        self.0[index].get_or_init(py, || PyString::intern(py, &name.to_string()).unbind()).bind(py)
    }
}

#[inline]
pub fn square(py: Python<'_>, square: Square) -> Name<'_> {
    static NAMES: Names<64> = Names::new();
    NAMES.get(py, square.index(), square)
}

pub fn squares(py: Python<'_>, set: Bitboard) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, set.into_iter().map(|each| square(py, each)))
}

#[inline]
pub fn color(py: Python<'_>, color: Color) -> Name<'_> {
    static NAMES: Names<2> = Names::new();
    NAMES.get(py, color.index(), color.name())
}

/// For a standard kind.
#[inline]
pub fn kind(py: Python<'_>, kind: PieceKind) -> Name<'_> {
    static NAMES: Names<6> = Names::new();
    NAMES.get(py, kind.index(), kind)
}

/// For a standard piece.
#[inline]
pub fn letter(py: Python<'_>, piece: Piece) -> Name<'_> {
    static NAMES: Names<12> = Names::new();
    NAMES.get(py, piece.index(), piece.letter())
}
