//! Engines whose perft does not test whether its last move leaves the king in check.

use bitply_core::{Move, Position};
use bitply_perft::Progress;

use super::FaultFinder;
use crate::{
    Error,
    engine::{Query, plain_count},
};

/// Three kinds of illegal move: a king steps into check, a pinned piece moves, and a check is ignored.
const PROBES: [&str; 3] = [
    "3r3k/8/8/8/8/8/8/4K3 w - - 0 1",
    "4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1",
    "7k/8/8/8/8/5n2/P7/4K3 w - - 0 1",
];

pub(super) const HINT: &str = ". In several kinds of position the engine counts as many moves as are \
    pseudo-legal, so its perft may not test whether a move leaves the king in check. If it does that only \
    at the last ply, pass --pseudo-legal to check the rest";

fn pseudo_legal_moves(position: &Position) -> Vec<Move> {
    match position.variant_end() {
        Some(_) => Vec::new(),
        None => position.pseudo_legal_moves(position.turn()).to_vec(),
    }
}

impl FaultFinder<'_> {
    /// The count that the engine should give for each move.
    pub(super) fn expected(
        &self,
        position: &Position,
        depth: u32,
    ) -> Result<Vec<(Move, u128)>, Error> {
        if !self.engine.is_pseudo_legal() {
            return Ok(self.counter.divide(position, depth, &Progress::new())?);
        }
        if depth == 1 {
            return Ok(pseudo_legal_moves(position).into_iter().map(|mv| (mv, 1)).collect());
        }
        let count =
            |mv| plain_count(&position.after(mv), depth - 1, |leaf| pseudo_legal_moves(leaf).len());
        Ok(position.legal_moves().iter().map(|&mv| (mv, count(mv))).collect())
    }

    /// Whether the engine counts every pseudo-legal move in each of the probes. One bad pin does not.
    pub(super) fn seems_pseudo_legal(&mut self, like: &Position) -> bool {
        let mut shows = |fen| {
            let position = like.ruleset().read_position(fen).ok()?;
            let moves = pseudo_legal_moves(&position).len();
            let is_telling = moves > position.legal_move_count();
            let answer = self.engine.divide(&Query::new(position, 1)).ok()?;
            Some(is_telling && answer.nodes() == moves as u128)
        };
        PROBES.into_iter().all(|fen| shows(fen) == Some(true))
    }
}
