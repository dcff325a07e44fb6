//! Between a record and a refereed game.

use bitply_core::{Color, Move, Position};
use bitply_game::{Game, GameError, Status};

use crate::{
    Element, GameResult, Record, Warning,
    record::{Movetext, ending::result_on_board},
    result::Score,
    tags,
    warning::Flaw,
};

const PLAYER_TAGS: [(Color, &str); 2] = [(Color::White, "White"), (Color::Black, "Black")];
/// How Lichess, the PGN standard and Chess.com say in `Termination` that a flag fell.
const TIME_FORFEITS: [&str; 3] = ["time forfeit", "on time", "timeout"];
/// A position stands for the fifth time after 16 plies at the soonest.
const SHORTEST_FIVEFOLD: u32 = 16;

impl Record {
    /// A game's players, moves and result.
    ///
    /// ```
    /// use bitply_game::Game;
    /// use bitply_pgn::Record;
    ///
    /// let mut game = Game::new();
    /// game.play_text("e4")?;
    /// game.agree_draw()?;
    /// let record = Record::from_game(&game);
    /// assert!(record.to_string().ends_with("1. e4 1/2-1/2\n\n"));
    /// assert_eq!(record.to_game()?.status(), game.status());
    /// # Ok::<(), bitply_game::GameError>(())
    /// ```
    pub fn from_game(game: &Game) -> Record {
        Record::new(game.start().clone()).updated(game)
    }

    /// As [`Record::from_game`], but keeps this record's other tags, and its annotations as far as
    /// the game follows its main line.
    ///
    /// If the game has another start, only the tags can be kept, and the new record has a
    /// [warning](Record::warnings) that says so.
    #[must_use]
    pub fn updated(&self, game: &Game) -> Record {
        let result = Score::read(game.result()).map(Score::result).unwrap_or_default();
        let is_timeout = game.status() == Status::Timeout;
        let mut record = Record::untagged(game.start().clone());
        record.tags = self.tags.clone();
        record.result = self.result;
        if self.start() != game.start() {
            record.tags = self.tags().filter(|(name, _)| !tags::describes_start(name)).collect();
            tags::describing(game.start()).for_each(|(name, value)| record.tags.add(name, &value));
        }
        // The Chess960 flag changes no move.
        let fits = self.start().repeats(game.start());
        let annotated = if fits { self } else { &record };
        record.set_moves(
            game.start().clone(),
            annotated.movetext_along(game.start(), game.history()),
        );
        record.warnings.extend((!fits).then_some(Warning { line: 1, flaw: Flaw::OtherStart }));
        for (color, name) in PLAYER_TAGS {
            if game.player(color) != self.player(name).unwrap_or(name) {
                record.tags.put(name, game.player(color));
            }
        }
        let ends_alike = fits
            && result == self.result()
            && self.main_line().eq(game.history().iter().copied())
            && is_timeout == self.ends_on_time();
        if !ends_alike {
            record.set_result(result);
            record.update_ply_count();
            record.tags.remove("Termination");
            if is_timeout {
                record.tags.put("Termination", "time forfeit");
            }
        }
        record
    }

    /// The movetext for as long as its main line follows these legal moves, and then the rest of them.
    pub(crate) fn movetext_along(&self, start: &Position, moves: &[Move]) -> Movetext {
        let mut played = moves.iter().map(|&mv| Element::Move(mv)).peekable();
        let shared = self.elements_with_depth().take_while(|found| match found {
            (0, mv @ Element::Move(_)) => played.next_if_eq(mv).is_some(),
            _ => true,
        });
        let mut movetext = Movetext::new(start.clone());
        let mut push = |element| movetext.push_legal(element).expect("both lines are legal");
        shared.for_each(|(_, element)| push(element));
        played.for_each(push);
        movetext
    }

    /// The main line as a refereed game. It may go on past an automatic draw, as games did
    /// before 2014.
    ///
    /// A result that the board does not show becomes a resignation, or a draw that is claimed if
    /// it can be and otherwise agreed. With `Termination "Time forfeit"` it becomes a timeout, and
    /// the recorded result stands. [`Game::undo`] takes any of those back.
    ///
    /// A `Game` has no tags or comments. Keep the record, and save with [`Record::updated`].
    ///
    /// # Errors
    /// The main line has a null move.
    pub fn to_game(&self) -> Result<Game, GameError> {
        self.replayed(true)
    }

    /// As [`Record::to_game`], for a game in which play may go on past an
    /// [automatic draw](Game::set_automatic_draws).
    ///
    /// # Errors
    /// The main line has a null move.
    pub fn to_game_without_automatic_draws(&self) -> Result<Game, GameError> {
        self.replayed(false)
    }

    fn replayed(&self, automatic_draws: bool) -> Result<Game, GameError> {
        if self.main_line().any(Move::is_null) {
            return Err(GameError::NullMove);
        }
        let mut game = Game::from_line(self.line());
        for (color, name) in PLAYER_TAGS {
            game.set_player(color, self.player(name).unwrap_or(name));
        }
        // A recorded win stands, though repetition or the move count would have drawn the game.
        let is_won = matches!(self.result(), GameResult::Won(_)) && self.contradiction().is_none();
        game.set_automatic_draws(automatic_draws && !is_won);
        match self.result() {
            _ if game.status().is_over() => {}
            GameResult::Won(winner) if self.ends_on_time() => game.rule_timeout(!winner, true)?,
            GameResult::Drawn if self.ends_on_time() => game.rule_timeout(game.turn(), false)?,
            GameResult::Won(winner) => game.resign(!winner)?,
            GameResult::Drawn => game.claim_draw().map(drop).or_else(|_| game.agree_draw())?,
            GameResult::Unknown => {}
        }
        game.set_automatic_draws(automatic_draws);
        Ok(game)
    }

    /// How the board stands after the main line, whatever the result says. A draw by rule that
    /// the players went past does not count.
    pub fn status(&self) -> Status {
        // Keys take far less memory than a line, and a game can have millions of moves.
        let mut position = self.start().clone();
        let mut keys = Vec::new();
        if self.end().reversible_plies() >= SHORTEST_FIVEFOLD {
            for mv in self.main_line() {
                keys.push(position.key());
                position.make(mv);
            }
        }
        Status::of(self.end(), self.end().repetitions(&keys) as u32 + 1)
    }

    /// The way that the game ends on the board, if its result is at odds with it.
    pub(crate) fn contradiction(&self) -> Option<Status> {
        let expected = match (self.result(), result_on_board(self.end())) {
            (GameResult::Unknown, _) => return None,
            (_, Some(result)) => result,
            _ if self.end().is_insufficient_material() => GameResult::Drawn,
            // Until 2014, repetition and the move count ended no game by themselves.
            (result, None) => result,
        };
        (self.result() != expected).then(|| self.status())
    }

    /// Whether a fallen flag gave the result, and not the board.
    fn ends_on_time(&self) -> bool {
        let termination = self.tag("Termination").unwrap_or_default().to_ascii_lowercase();
        TIME_FORFEITS.iter().any(|words| termination.contains(words))
            && self.result() != GameResult::Unknown
            && result_on_board(self.end()).is_none()
            && !self.end().is_insufficient_material()
    }

    fn player(&self, tag: &str) -> Option<&str> {
        self.tag(tag).filter(|&name| name != "?")
    }
}
