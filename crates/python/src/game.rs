use bitply_core::Color;
use bitply_game::DrawClaim;
use bitply_glue::RecordedGame;
use pyo3::{prelude::*, types::PyString};

use crate::{
    convert, errors,
    moves::Move,
    pgn::Record,
    position::{self, Position},
    shared_move::SharedMove,
};

/// A refereed game, from a `Position` or a FEN. A refusal raises `MoveError` and changes nothing.
#[pyclass(module = "bitply")]
#[derive(Clone)]
pub struct Game(pub(crate) RecordedGame);

/// The saved game, and the record that it was loaded from.
type Pickled = (String, Option<Record>);

impl Game {
    fn wrap(&self, mv: bitply_core::Move) -> SharedMove {
        SharedMove::new(mv, self.0.start())
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start=None, *, chess960=false, variant=None, white="White", black="Black", automatic_draws=true))]
    fn new(
        start: Option<&Bound<PyAny>>,
        chess960: bool,
        variant: Option<&str>,
        white: &str,
        black: &str,
        automatic_draws: bool,
    ) -> PyResult<Game> {
        let mut game = bitply_game::Game::from_line(position::resolve(start, chess960, variant)?);
        game.set_player(Color::White, white)
            .set_player(Color::Black, black)
            .set_automatic_draws(automatic_draws);
        Ok(Game(game.into()))
    }

    /// The rules, such as `"chess"` or `"atomic"`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.start().variant().name()
    }

    /// White's name.
    #[getter]
    fn white(&self) -> &str {
        self.0.player(Color::White)
    }

    /// Black's name.
    #[getter]
    fn black(&self) -> &str {
        self.0.player(Color::Black)
    }

    /// The side to move: `"white"` or `"black"`.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.turn().name()
    }

    /// How the game stands, such as `"ongoing"`, `"check"` or `"checkmate"`.
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().code()
    }

    /// The side that won on the board, or whose opponent resigned or lost on time.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(Color::name)
    }

    /// The moves played.
    #[getter]
    fn history(&self) -> Vec<SharedMove> {
        self.0.history().iter().map(|&mv| self.wrap(mv)).collect()
    }

    /// A copy of the position on the board, with the moves that led to it.
    fn position(&self) -> Position {
        self.0.line().clone().into()
    }

    /// The position on the board, as `Position.fen` writes it.
    fn fen<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, &convert::fen(self.0.position()))
    }

    /// `"1-0"`, `"0-1"`, `"1/2-1/2"`, or `"*"` while the game goes on.
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result()
    }

    /// A copy of the position before the first move.
    fn start(&self) -> Position {
        self.0.start().clone().into()
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.0.status().is_over()
    }

    /// The moves that may be played: none once the game is over.
    fn legal_moves(&self) -> Vec<SharedMove> {
        self.0.legal_moves().iter().map(|&mv| self.wrap(mv)).collect()
    }

    /// Which of `"threefold_repetition"` and `"fifty_moves"` the position on the board meets.
    fn claimable_draws(&self) -> Vec<&'static str> {
        self.0.claimable_draws().into_iter().map(DrawClaim::code).collect()
    }

    /// Plays a `Move` or its text. With `player`, it is refused on the other side's turn.
    #[pyo3(signature = (mv, /, *, player=None))]
    fn play(&mut self, mv: &Bound<PyAny>, player: Option<&str>) -> PyResult<SharedMove> {
        let player = player.map_or(Ok(self.0.turn()), convert::color)?;
        let game = self.0.as_player(player).map_err(errors::game)?;
        let mv = game.play(Move::resolve(mv, game.position())?).map_err(errors::game)?;
        Ok(self.wrap(mv))
    }

    /// Takes back the last move and returns it, or else an end that the board does not show.
    fn undo(&mut self) -> PyResult<Option<SharedMove>> {
        Ok(self.0.undo().map_err(errors::game)?.map(|mv| self.wrap(mv)))
    }

    /// Does again what `undo` last took back.
    fn redo(&mut self) -> PyResult<Option<SharedMove>> {
        Ok(self.0.redo().map_err(errors::game)?.map(|mv| self.wrap(mv)))
    }

    /// Whether there is anything to redo.
    fn can_redo(&self) -> bool {
        self.0.can_redo()
    }

    /// Ends the game with that side's resignation.
    fn resign(&mut self, player: &str) -> PyResult<()> {
        self.0.resign(convert::color(player)?).map_err(errors::game)
    }

    /// Ends the game in a draw that both players want.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.0.agree_draw().map_err(errors::game)
    }

    /// Ends the game as that side has run out of time. It is a draw if the other side cannot mate.
    fn time_out(&mut self, player: &str) -> PyResult<()> {
        self.0.time_out(convert::color(player)?).map_err(errors::game)
    }

    /// Ends the game on the first of its `claimable_draws`, and returns that ground. Given a move,
    /// it plays that and claims the draw that it brings about, or else does neither.
    #[pyo3(signature = (mv=None, /))]
    fn claim_draw(&mut self, mv: Option<&Bound<PyAny>>) -> PyResult<&'static str> {
        let claim = match mv {
            Some(mv) => {
                let mv = Move::resolve(mv, self.0.position())?;
                self.0.claim_draw_with(mv)
            }
            None => self.0.claim_draw(),
        };
        claim.map(DrawClaim::code).map_err(errors::game)
    }

    /// The game as PGN. One that came from a `Record` keeps its tags, comments and variations.
    fn pgn(&self) -> String {
        self.0.record().to_string()
    }

    /// The board as an SVG picture.
    fn svg(&self) -> String {
        self.0.position().svg(self.0.last_move()).to_string()
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Game {} after {} half-moves: {}>",
            self.status(),
            self.0.history().len(),
            self.0.position().fen()
        )
    }

    /// The game's own stored form carries the version, and so does the pickle of its record.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let saved = serde_json::to_string(&*self.0)
            .map_err(|error| errors::other("bad_argument", error))?;
        let source = self.0.source().cloned().map(Record::from);
        Ok((py.get_type::<Game>().getattr("_restore")?, (saved, source)))
    }

    #[staticmethod]
    #[pyo3(signature = (saved, source=None))]
    fn _restore(saved: &str, source: Option<PyRef<Record>>) -> PyResult<Game> {
        let game: bitply_game::Game =
            serde_json::from_str(saved).map_err(|error| errors::other("bad_argument", error))?;
        if source.as_ref().is_some_and(|record| !record.inner.start().repeats(game.start())) {
            return Err(errors::other(
                "bad_argument",
                "the pickle is damaged: its record has another start than its game",
            ));
        }
        Ok(Game(RecordedGame::new(game, source.map(|record| record.inner.clone()))))
    }
}

#[pymethods]
impl Record {
    /// A game's players, moves and result, and all that it kept of a record that it came from.
    #[staticmethod]
    fn from_game(game: PyRef<Game>) -> Record {
        game.0.record().into()
    }

    /// The main line as a refereed game, which refuses null moves. It may go on past a draw
    /// by rule. The game keeps a copy of this record for its PGN.
    #[pyo3(signature = (*, automatic_draws=true))]
    fn to_game(&self, automatic_draws: bool) -> PyResult<Game> {
        RecordedGame::load(self.inner.clone(), automatic_draws).map(Game).map_err(errors::game)
    }
}
