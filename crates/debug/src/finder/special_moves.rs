//! A `position` command that plays castling, promotion or en passant wrongly, although the engine's
//! own make is right.

use bitply_core::{Move, Position, Ruleset};

use super::{Evidence, FaultFinder, Finding, Kind};
use crate::{Error, engine::Query, tricky_positions};

/// The depth at which the mover's own pieces count again.
const DEPTH: u32 = 2;

/// What is special about a move, and the usual mistake with it.
fn speciality(position: &Position, mv: Move) -> Option<&'static str> {
    if mv.castling_side().is_some() {
        Some("castling, where the rook moves too")
    } else if mv.promotion().is_some() {
        Some("a promotion, whose last letter names the piece")
    } else if mv.is_en_passant() {
        Some("en passant, where the captured pawn is not on the target square")
    } else {
        position.after(mv).en_passant().map(|_| "a double push, which sets the en passant square")
    }
}

impl FaultFinder<'_> {
    /// Sends each special move of the built-in positions.
    pub(super) fn special_move_fault(
        &mut self,
        ruleset: Ruleset,
    ) -> Result<Option<Finding>, Error> {
        for root in tricky_positions(ruleset)? {
            for mv in root.legal_moves().into_iter().filter(|&mv| speciality(&root, mv).is_some()) {
                if let Some(finding) = self.misplayed(&root, mv, &root.uci(mv))? {
                    return Ok(Some(finding));
                }
            }
        }
        Ok(None)
    }

    /// The first of a request's special moves that the `position` command plays wrongly.
    pub(super) fn misplayed_in(&mut self, query: &Query) -> Option<Finding> {
        (0..query.moves.len()).find_map(|skipped| {
            let (mv, text) = &query.moves[skipped];
            self.misplayed(&query.rerooted(skipped).root, *mv, text).ok()?
        })
    }

    fn misplayed(
        &mut self,
        root: &Position,
        mv: Move,
        text: &str,
    ) -> Result<Option<Finding>, Error> {
        let Some(what) = speciality(root, mv).filter(|_| self.engine.takes_position_command())
        else {
            return Ok(None);
        };
        let parent = Query::new(root.clone(), DEPTH + 1);
        let repro = parent.child(mv, text.into());
        // An engine may also crash on the board that it has spoilt.
        let is_wrong = |finder: &mut Self| match finder.difference(&repro) {
            Err(error) if error.code == "engine_timeout" => Err(error),
            answer => Ok(!matches!(answer, Ok(None))),
        };
        let is_right =
            |finder: &mut Self, query: &Query| matches!(finder.difference(query), Ok(None));
        if !is_wrong(self)? || !is_right(self, &repro.by_fen()) || !is_right(self, &parent) {
            return Ok(None);
        }
        self.engine.stop();
        let reason = format!(
            "after \"{}\" its count at depth {DEPTH} is wrong. It is right when that position is given as a \
             FEN, and when the count itself makes the move. So look at how its position command plays {what}",
            repro.position_command()
        );
        Ok(is_wrong(self)?.then(|| Finding {
            kind: Kind::PositionMoves,
            path: repro.clone(),
            repro,
            text: Some(text.into()),
            reason,
            evidence: Evidence::default(),
        }))
    }
}
