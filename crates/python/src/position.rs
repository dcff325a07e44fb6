use bitply_core::{Color, PieceKind};
use bitply_game::stack::MoveStack;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyList, PyString, PyTuple},
};

use crate::{convert, errors, moves::Move};

/// A playable position, from a FEN or a name such as `"kiwipete"`, and the moves made on it.
/// `variant` names its rules, such as `"atomic"`.
///
/// Wherever a move is asked for, SAN or UCI text will do. Draws by rule stop no move: see `Game`.
#[pyclass(module = "bitply")]
#[derive(Clone)]
pub struct Position {
    pub(crate) inner: MoveStack,
}

/// The first FEN, whether it is Chess960, and the moves made since.
type Pickled = (u32, String, bool, Vec<String>);

impl From<bitply_core::Position> for Position {
    fn from(inner: bitply_core::Position) -> Position {
        Position { inner: inner.into() }
    }
}

/// A `Position`, a FEN, or `None` for the start position. A `Position` has its own variant.
pub fn resolve(
    value: Option<&Bound<PyAny>>,
    chess960: bool,
    variant: Option<&str>,
) -> PyResult<bitply_core::Position> {
    let named = convert::variant(variant)?;
    let Some(value) = value else { return convert::read_fen("startpos", chess960, named) };
    if let Ok(position) = value.cast::<Position>() {
        let position = (*position.try_borrow()?.inner).clone().or_chess960(chess960);
        if variant.is_some() && named != position.variant() {
            let message = format!(
                "the Position is of the variant {}, not {named}; pass its FEN instead",
                position.variant()
            );
            return Err(errors::other("bad_argument", message));
        }
        return Ok(position);
    }
    match value.cast::<PyString>() {
        Ok(text) => convert::read_fen(text.to_str()?, chess960, named),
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
        convert::read_fen(fen.unwrap_or("startpos"), chess960, convert::variant(variant)?)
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

    /// X-FEN, with an en passant square only where the capture is legal.
    fn fen(&self) -> String {
        self.inner.fen().to_string()
    }

    /// The side to move: `"white"` or `"black"`.
    #[getter]
    fn turn(&self) -> &'static str {
        self.inner.turn().name()
    }

    /// The target of an en passant capture, only if one is legal.
    #[getter]
    fn en_passant(&self) -> Option<String> {
        self.inner.en_passant().map(|square| square.to_string())
    }

    /// The squares of the rooks that may still castle.
    #[getter]
    fn castling_rooks(&self) -> Vec<String> {
        convert::squares(self.inner.castling_rooks())
    }

    /// The half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.inner.halfmove_clock()
    }

    /// The number of the move to be played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.inner.fullmove_number()
    }

    /// Whether castling is written as king-takes-rook.
    fn is_chess960(&self) -> bool {
        self.inner.is_chess960()
    }

    /// The rules, such as `"chess"` or `"atomic"`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.inner.variant().name()
    }

    /// How many pieces of each kind a side can drop, in Crazyhouse.
    fn pocket<'py>(&self, py: Python<'py>, color: &str) -> PyResult<Bound<'py, PyDict>> {
        let (color, pocket) = (convert::color(color)?, PyDict::new(py));
        for kind in PieceKind::STANDARD.into_iter().filter(|&kind| kind != PieceKind::KING) {
            pocket.set_item(kind.to_string(), self.inner.in_pocket(kind.of(color)))?;
        }
        Ok(pocket)
    }

    /// The number of checks that a side must still give to win, if the variant is Three-check.
    fn checks_left(&self, color: &str) -> PyResult<Option<u8>> {
        Ok(self.inner.checks_left(convert::color(color)?))
    }

    /// Whether a rule of the variant has ended the game.
    fn is_variant_end(&self) -> bool {
        self.inner.variant_end().is_some()
    }

    /// The side that has won on the board, by checkmate or by a rule of the variant.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.inner.winner().map(Color::name)
    }

    /// The letter of the piece on a square, in upper case for White.
    fn piece_at(&self, square: &str) -> PyResult<Option<char>> {
        Ok(self.inner.piece_at(convert::square(square)?).map(|piece| piece.letter()))
    }

    /// Each occupied square, with its piece's letter.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = PyDict::new(py);
        let mut pieces = Color::ALL.into_iter().flat_map(|color| self.inner.pieces(color));
        pieces
            .try_for_each(|(piece, square)| board.set_item(square.to_string(), piece.letter()))?;
        Ok(board)
    }

    /// All legal moves, in no promised order.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.inner.legal_moves().iter().map(|&mv| Move::new(mv, &self.inner)))
    }

    /// The legal moves of the piece on one square.
    fn legal_moves_from(&self, square: &str) -> PyResult<Vec<Move>> {
        let moves = self.inner.legal_moves_from(convert::square(square)?);
        Ok(moves.iter().map(|&mv| Move::new(mv, &self.inner)).collect())
    }

    /// The number of legal moves, found without listing them.
    fn legal_move_count(&self) -> usize {
        self.inner.legal_move_count()
    }

    /// The legal move that a text names. `MoveError` says why there is none.
    #[pyo3(signature = (text, /))]
    fn parse_move(&self, text: &str) -> PyResult<Move> {
        Ok(Move::new(self.inner.parse_move(text).map_err(errors::refused)?, &self.inner))
    }

    /// A legal move in standard algebraic notation.
    #[pyo3(signature = (mv, /))]
    fn san(&self, mv: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.inner.san(Move::resolve(mv, &self.inner)?).to_string())
    }

    /// Makes a legal move, or passes with `"0000"`. A refusal raises `MoveError` and changes nothing.
    #[pyo3(signature = (mv, /))]
    fn make(&mut self, mv: &Bound<PyAny>) -> PyResult<()> {
        let mv = Move::resolve(mv, &self.inner)?;
        self.inner.push(mv);
        Ok(())
    }

    /// Takes back the last move that was made.
    fn unmake(&mut self) -> PyResult<()> {
        self.inner.pop().map_err(errors::game)
    }

    /// The last move that was made.
    #[getter]
    fn last_move(&self) -> Option<Move> {
        self.inner.moves().next_back().map(|mv| Move::new(mv, &self.inner))
    }

    /// A new position after a move, with no moves to take back.
    #[pyo3(signature = (mv, /))]
    fn after(&self, mv: &Bound<PyAny>) -> PyResult<Position> {
        Ok(self.inner.after(Move::resolve(mv, &self.inner)?).into())
    }

    /// Whether a legal move gives check.
    #[pyo3(signature = (mv, /))]
    fn gives_check(&self, mv: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.inner.gives_check(Move::resolve(mv, &self.inner)?))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.inner.is_check()
    }

    /// Whether the side to move is in check and has no legal move.
    fn is_checkmate(&self) -> bool {
        self.inner.is_checkmate()
    }

    /// Whether the side to move is not in check, yet has no legal move.
    fn is_stalemate(&self) -> bool {
        self.inner.is_stalemate()
    }

    /// Whether neither side has the material to mate.
    fn is_insufficient_material(&self) -> bool {
        self.inner.is_insufficient_material()
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> Vec<String> {
        convert::squares(self.inner.checkers())
    }

    /// The squares of one side's pieces that attack a square, pinned or not.
    fn attackers(&self, square: &str, by: &str) -> PyResult<Vec<String>> {
        Ok(convert::squares(self.inner.attackers(convert::square(square)?, convert::color(by)?)))
    }

    /// The squares of one side's pieces that shield their king.
    fn pinned(&self, color: &str) -> PyResult<Vec<String>> {
        Ok(convert::squares(self.inner.pinned(convert::color(color)?)))
    }

    /// The key of Polyglot opening books, which is the same in every release.
    fn polyglot_key(&self) -> PyResult<u64> {
        convert::only_chess("a Polyglot key", &self.inner)?;
        Ok(self.inner.polyglot_key())
    }

    /// The board as an SVG picture.
    fn svg(&self) -> String {
        self.inner.svg(self.inner.moves().next_back()).to_string()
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
        *self.inner == *other.inner
    }

    fn __repr__(&self) -> String {
        format!(
            "Position('{}'{})",
            self.inner.fen(),
            convert::keywords(self.is_chess960(), self.inner.variant())
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let start = self.inner.start();
        let moves = self.inner.moves().map(|mv| start.uci(mv).to_string()).collect();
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
            let mv = position.inner.parse_move(&text).map_err(errors::refused)?;
            position.inner.push(mv);
        }
        Ok(position)
    }
}
