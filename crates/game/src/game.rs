use std::fmt;

use bitply_core::{Color, Move, MoveList, PieceKind, PieceSet, Position, Reason, Square, Standard};

use crate::{GameError, Line, Status};

/// An end that the players chose, and that the board does not show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub(crate) status: Status,
    pub(crate) winner: Option<Color>,
    /// The side that resigned, or ran out of time.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) player: Option<Color>,
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Move(Move),
    Decision(Decision),
}

/// A refereed game. It refuses illegal moves, and any move once it is over.
pub struct Game<S = Standard> {
    line: Line<S>,
    /// The line's start and moves, kept at hand so that they can be lent.
    start: Position<S>,
    history: Vec<Move>,
    pub(crate) decision: Option<Decision>,
    /// The next one to redo is last.
    undone: Vec<Event>,
    players: [String; 2],
    pub(crate) automatic_draws: bool,
    pub(crate) null_moves: bool,
}

impl Game {
    /// A game from the start position of standard chess.
    pub fn new() -> Game {
        Game::from_position(Position::startpos())
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

impl<S: PieceSet> Game<S> {
    /// A game from any position, such as a [variant's start](bitply_core::Variant::startpos),
    /// between players named `White` and `Black`.
    pub fn from_position(start: Position<S>) -> Game<S> {
        Game::from_line(Line::new(start))
    }

    /// A game in which a line's moves have been played. They may have null moves, and may go on past
    /// an automatic draw.
    pub fn from_line(line: Line<S>) -> Game<S> {
        Game {
            start: line.start(),
            history: line.moves(),
            line,
            decision: None,
            undone: Vec::new(),
            players: Color::ALL.map(|color| color.to_string()),
            automatic_draws: true,
            null_moves: false,
        }
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> &str {
        &self.players[color.index()]
    }

    /// Names a player.
    pub fn set_player(&mut self, color: Color, name: impl Into<String>) -> &mut Game<S> {
        self.players[color.index()] = name.into();
        self
    }

    /// Sets whether insufficient material, 75 moves and fivefold repetition end the game, as they
    /// do at first. While this is off, [`Game::status`] leaves them out too.
    pub fn set_automatic_draws(&mut self, on: bool) -> &mut Game<S> {
        self.automatic_draws = on;
        self
    }

    /// Whether the [automatic draws](Game::set_automatic_draws) end the game.
    pub fn has_automatic_draws(&self) -> bool {
        self.automatic_draws
    }

    /// Sets whether a side that is not in check may pass, as in analysis. At first it may not.
    pub fn set_null_moves(&mut self, allowed: bool) -> &mut Game<S> {
        self.null_moves = allowed;
        self
    }

    /// The position on the board.
    pub fn position(&self) -> &Position<S> {
        self.line.position()
    }

    /// The position on the board, with the moves that led to it.
    pub fn line(&self) -> &Line<S> {
        &self.line
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position<S> {
        &self.start
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// The moves played. Each [`Move`] tells what it captured, and where.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Move> {
        self.history().last().copied()
    }

    /// The moves that may be played: none once the game is over.
    pub fn legal_moves(&self) -> MoveList {
        if self.status().is_over() { MoveList::new() } else { self.position().legal_moves() }
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        match self.decision {
            Some(decision) => decision.status,
            None if self.automatic_draws => self.line.status(),
            None => Status::without_automatic_draws(self.position()),
        }
    }

    /// The side that won on the board, or whose opponent resigned or lost on time.
    pub fn winner(&self) -> Option<Color> {
        match self.decision {
            Some(decision) => decision.winner,
            None => self.position().winner(),
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    pub fn result(&self) -> &'static str {
        self.status().result(self.winner())
    }

    /// How many times the position on the board has stood, counting now. This takes the same time
    /// however long the game is.
    pub fn occurrences(&self) -> u32 {
        self.line.occurrences()
    }

    /// Refuses a player who may not move now, and otherwise returns the game to move in.
    ///
    /// ```
    /// use bitply_core::Color;
    /// use bitply_game::Game;
    ///
    /// let mut game = Game::new();
    /// game.as_player(Color::White)?.play_text("e4")?;
    /// assert_eq!(game.as_player(Color::White).unwrap_err().code(), "wrong_turn");
    /// # Ok::<(), bitply_game::GameError>(())
    /// ```
    ///
    /// # Errors
    /// The game is over, or it is the other side's turn.
    pub fn as_player(&mut self, player: Color) -> Result<&mut Game<S>, GameError> {
        self.refuse_if_over()?;
        if player == self.turn() { Ok(self) } else { Err(GameError::WrongPlayer(player)) }
    }

    /// Plays a move.
    ///
    /// # Errors
    /// The game is over, or the move is illegal or a pass that is not allowed.
    pub fn play(&mut self, mv: Move) -> Result<Move, GameError> {
        self.refuse_if_over()?;
        self.position().clone().play(mv)?;
        self.play_legal(mv)
    }

    /// Plays a move in any notation that [`Position::parse_move`] reads.
    ///
    /// # Errors
    /// As [`Game::play`], or the text names no single move.
    pub fn play_text(&mut self, text: &str) -> Result<Move, GameError> {
        self.refuse_if_over()?;
        self.play_legal(self.position().parse_move(text)?)
    }

    /// Plays the move between two squares. A pawn promotes to a queen unless told otherwise; with
    /// another piece set, to the first of its [`PieceSet::PROMOTIONS`].
    ///
    /// ```
    /// use bitply_core::{PieceKind, Position, Square};
    /// use bitply_game::Game;
    ///
    /// let mut game = Game::from_position(Position::from_fen("8/P7/8/8/8/8/7k/K7 w")?);
    /// let mv = game.play_squares(Square::A7, Square::A8, None)?;
    /// assert_eq!(mv.promotion(), Some(PieceKind::QUEEN));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn play_squares(
        &mut self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Result<Move, GameError> {
        self.refuse_if_over()?;
        let found = match self.position().find_move(from, to, promotion) {
            Err(refusal) if refusal.reason() == Reason::PromotionRequired => {
                self.position().find_move(from, to, S::PROMOTIONS.first().copied())
            }
            found => found,
        };
        self.play_legal(found?)
    }

    /// Takes back the last thing that happened: a move, which it returns, or else a resignation,
    /// a timeout, or a draw that was agreed or claimed.
    ///
    /// # Errors
    /// The game is at its start.
    pub fn undo(&mut self) -> Result<Option<Move>, GameError> {
        if let Some(decision) = self.decision.take() {
            self.undone.push(Event::Decision(decision));
            return Ok(None);
        }
        let mv = self.line.unmake().ok_or(GameError::NothingToUndo)?;
        self.history.pop();
        self.undone.push(Event::Move(mv));
        Ok(Some(mv))
    }

    /// Does again what [`Game::undo`] last took back, and returns it if it is a move.
    ///
    /// # Errors
    /// Nothing was undone, or something else has happened since.
    pub fn redo(&mut self) -> Result<Option<Move>, GameError> {
        let event = self.undone.pop().ok_or(GameError::NothingToRedo)?;
        self.apply(event);
        Ok(self.last_move().filter(|_| self.decision.is_none()))
    }

    /// Whether there is anything to redo. Any new move or decision clears that.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn refuse_if_over(&self) -> Result<(), GameError> {
        let status = self.status();
        if status.is_over() { Err(GameError::GameOver(status)) } else { Ok(()) }
    }

    fn play_legal(&mut self, mv: Move) -> Result<Move, GameError> {
        if mv.is_null() && !self.null_moves {
            return Err(GameError::NullMove);
        }
        self.undone.clear();
        self.apply(Event::Move(mv));
        Ok(mv)
    }

    pub(crate) fn decide(&mut self, decision: Decision) -> Result<(), GameError> {
        self.refuse_if_over()?;
        self.undone.clear();
        self.apply(Event::Decision(decision));
        Ok(())
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Move(mv) => {
                self.line.make(mv);
                self.history.push(mv);
            }
            Event::Decision(decision) => self.decision = Some(decision),
        }
    }
}

impl<S: PieceSet> Clone for Game<S> {
    fn clone(&self) -> Game<S> {
        Game {
            line: self.line.clone(),
            start: self.start.clone(),
            history: self.history.clone(),
            undone: self.undone.clone(),
            players: self.players.clone(),
            ..*self
        }
    }
}

impl<S: PieceSet> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("start", self.start())
            .field("history", &self.history())
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}
