use bitply_core::{CastlingNotation, MoveError, Piece, Position, Square};
use bitply_glue::StoredMove;
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};

use crate::{
    convert::{self, PICKLE_VERSION, VARIANT_PICKLE_VERSION},
    errors,
};

/// A move, with all that it does. `str(move)` is its UCI text.
///
/// Two moves are equal if they have the same squares, promotion and drop, and both castle or neither does.
#[pyclass(module = "bitply", frozen)]
#[derive(Clone, Copy)]
pub struct Move {
    pub(crate) inner: bitply_core::Move,
    /// Whether castling is written as king-takes-rook.
    is_chess960: bool,
}

/// The UCI text, the piece, its target, the capture and the rook's two squares.
type Pickled = (u32, String, char, String, Option<(char, String)>, Option<(String, String)>);

impl Move {
    #[inline]
    pub fn new(mv: bitply_core::Move, position: &Position) -> Move {
        Move { inner: mv, is_chess960: position.is_chess960() }
    }

    /// The legal move that a `Move` or a text means in a position.
    #[inline]
    pub fn resolve(value: &Bound<PyAny>, position: &Position) -> PyResult<bitply_core::Move> {
        Move::find(value, position)?.map_err(errors::refused)
    }

    /// As `resolve`, but only a wrong type raises.
    #[inline]
    pub fn find(
        value: &Bound<PyAny>,
        position: &Position,
    ) -> PyResult<Result<bitply_core::Move, MoveError>> {
        Ok(match value.cast_exact::<Move>().map(Bound::get) {
            Ok(mv) if position.is_legal(mv.inner) => Ok(mv.inner),
            Ok(mv) if mv.is_null() => position.parse_move("0000"),
            Ok(mv) if mv.inner.is_drop() => {
                position.find_drop(mv.inner.piece().kind(), mv.inner.to())
            }
            Ok(mv) => position.find_move(mv.inner.from(), mv.aim(), mv.inner.promotion()),
            Err(_) => match value.cast::<PyString>() {
                Ok(text) => position.parse_move(text.to_str()?),
                Err(_) => {
                    return Err(PyTypeError::new_err(format!(
                        "expected a Move or its text, not {}",
                        value.get_type().name()?
                    )));
                }
            },
        })
    }

    /// King-takes-rook is the one form of castling that is never another move.
    fn aim(&self) -> Square {
        self.inner.castling_rook().map_or(self.inner.to(), |(from, _)| from)
    }

    /// The second square of the UCI text.
    pub fn written_to(&self) -> Square {
        if self.is_chess960 { self.aim() } else { self.inner.to() }
    }
}

#[pymethods]
impl Move {
    /// The UCI text. Castling is `e1g1`, or king-takes-rook in Chess960.
    #[getter]
    fn uci(&self) -> String {
        let notation = match self.is_chess960 {
            true => CastlingNotation::KingTakesRook,
            false => CastlingNotation::KingMove,
        };
        self.inner.uci(notation).to_string()
    }

    /// Where the piece starts. In castling, that piece is the king. A drop starts on its target.
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.inner.from().to_string()
    }

    /// Where the piece ends.
    #[getter(to_square)]
    fn target(&self) -> String {
        self.inner.to().to_string()
    }

    /// The kind that moves, such as `"knight"`.
    #[getter]
    fn piece(&self) -> String {
        self.inner.piece().kind().to_string()
    }

    /// The kind that the pawn becomes.
    #[getter]
    fn promotion(&self) -> Option<String> {
        self.inner.promotion().map(|kind| kind.to_string())
    }

    /// The kind that is dropped from the pocket, in Crazyhouse.
    #[getter(drop)]
    fn dropped(&self) -> Option<String> {
        self.inner.is_drop().then(|| self.piece())
    }

    /// The kind that is captured, en passant included.
    #[getter]
    fn captured(&self) -> Option<String> {
        self.inner.captured().map(|piece| piece.kind().to_string())
    }

    /// Where the captured piece stood.
    #[getter]
    fn captured_on(&self) -> Option<String> {
        self.inner.captured_on().map(|square| square.to_string())
    }

    /// Where the rook starts, if the move castles.
    #[getter]
    fn rook_from(&self) -> Option<String> {
        self.inner.castling_rook().map(|(from, _)| from.to_string())
    }

    /// Where the rook ends, if the move castles.
    #[getter]
    fn rook_to(&self) -> Option<String> {
        self.inner.castling_rook().map(|(_, to)| to.to_string())
    }

    /// Whether the move only passes the turn.
    pub(crate) fn is_null(&self) -> bool {
        self.inner.is_null()
    }

    fn __eq__(&self, other: PyRef<Move>) -> bool {
        self.__hash__() == other.__hash__()
    }

    fn __hash__(&self) -> usize {
        let mv = self.inner;
        let extra = match mv.promotion() {
            Some(kind) => kind.index(),
            None if mv.is_drop() => 7 + mv.piece().kind().index(),
            None => 6 * usize::from(mv.castling_rook().is_some()),
        };
        if self.is_null() { 0 } else { extra << 12 | mv.from().index() << 6 | self.aim().index() }
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.uci())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let captured = self.inner.captured().map(Piece::letter).zip(self.captured_on());
        let is_drop = self.inner.is_drop();
        let uci =
            if self.is_null() || is_drop { format!("{0}{0}", self.origin()) } else { self.uci() };
        let state = (
            if is_drop { VARIANT_PICKLE_VERSION } else { PICKLE_VERSION },
            uci,
            self.inner.piece().letter(),
            self.target(),
            captured,
            self.rook_from().zip(self.rook_to()),
        );
        Ok((py.get_type::<Move>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: Pickled) -> PyResult<Move> {
        let (version, uci, mover, to, captured, rook) = state;
        convert::check_pickle(version)?;
        let square = |name: &str| convert::square(name);
        let damaged = || errors::other("bad_argument", "the pickle is damaged");
        let piece = |letter| Piece::from_letter(letter).ok_or_else(damaged);
        let from = square(uci.get(..2).unwrap_or(&uci))?;
        let written_to = square(uci.get(2..4).unwrap_or(&uci))?;
        let promotion = uci.chars().nth(4).map(piece).transpose()?.map(Piece::kind);
        let captured = captured.map(|(letter, on)| PyResult::Ok((piece(letter)?, square(&on)?)));
        let rook = rook.map(|(from, _)| square(&from)).transpose()?;
        let stored = StoredMove {
            piece: piece(mover)?,
            from,
            to: square(&to)?,
            promotion,
            captured: captured.transpose()?,
            castling_rook: rook,
        };
        let inner = stored.to_move().ok_or_else(damaged)?;
        Ok(Move { inner, is_chess960: rook == Some(written_to) })
    }
}
