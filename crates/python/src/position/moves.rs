//! Listing, reading, writing and making moves.

use bitply_game::GameError;
use bitply_glue::append_san;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyList, PyString},
};

use super::Position;
use crate::{
    convert::{self, SquareArgument},
    errors,
    moves::Move,
    shared_move::SharedMove,
};

impl Position {
    fn list<'py>(
        &self,
        py: Python<'py>,
        moves: &[bitply_core::Move],
    ) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, moves.iter().map(|&mv| SharedMove::new(mv, self.current())))
    }
}

#[pymethods]
impl Position {
    /// All legal moves, in no promised order.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.list(py, &self.current().legal_moves())
    }

    /// The legal moves of the piece on one square.
    fn legal_moves_from<'py>(
        &self,
        py: Python<'py>,
        square: SquareArgument,
    ) -> PyResult<Bound<'py, PyList>> {
        self.list(py, &self.current().legal_moves_from(square.0))
    }

    /// The legal moves, and those that would leave the king in check or break a variant's own limit.
    fn pseudo_legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.list(py, &self.current().pseudo_legal_moves(self.current().turn()))
    }

    /// The legal move between two squares. `MoveError` says why there is none.
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn find_move(
        &self,
        from_square: SquareArgument,
        to_square: SquareArgument,
        promotion: Option<&str>,
    ) -> PyResult<SharedMove> {
        let promotion = promotion.map(convert::kind).transpose()?;
        let found = self.current().find_move(from_square.0, to_square.0, promotion);
        Ok(SharedMove::new(found.map_err(errors::refused)?, self.current()))
    }

    /// The number of legal moves, found without listing them.
    fn legal_move_count(&self) -> usize {
        self.current().legal_move_count()
    }

    /// The legal move that a text names. `MoveError` says why there is none.
    #[pyo3(signature = (text, /))]
    fn parse_move(&self, text: &str) -> PyResult<SharedMove> {
        Ok(SharedMove::new(
            self.current().parse_move(text).map_err(errors::refused)?,
            self.current(),
        ))
    }

    /// Whether a `Move` or its text is one of the legal moves. A null move is not.
    #[pyo3(signature = (mv, /))]
    fn is_legal(&self, mv: &Bound<PyAny>) -> PyResult<bool> {
        Ok(Move::find(mv, self.current())?.is_ok_and(|mv| !mv.is_null()))
    }

    /// A legal move in standard algebraic notation.
    #[pyo3(signature = (mv, /))]
    fn san<'py>(&self, mv: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(mv.py(), &self.current().san(Move::resolve(mv, self.current())?)))
    }

    /// Moves from this position on, with their numbers: `1. d4 Nf6 2. c4`. The position is not changed.
    #[pyo3(signature = (moves, /))]
    fn san_line(&self, moves: &Bound<PyAny>) -> PyResult<String> {
        if moves.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected a list of moves; use text.split()"));
        }
        let (mut line, mut position) = (String::new(), self.current().clone());
        for mv in moves.try_iter()? {
            moves.py().check_signals()?;
            let mv = Move::resolve(&mv?, &position)?;
            append_san(&mut line, &position, mv);
            position.make(mv);
        }
        Ok(line)
    }

    /// Makes a legal move, or passes with `"0000"`. A refusal raises `MoveError` and changes nothing.
    #[pyo3(signature = (mv, /))]
    fn make(&mut self, mv: &Bound<PyAny>) -> PyResult<()> {
        let mv = Move::resolve(mv, self.current())?;
        self.line.make(mv);
        Ok(())
    }

    /// Takes back the last move that was made.
    fn unmake(&mut self) -> PyResult<()> {
        self.line.unmake().map(drop).ok_or_else(|| errors::game(GameError::NothingToUndo))
    }

    /// The last move that was made.
    #[getter]
    fn last_move(&self) -> Option<SharedMove> {
        self.line.last_move().map(|mv| SharedMove::new(mv, self.current()))
    }

    /// The moves that led here, in a new list. A position from a game, a record or a node has them all.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.list(py, &self.line.moves())
    }

    /// A new position after a move, with this one's `history` and that move.
    #[pyo3(signature = (mv, /))]
    fn after(&self, mv: &Bound<PyAny>) -> PyResult<Position> {
        Ok(self.line.after(Move::resolve(mv, self.current())?).into())
    }

    /// Whether a legal move gives check.
    #[pyo3(signature = (mv, /))]
    fn gives_check(&self, mv: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.current().gives_check(Move::resolve(mv, self.current())?))
    }
}
