//! Keeps the result, `PlyCount` and `Termination` true when the main line changes.

use bitply_core::{Color, Position};

use crate::{GameResult, Record, result::Score};

/// The result of a mate, a stalemate or a variant's own end.
pub(crate) fn result_on_board(position: &Position) -> Option<GameResult> {
    let result = || position.winner().map_or(GameResult::Drawn, GameResult::Won);
    (position.legal_move_count() == 0).then(result)
}

/// A game's end as it was recorded.
#[derive(Clone)]
pub(super) struct Ending {
    /// What the last position showed. It is unknown after a resignation, for example.
    on_board: GameResult,
    result: GameResult,
    /// It may hold an arbiter's result.
    result_tag: String,
    /// The tag's place among the others, and its value.
    termination: Option<(usize, String)>,
}

impl Ending {
    fn read(text: &str) -> Option<Ending> {
        let mut fields = text.split('\0');
        let on_board = Score::read(fields.next()?)?.result();
        let result = Score::read(fields.next()?)?.result();
        let result_tag = fields.next()?.into();
        let place = fields.next().and_then(|place| place.parse().ok());
        Some(Ending {
            on_board,
            result,
            result_tag,
            termination: place.zip(fields.next().map(String::from)),
        })
    }
}

impl Record {
    /// A mate or a stalemate sets the result, and takes it away again when it is edited out. Any
    /// other result, such as a resignation, stays. Once the board ends as it did when the game was
    /// recorded, the recorded result is back.
    pub(super) fn follow_main_line(&mut self, old_end: &Position) {
        self.update_ply_count();
        let [before, now] =
            [old_end, self.end()].map(|end| result_on_board(end).unwrap_or_default());
        if let Some(recorded) = self.recorded_ending.take_if(|recorded| recorded.on_board == now) {
            self.result = recorded.result;
            self.tags.update("Result", recorded.result_tag);
            if let Some((place, how)) =
                recorded.termination.filter(|_| self.tag("Termination").is_none())
            {
                self.tags.insert(place, "Termination", &how);
            }
            return;
        }
        if now == GameResult::Unknown && (before == GameResult::Unknown || before != self.result) {
            return;
        }
        if self.recorded_ending.is_none() && before != now {
            let termination = self
                .tags()
                .enumerate()
                .find(|(_, (name, _))| name.eq_ignore_ascii_case("Termination"));
            let termination = termination.map(|(place, (_, how))| (place, how.into()));
            let result_tag = self.tag("Result").unwrap_or_default().into();
            self.recorded_ending = Some(
                Ending { on_board: before, result: self.result, result_tag, termination }.into(),
            );
        }
        self.result = now;
        self.tags.update("Result", now);
        let is_normal =
            self.tag("Termination").is_some_and(|how| how.eq_ignore_ascii_case("normal"));
        if !is_normal || now == GameResult::Unknown {
            self.tags.remove("Termination");
        }
    }

    /// The recorded ending that an edit has overruled, which PGN cannot hold. A binding stores this
    /// text beside the PGN. It is empty if there is none.
    #[doc(hidden)]
    pub fn overruled_ending(&self) -> String {
        let Some(Ending { on_board, result, result_tag, termination }) =
            self.recorded_ending.as_deref()
        else {
            return String::new();
        };
        let termination = termination.as_ref().map(|(place, how)| format!("\0{place}\0{how}"));
        format!("{on_board}\0{result}\0{result_tag}{}", termination.unwrap_or_default())
    }

    /// Takes back the text of [`Record::overruled_ending`].
    #[doc(hidden)]
    pub fn set_overruled_ending(&mut self, text: &str) {
        self.recorded_ending = Ending::read(text).map(Box::new);
    }

    pub(crate) fn update_ply_count(&mut self) {
        let ply = |position: &Position| {
            2 * u64::from(position.fullmove_number()) + u64::from(position.turn() == Color::Black)
        };
        self.tags.update("PlyCount", ply(self.end()).saturating_sub(ply(self.start())));
    }
}
