use bitply_core::{CastlingNotation, MoveError, MoveText, Piece, Position, Reason, Square};
use bitply_glue::StoredMove;
use pyo3::{
    IntoPyObjectExt, exceptions::PyTypeError, prelude::*, sync::PyOnceLock, types::PyString,
};

use crate::{
    convert::{self, PICKLE_VERSION, VARIANT_PICKLE_VERSION},
    errors,
    names::{self, Name},
};

/// A move, with all that it does. `str(move)` is its UCI text.
///
/// Two moves are equal if they have the same squares, promotion and drop, and both castle or neither does.
/// A move also equals its UCI text.
#[pyclass(module = "bitply", frozen)]
pub struct Move {
    pub(crate) inner: bitply_core::Move,
    /// Whether castling is written as king-takes-rook.
    pub(crate) is_chess960: bool,
    text: PyOnceLock<Py<PyString>>,
}

/// The UCI text, the piece, its target, the capture and the rook's two squares.
type Pickled = (u32, String, char, String, Option<(char, String)>, Option<(String, String)>);

impl Move {
    pub fn new(inner: bitply_core::Move, is_chess960: bool) -> Move {
        Move { inner, is_chess960, text: PyOnceLock::new() }
    }

    fn written(&self, is_chess960: bool) -> MoveText {
        self.inner.uci(match is_chess960 {
            true => CastlingNotation::KingTakesRook,
            false => CastlingNotation::KingMove,
        })
    }

    /// Whether a text is this move's UCI text. Another notation means nothing without a position.
    fn is_written_as(&self, text: &Bound<PyString>) -> PyResult<bool> {
        let text = text.to_str()?;
        let is_square =
            |name: Option<&str>| name.is_some_and(|name| name.parse::<Square>().is_ok());
        let is_uci = text == "0000"
            || (is_square(text.get(..2)) || text.get(1..2) == Some("@"))
                && is_square(text.get(2..4))
                && matches!(text.get(4..), Some("" | "q" | "r" | "b" | "n" | "k"));
        let is_no_move = || {
            let refusal = Position::startpos().parse_move(text).err();
            refusal.is_some_and(|refusal| refusal.reason() == Reason::BadNotation)
        };
        if is_uci || is_no_move() {
            return Ok(self.written(self.is_chess960) == text);
        }
        let advice = "use position.is_legal(text) or position.parse_move(text)";
        Err(errors::other(
            "bad_argument",
            format!("a Move compares only with UCI text, not {text:?}; {advice}"),
        ))
    }

    /// The same for two moves that are equal.
    fn identity(&self) -> usize {
        let mv = self.inner;
        let extra = match mv.promotion() {
            Some(kind) => kind.index(),
            None if mv.is_drop() => 7 + mv.piece().kind().index(),
            None => 6 * usize::from(mv.castling_rook().is_some()),
        };
        if self.is_null() { 0 } else { extra << 12 | mv.from().index() << 6 | self.aim().index() }
    }

    /// The legal move that a `Move` or a text means in a position.
    #[inline]
    pub fn resolve(value: &Bound<PyAny>, position: &Position) -> PyResult<bitply_core::Move> {
        match value.cast_exact::<Move>().map(Bound::get) {
            Ok(mv) if position.is_legal(mv.inner) => Ok(mv.inner),
            _ => Move::find(value, position)?.map_err(errors::refused),
        }
    }

    /// As `resolve`, but only a wrong type raises.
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
    fn uci<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        let text = || PyString::new(py, &self.written(self.is_chess960)).unbind();
        self.text.get_or_init(py, text).bind(py).clone()
    }

    /// Where the piece starts. In castling, that piece is the king. A drop starts on its target.
    #[getter(from_square)]
    fn origin<'py>(&self, py: Python<'py>) -> Name<'py> {
        names::square(py, self.inner.from())
    }

    /// Where the piece ends.
    #[getter(to_square)]
    fn target<'py>(&self, py: Python<'py>) -> Name<'py> {
        names::square(py, self.inner.to())
    }

    /// The number of `from_square`, from 0 for a1 to 63 for h8.
    #[getter(from_index)]
    fn origin_index(&self) -> usize {
        self.inner.from().index()
    }

    /// The number of `to_square`.
    #[getter(to_index)]
    fn target_index(&self) -> usize {
        self.inner.to().index()
    }

    /// The kind that moves, such as `"knight"`.
    #[getter]
    fn piece<'py>(&self, py: Python<'py>) -> Name<'py> {
        names::kind(py, self.inner.piece().kind())
    }

    /// The kind that the pawn becomes.
    #[getter]
    fn promotion<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.promotion().map(|kind| names::kind(py, kind))
    }

    /// The kind that is dropped from the pocket, in Crazyhouse.
    #[getter(drop)]
    fn dropped<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.is_drop().then(|| self.piece(py))
    }

    /// The kind that is captured, en passant included.
    #[getter]
    fn captured<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.captured().map(|piece| names::kind(py, piece.kind()))
    }

    /// Where the captured piece stood.
    #[getter]
    fn captured_on<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.captured_on().map(|square| names::square(py, square))
    }

    /// Where the rook starts, if the move castles.
    #[getter]
    fn rook_from<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.castling_rook().map(|(from, _)| names::square(py, from))
    }

    /// Where the rook ends, if the move castles.
    #[getter]
    fn rook_to<'py>(&self, py: Python<'py>) -> Option<Name<'py>> {
        self.inner.castling_rook().map(|(_, to)| names::square(py, to))
    }

    /// Whether the move only passes the turn.
    pub(crate) fn is_null(&self) -> bool {
        self.inner.is_null()
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let py = other.py();
        match (other.cast_exact::<Move>(), other.cast::<PyString>()) {
            (Ok(other), _) => (self.identity() == other.get().identity()).into_py_any(py),
            (_, Ok(text)) => self.is_written_as(text)?.into_py_any(py),
            _ => Ok(py.NotImplemented()),
        }
    }

    /// That of the UCI text. Castling from the usual squares hashes as `e1g1` in Chess960 too.
    fn __hash__(&self, py: Python) -> PyResult<isize> {
        let is_usual = self.inner.from().file() == 'e' && matches!(self.aim().file(), 'a' | 'h');
        match self.is_chess960 && is_usual {
            true => PyString::new(py, &self.written(false)).hash(),
            false => self.uci(py).hash(),
        }
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        self.uci(py)
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.written(self.is_chess960))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let mv = self.inner;
        let captured_on = mv.captured_on().map(|square| square.to_string());
        let uci = match mv.is_null() || mv.is_drop() {
            true => format!("{0}{0}", mv.from()),
            false => self.written(self.is_chess960).to_string(),
        };
        let state = (
            if mv.is_drop() { VARIANT_PICKLE_VERSION } else { PICKLE_VERSION },
            uci,
            mv.piece().letter(),
            mv.to().to_string(),
            mv.captured().map(Piece::letter).zip(captured_on),
            mv.castling_rook().map(|(from, to)| (from.to_string(), to.to_string())),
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
        Ok(Move::new(inner, rook == Some(written_to)))
    }
}
