//! Between a record and a refereed game.

use bitply_core::Color;
use bitply_game::{Game, GameError, Status};

use crate::{Element, GameResult, Record};

const PLAYER_TAGS: [(Color, &str); 2] = [(Color::White, "White"), (Color::Black, "Black")];
/// They would be wrong once the game has taken another course.
const TAGS_ON_THE_END: [&str; 2] = ["PlyCount", "Termination"];
/// Fivefold repetition takes eight reversible half-moves, even if all of them are passes.
const SHORTEST_REPETITION: u32 = 8;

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
    /// the game follows its main line. Nothing is kept if the game has another start.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a record and a game both hold legal lines")]
    pub fn updated(&self, game: &Game) -> Record {
        if self.start() != game.start() {
            return Record::from_game(game);
        }
        let result = match game.winner() {
            Some(winner) => GameResult::Won(winner),
            None if game.status().is_over() => GameResult::Drawn,
            None => GameResult::Unknown,
        };
        let ends_alike =
            result == self.result() && self.main_line().eq(game.history().iter().copied());
        let mut record = Record::untagged(game.start().clone());
        for (name, value) in
            self.tags().filter(|(name, _)| ends_alike || !TAGS_ON_THE_END.contains(name))
        {
            record.add_tag(name, value);
        }
        for (color, name) in PLAYER_TAGS {
            if game.player(color) != self.player(name).unwrap_or(name) {
                record.put_tag(name, game.player(color));
            }
        }
        record.set_result(result);
        if game.status() == Status::Timeout {
            record.put_tag("Termination", "time forfeit");
        }

        let mut played = game.history().iter().map(|&mv| Element::Move(mv)).peekable();
        let shared = self.elements_with_depth().take_while(|found| match found {
            (0, mv @ Element::Move(_)) => played.next_if_eq(mv).is_some(),
            _ => true,
        });
        let mut elements: Vec<_> = shared.map(|(_, element)| element).collect();
        let open = elements.iter().filter(|&&element| element == Element::VariationStart).count()
            - elements.iter().filter(|&&element| element == Element::VariationEnd).count();
        elements.extend(std::iter::repeat_n(Element::VariationEnd, open).chain(played));
        for element in elements {
            record.flat.push_legal(element).expect("a record and a game both hold legal lines");
        }
        record
    }

    /// The main line as a refereed game, which refuses null moves, and moves after a draw by rule.
    ///
    /// A result that the board does not show becomes a resignation, or a draw that is claimed if
    /// it can be and otherwise agreed. [`Game::undo`] takes that back.
    ///
    /// # Errors
    /// The main line has a null move, or goes on after the game is over.
    pub fn to_game(&self) -> Result<Game, GameError> {
        self.replayed(true)
    }

    /// As [`Record::to_game`], for a game that goes on past an
    /// [automatic draw](Game::set_automatic_draws).
    ///
    /// # Errors
    /// The main line has a null move.
    pub fn to_game_without_automatic_draws(&self) -> Result<Game, GameError> {
        self.replayed(false)
    }

    fn replayed(&self, automatic_draws: bool) -> Result<Game, GameError> {
        let mut game = Game::from_position(self.start().clone());
        game.set_automatic_draws(automatic_draws);
        for (color, name) in PLAYER_TAGS {
            game.set_player(color, self.player(name).unwrap_or(name));
        }
        self.main_line().try_for_each(|mv| game.play(mv).map(drop))?;
        match self.result() {
            _ if game.status().is_over() => {}
            GameResult::Won(winner) => game.resign(!winner)?,
            GameResult::Drawn => game.claim_draw().map(drop).or_else(|_| game.agree_draw())?,
            GameResult::Unknown => {}
        }
        Ok(game)
    }

    /// How the board stands after the main line, whatever the result says. A draw by rule that
    /// the players went past does not count.
    pub fn status(&self) -> Status {
        let status = Game::from_position(self.end().clone()).status();
        if status.is_over() || self.end().halfmove_clock() < SHORTEST_REPETITION {
            return status;
        }
        // A `Game` would keep every position, but only the last one's occurrences matter.
        let mut position = self.start().clone();
        let mut occurrences = u32::from(position.repeats(self.end()));
        for mv in self.main_line() {
            position.make(mv);
            occurrences += u32::from(position.repeats(self.end()));
        }
        if occurrences >= 5 { Status::FivefoldRepetition } else { status }
    }

    /// The way that the game ends on the board, if its result is at odds with it.
    pub(crate) fn contradiction(&self) -> Option<Status> {
        let end = self.end();
        let has_moves = end.legal_move_count() > 0;
        let expected = match self.result() {
            GameResult::Unknown => return None,
            _ if !has_moves && end.is_check() => GameResult::Won(!end.turn()),
            _ if !has_moves || end.is_insufficient_material() => GameResult::Drawn,
            // Until 2014, repetition and the move count ended no game by themselves.
            result => result,
        };
        (self.result() != expected).then(|| self.status())
    }

    fn player(&self, tag: &str) -> Option<&str> {
        self.tag(tag).filter(|&name| name != "?")
    }
}
