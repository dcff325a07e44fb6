//! Keeps the result, `PlyCount` and `Termination` true when the main line changes.

use bitply_core::{Color, Position};

use crate::{GameResult, Record};

/// The result of a mate, a stalemate or a variant's own end.
pub(crate) fn result_on_board(position: &Position) -> Option<GameResult> {
    let result = || position.winner().map_or(GameResult::Drawn, GameResult::Won);
    (position.legal_move_count() == 0).then(result)
}

impl Record {
    /// A mate or a stalemate sets the result, and takes it away again when it is edited out. Any
    /// other result, such as a resignation, stays.
    pub(super) fn follow_main_line(&mut self, old_end: &Position) {
        self.update_ply_count();
        self.result = match result_on_board(self.end()) {
            Some(result) => result,
            None if result_on_board(old_end) == Some(self.result) => GameResult::Unknown,
            None => return,
        };
        self.tags.update("Result", self.result);
        let is_normal =
            self.tag("Termination").is_some_and(|how| how.eq_ignore_ascii_case("normal"));
        if !is_normal || self.result == GameResult::Unknown {
            self.tags.remove("Termination");
        }
    }

    pub(crate) fn update_ply_count(&mut self) {
        let ply = |position: &Position| {
            2 * u64::from(position.fullmove_number()) + u64::from(position.turn() == Color::Black)
        };
        self.tags.update("PlyCount", ply(self.end()).saturating_sub(ply(self.start())));
    }
}
