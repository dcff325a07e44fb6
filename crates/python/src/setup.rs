use bitply_core::{Piece, Ruleset, Square};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{
    convert,
    convert::SquareArgument,
    errors, names,
    position::{self, Position},
};

/// A board that can be edited freely, and need not be playable. It starts empty, or from a
/// `Position`, a name or any FEN that can be read.
#[pyclass(module = "bitply", eq)]
#[derive(PartialEq)]
pub struct Setup(bitply_core::Setup);

/// The FEN, the castling rooks, which it cannot always name, and whether it is Chess960.
type Pickled = (u32, String, Vec<String>, bool);

#[pymethods]
impl Setup {
    #[new]
    #[pyo3(signature = (fen=None, *, chess960=false, variant=None))]
    fn new(fen: Option<&Bound<PyAny>>, chess960: bool, variant: Option<&str>) -> PyResult<Setup> {
        let named = convert::variant(variant)?;
        let Some(fen) = fen else {
            return Ok(Setup(
                bitply_core::Setup::empty().set_chess960(chess960).set_variant(named).clone(),
            ));
        };
        let mut setup =
            match (position::resolve(Some(fen), chess960, variant), fen.extract::<&str>()) {
                (Ok(line), _) => line.position().to_setup(),
                (Err(_), Ok(text)) => named.read_setup(text).map_err(errors::fen)?,
                (Err(error), Err(_)) => return Err(error),
            };
        setup.set_chess960(chess960 || setup.is_chess960());
        Ok(Setup(setup))
    }

    /// Puts the piece of a letter on a square, in upper case for White.
    fn put(&mut self, square: SquareArgument, piece: &str) -> PyResult<()> {
        let found = piece.parse().ok().and_then(Piece::from_letter);
        let refusal = || {
            errors::other(
                "bad_argument",
                format!("{piece:?} is not a piece's letter such as 'K' or 'p'"),
            )
        };
        self.0.put(square.0, found.ok_or_else(refusal)?);
        Ok(())
    }

    /// Empties a square.
    fn remove(&mut self, square: SquareArgument) {
        self.0.remove(square.0);
    }

    /// The letter of the piece on a square.
    fn piece_at(&self, square: SquareArgument) -> Option<char> {
        self.0.piece_at(square.0).map(Piece::letter)
    }

    /// Each occupied square, with its piece's letter.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = PyDict::new(py);
        for square in Square::ALL {
            if let Some(piece) = self.0.piece_at(square) {
                board.set_item(square.to_string(), piece.letter())?;
            }
        }
        Ok(board)
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.turn().name()
    }

    #[setter]
    fn set_turn(&mut self, side: &str) -> PyResult<()> {
        self.0.set_turn(convert::color(side)?);
        Ok(())
    }

    /// The squares of the rooks that may still castle. Assign to change them.
    #[getter]
    fn castling_rooks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyList>> {
        names::squares(py, self.0.castling_rooks())
    }

    #[setter]
    fn set_castling_rooks(&mut self, squares: Vec<SquareArgument>) {
        self.0.set_castling_rooks(squares.iter().map(|square| square.0).collect());
    }

    /// The square that a pawn has just skipped with a double push.
    #[getter]
    fn en_passant(&self) -> Option<String> {
        self.0.skipped_square().map(|square| square.to_string())
    }

    #[setter]
    fn set_en_passant(&mut self, square: Option<SquareArgument>) {
        self.0.set_skipped_square(square.map(|square| square.0));
    }

    /// The half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.0.halfmove_clock()
    }

    #[setter]
    fn set_halfmove_clock(&mut self, clock: i64) -> PyResult<()> {
        self.0.set_halfmove_clock(convert::whole("halfmove_clock", clock)?);
        Ok(())
    }

    /// The number of the move to be played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.0.fullmove_number()
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: i64) -> PyResult<()> {
        self.0.set_fullmove_number(convert::whole("fullmove_number", number)?);
        Ok(())
    }

    /// Whether king and rooks may castle from any file.
    #[getter]
    fn chess960(&self) -> bool {
        self.0.is_chess960()
    }

    #[setter]
    fn set_chess960(&mut self, chess960: bool) {
        self.0.set_chess960(chess960);
    }

    /// The rules, such as `"chess"` or `"atomic"`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    /// X-FEN, whether or not it can be played.
    fn fen(&self) -> String {
        self.0.fen().to_string()
    }

    /// All the reasons why this cannot be played, each with a `code`, a `message` and perhaps a `square`.
    fn faults<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("bitply._records")?.getattr("Fault")?;
        let fields = self.0.faults().map(|fault| {
            (fault.code(), fault.to_string(), fault.square().map(|square| square.to_string()))
        });
        fields.map(|fields| class.call1(fields)).collect()
    }

    /// The position. `FenError` names the first fault, if there is one.
    fn to_position(&self) -> PyResult<Position> {
        let refusal = |fault: bitply_core::SetupError| {
            errors::class::FenError::new_err((fault.to_string(), fault.code()))
        };
        self.0.to_position().map(Position::from).map_err(refusal)
    }

    fn __repr__(&self) -> String {
        format!(
            "Setup('{}'{})",
            self.fen(),
            convert::keywords(Ruleset::new(self.0.variant(), self.chess960()))
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let state = |version| -> Pickled {
            (
                version,
                self.fen(),
                self.0.castling_rooks().into_iter().map(|rook| rook.to_string()).collect(),
                self.chess960(),
            )
        };
        Ok((
            py.get_type::<Setup>().getattr("_restore")?,
            convert::pickled(py, self.0.variant(), state)?,
        ))
    }

    #[staticmethod]
    #[pyo3(signature = (state, variant=None))]
    fn _restore(state: Pickled, variant: Option<&str>) -> PyResult<Setup> {
        let (version, fen, rooks, chess960) = state;
        convert::check_pickle(version)?;
        let mut setup = Setup(convert::variant(variant)?.read_setup(&fen).map_err(errors::fen)?);
        let rooks = rooks.iter().map(|name| convert::square(name));
        setup.0.set_castling_rooks(rooks.collect::<PyResult<_>>()?);
        setup.set_chess960(chess960);
        Ok(setup)
    }
}
