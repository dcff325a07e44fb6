mod endings;
mod moves;
mod squares;

use bitply_core::{PackError, PieceKind};
use bitply_game::Line;
use bitply_glue::or_chess960;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyDict, PyList, PyMemoryView, PyString, PyTuple},
};
pub use squares::between;

use crate::{
    convert, errors,
    names::{self, Name},
};

/// A playable position, from a FEN or a name such as `"kiwipete"`, and the moves that led to it.
/// `variant` names its rules, such as `"atomic"`.
///
/// Wherever a move is asked for, SAN or UCI text will do. Draws by rule stop no move: see `Game`.
#[pyclass(module = "bitply", freelist = 64)]
#[derive(Clone)]
pub struct Position {
    pub(crate) line: Line,
}

/// The first FEN, whether it is Chess960, and the moves made since.
type Pickled = (u32, String, bool, Vec<String>);

impl From<bitply_core::Position> for Position {
    fn from(start: bitply_core::Position) -> Position {
        Line::new(start).into()
    }
}

impl From<Line> for Position {
    fn from(line: Line) -> Position {
        Position { line }
    }
}

impl Position {
    #[inline]
    pub(crate) fn current(&self) -> &bitply_core::Position {
        self.line.position()
    }
}

fn refused_packing(error: PackError) -> PyErr {
    let is_variant = matches!(error, PackError::Variant(_));
    errors::other(if is_variant { "unsupported_variant" } else { "bad_packed" }, error)
}

/// A `Position`, a FEN, or `None` for the start position, with the moves that it has. A `Position`
/// has its own variant.
pub fn resolve(
    value: Option<&Bound<PyAny>>,
    chess960: bool,
    variant: Option<&str>,
) -> PyResult<Line> {
    let named = convert::ruleset(chess960, variant)?;
    let Some(value) = value else { return convert::read_line("startpos", named) };
    if let Ok(position) = value.cast::<Position>() {
        let line = position.try_borrow()?.line.clone();
        let own = line.position().variant();
        if variant.is_some() && named.variant() != own {
            let named = named.variant();
            let message =
                format!("the Position is of the variant {own}, not {named}; pass its FEN instead");
            return Err(errors::other("bad_argument", message));
        }
        return Ok(or_chess960(line, chess960));
    }
    match value.cast::<PyString>() {
        Ok(text) => convert::read_line(text.to_str()?, named),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected a Position or a FEN, not {}",
            value.get_type().name()?
        ))),
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen=None, *, chess960=false, variant=None))]
    fn new(fen: Option<&str>, chess960: bool, variant: Option<&str>) -> PyResult<Position> {
        convert::read_line(fen.unwrap_or("startpos"), convert::ruleset(chess960, variant)?)
            .map(Position::from)
    }

    /// The Chess960 start with this number from 0 to 959. Black may have another.
    #[staticmethod]
    #[pyo3(signature = (number, black=None))]
    fn chess960(number: i64, black: Option<i64>) -> PyResult<Position> {
        let [white, black] =
            [number, black.unwrap_or(number)].map(|number| number.try_into().unwrap_or(u16::MAX));
        let start = bitply_core::Position::double_chess960(white, black);
        start.map(Position::from).ok_or_else(|| {
            errors::other("bad_argument", "Chess960 starts are numbered from 0 to 959")
        })
    }

    /// The position in 32 bytes from `pack`, or in a row of `packed` from `batch.read_pgn`.
    #[staticmethod]
    #[pyo3(signature = (packed, /))]
    fn unpack(packed: &Bound<PyAny>) -> PyResult<Position> {
        let bytes = PyMemoryView::from(packed)?.call_method0("tobytes")?;
        let bytes = bytes.cast::<PyBytes>()?.as_bytes();
        let bytes = bytes.try_into().map_err(|_| {
            errors::other(
                "bad_packed",
                format!("a packed position has 32 bytes, not {}", bytes.len()),
            )
        })?;
        bitply_core::Position::unpack(bytes).map(Position::from).map_err(refused_packing)
    }

    /// The position in 32 bytes, without its history. Every later release can `unpack` them.
    fn pack(&self) -> PyResult<[u8; 32]> {
        self.current().pack().map_err(refused_packing)
    }

    /// A new position with the ranks flipped and the colours swapped. It has no history.
    fn mirror(&self) -> PyResult<Position> {
        self.current().mirror().map(Position::from).map_err(|error| {
            errors::other(
                "unsupported_variant",
                format!("the mirrored position cannot be played: {error}"),
            )
        })
    }

    /// X-FEN, with an en passant square only where the capture is legal.
    fn fen<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, &convert::fen(self.current()))
    }

    /// The FEN without its two clocks.
    fn epd<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, convert::fen(self.current()).rsplitn(3, ' ').last().unwrap_or_default())
    }

    /// The FEN's first field, without any pockets.
    fn board_fen<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, convert::fen(self.current()).split([' ', '[']).next().unwrap_or_default())
    }

    /// A 64-bit key that ignores the clocks and the history. It is the same in every release.
    #[getter]
    fn key(&self) -> u64 {
        self.current().stable_key()
    }

    /// The side to move: `"white"` or `"black"`.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Name<'py> {
        names::color(py, self.current().turn())
    }

    /// The target of an en passant capture, only if one is legal.
    #[getter]
    fn en_passant(&self) -> Option<String> {
        self.current().en_passant().map(|square| square.to_string())
    }

    /// The squares of the rooks that may still castle.
    #[getter]
    fn castling_rooks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names::squares(py, self.current().castling_rooks())
    }

    /// The half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.current().halfmove_clock()
    }

    /// The number of the move to be played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.current().fullmove_number()
    }

    /// Whether castling is written as king-takes-rook.
    fn is_chess960(&self) -> bool {
        self.current().is_chess960()
    }

    /// The rules, such as `"chess"` or `"atomic"`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.current().variant().name()
    }

    /// How many pieces of each kind a side can drop, in Crazyhouse.
    fn pocket<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Bound<'py, PyDict>> {
        let (color, pocket) = (convert::color(color)?, PyDict::new(py));
        for kind in PieceKind::STANDARD.into_iter().filter(|&kind| kind != PieceKind::KING) {
            pocket.set_item(kind.to_string(), self.current().in_pocket(kind.of(color)))?;
        }
        Ok(pocket)
    }

    /// The number of checks that a side must still give to win, if the variant is Three-check.
    fn checks_left(&self, color: &str) -> PyResult<Option<u8>> {
        Ok(self.current().checks_left(convert::color(color)?))
    }

    /// The key of Polyglot opening books, which is the same in every release.
    fn polyglot_key(&self) -> PyResult<u64> {
        convert::only_chess("a Polyglot key", self.current())?;
        Ok(self.current().polyglot_key())
    }

    /// The board as an SVG picture.
    fn svg(&self) -> String {
        self.current().svg(self.line.last_move()).to_string()
    }

    /// An independent copy, with the same moves to take back.
    fn copy(&self) -> Position {
        self.clone()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __copy__(&self) -> Position {
        self.clone()
    }

    fn __eq__(&self, other: PyRef<Position>) -> bool {
        self.current() == other.current()
    }

    fn __repr__(&self) -> String {
        format!(
            "Position('{}'{})",
            self.current().fen(),
            convert::keywords(self.current().ruleset())
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let start = self.line.start();
        let moves = self.line.moves().into_iter().map(|mv| start.uci(mv).to_string()).collect();
        let state = |version| -> Pickled {
            (version, start.fen().with_skipped_square().to_string(), self.is_chess960(), moves)
        };
        Ok((
            py.get_type::<Position>().getattr("_restore")?,
            convert::pickled(py, start.variant(), state)?,
        ))
    }

    #[staticmethod]
    #[pyo3(signature = (state, variant=None))]
    fn _restore(state: Pickled, variant: Option<&str>) -> PyResult<Position> {
        let (version, fen, chess960, moves) = state;
        convert::check_pickle(version)?;
        let mut position = Position::new(Some(&fen), chess960, variant)?;
        for text in moves {
            let mv = position.current().parse_move(&text).map_err(errors::refused)?;
            position.line.make(mv);
        }
        Ok(position)
    }
}
