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
            record.push_legal(element).expect("a record and a game both hold legal lines");
        }
        record
    }

    /// The main line as a refereed game, which refuses null moves, and moves after a draw by rule.
    ///
    /// A result that the board does not show becomes a resignation, or a draw that is claimed if
    /// it can be and otherwise agreed. [`Game::undo`] takes that back.
    pub fn to_game(&self) -> Result<Game, GameError> {
        let mut game = Game::from_position(self.start().clone());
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
        if self.end().halfmove_clock() < SHORTEST_REPETITION {
            return Game::from_position(self.end().clone()).status();
        }
        // Only the moves since the last capture or pawn move can bear on repetition.
        let earlier = self.main_line().count().saturating_sub(self.end().halfmove_clock() as usize);
        let (mut position, mut moves) = (self.start().clone(), self.main_line());
        for mv in moves.by_ref().take(earlier) {
            position.make(mv);
        }
        let mut game = Game::from_position(position);
        game.set_null_moves(true).set_automatic_draws(false);
        for mv in moves {
            game.play(mv).expect("a record holds legal moves");
        }
        game.set_automatic_draws(true).status()
    }

    fn player(&self, tag: &str) -> Option<&str> {
        self.tag(tag).filter(|&name| name != "?")
    }
}
