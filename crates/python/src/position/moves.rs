//! Listing, reading, writing and making moves.

use bitply_game::GameError;
use bitply_glue::append_san;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyList, PyString},
};

use super::Position;
use crate::{convert, errors, moves::Move};

#[pymethods]
impl Position {
    /// All legal moves, in no promised order.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(
            py,
            self.current().legal_moves().iter().map(|&mv| Move::new(mv, self.current())),
        )
    }

    /// The legal moves of the piece on one square.
    fn legal_moves_from(&self, square: &str) -> PyResult<Vec<Move>> {
        let moves = self.current().legal_moves_from(convert::square(square)?);
        Ok(moves.iter().map(|&mv| Move::new(mv, self.current())).collect())
    }

    /// The number of legal moves, found without listing them.
    fn legal_move_count(&self) -> usize {
        self.current().legal_move_count()
    }

    /// The legal move that a text names. `MoveError` says why there is none.
    #[pyo3(signature = (text, /))]
    fn parse_move(&self, text: &str) -> PyResult<Move> {
        Ok(Move::new(self.current().parse_move(text).map_err(errors::refused)?, self.current()))
    }

    /// Whether a `Move` or its text is one of the legal moves. A null move is not.
    #[pyo3(signature = (mv, /))]
    fn is_legal(&self, mv: &Bound<PyAny>) -> PyResult<bool> {
        Ok(Move::find(mv, self.current())?.is_ok_and(|mv| !mv.is_null()))
    }

    /// A legal move in standard algebraic notation.
    #[pyo3(signature = (mv, /))]
    fn san(&self, mv: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.current().san(Move::resolve(mv, self.current())?).to_string())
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
    fn last_move(&self) -> Option<Move> {
        self.line.last_move().map(|mv| Move::new(mv, self.current()))
    }

    /// The moves that led here, in a new list. A position from a game, a record or a node has them all.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.line.moves().into_iter().map(|mv| Move::new(mv, self.current())))
    }

    /// Whether the position has stood at least `count` times in its `history`, counting now.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: i64) -> PyResult<bool> {
        Ok(u64::from(self.line.occurrences()) >= convert::whole("count", count)?)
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
