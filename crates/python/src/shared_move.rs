//! A move's Python object is made once, and then shared. So a list of moves allocates only the list.

use bitply_core::Position;
use pyo3::{prelude::*, sync::PyOnceLock};

use crate::moves::Move;

/// A move as a result. It becomes the shared `Move` object.
#[derive(Clone, Copy)]
pub struct SharedMove {
    inner: bitply_core::Move,
    is_chess960: bool,
}

/// One piece's moves from one square, that capture the same kind or nothing: by target.
type Targets = [PyOnceLock<Py<Move>>; 64];
/// None, or one of six kinds.
const VICTIMS: usize = 7;

/// Only the parts that are used are allocated, which is 3 MB at most.
static MOVES: [PyOnceLock<Box<Targets>>; VICTIMS * 12 * 64] =
    [const { PyOnceLock::new() }; VICTIMS * 12 * 64];

impl SharedMove {
    #[inline]
    pub fn new(mv: bitply_core::Move, position: &Position) -> SharedMove {
        SharedMove {
            inner: mv,
            is_chess960: position.is_chess960() && mv.castling_rook().is_some(),
        }
    }
}

impl<'py> IntoPyObject<'py> for SharedMove {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let SharedMove { inner: mv, is_chess960 } = self;
        let new = || Py::new(py, Move::new(mv, is_chess960));
        let victim = mv.captured().map_or(0, |piece| 1 + piece.kind().index());
        let targets = MOVES[(victim * 12 + mv.piece().index()) * 64 + mv.from().index()]
            .get_or_init(py, || Box::new([const { PyOnceLock::new() }; 64]));
        let shared = targets[mv.to().index()].get_or_try_init(py, new)?.bind(py);
        // A few moves have the same place, such as the promotions on one square.
        let is_same = (shared.get().inner, shared.get().is_chess960) == (mv, is_chess960);
        if is_same { Ok(shared.clone()) } else { Ok(new()?.into_bound(py)) }
    }
}
