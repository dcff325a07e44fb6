//! Faults in the two halves of `position fen FEN moves MOVES`: the FEN reader, and the move list.

use bitply_core::{Position, Ruleset, Variant};

use super::{Evidence, FaultFinder, Finding, Kind};
use crate::{Error, engine::Query};

/// Moves from the start position that clear the back ranks between both kings and their rooks.
const CASTLING_OPENING: &str =
    "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 d2d3 d7d6 c1e3 c8e6 b1c3 b8c6 d1d2 d8d7";
/// Continuations that keep all rights, lose the kingside ones, and lose the queenside ones.
const CASTLING_LINES: [&str; 3] = ["", "h1g1 h8g8 g1h1 g8h8", "a1b1 a8b8 b1a1 b8a8"];

impl FaultFinder<'_> {
    /// Takes a finding against the generator, and blames the FEN reader instead if the engine has
    /// the right moves when it reaches the position by playing moves.
    pub(super) fn fen_fault(&mut self, finding: &Finding) -> Option<Finding> {
        let position = &finding.repro.root;
        if !self.makes_moves(position.variant()).ok()? {
            return None;
        }
        if let Some(by_move) = with_last_move(position)
            && self.has_right_moves(&by_move)
        {
            let has_square = position.to_setup().skipped_square().is_some();
            let field =
                if has_square { "the en passant square" } else { "the side to move and the board" };
            return Some(fen_finding(position.clone(), &by_move, finding.evidence.clone(), field));
        }
        // Any FEN carries the castling rights, so only a line from `startpos` can bypass them.
        let is_about_castling =
            finding.text.as_deref().is_some_and(|text| is_castling(position, text));
        let is_standard = position.variant() == Variant::Chess && !position.is_chess960();
        if !(is_about_castling && is_standard && self.engine.takes_position_command()) {
            return None;
        }
        castling_probes().find_map(|by_moves| {
            let mut evidence = self.wrong_moves(&by_moves.by_fen()).ok()??;
            if let Some((actual, _)) = evidence.totals {
                evidence.wrong_moves = self.deduce(&by_moves.position(), actual);
            }
            self.has_right_moves(&by_moves).then(|| {
                fen_finding(by_moves.position(), &by_moves, evidence, "the castling rights")
            })
        })
    }

    fn has_right_moves(&mut self, query: &Query) -> bool {
        matches!(self.wrong_moves(query), Ok(None))
    }

    /// The finding for a UCI engine that does not play the moves in its `position` command, or plays
    /// some kind of them wrongly.
    pub fn position_moves_fault(
        &mut self,
        ruleset: Ruleset,
        is_sweep: bool,
    ) -> Result<Option<Finding>, Error> {
        let variant = ruleset.variant();
        if !self.engine.takes_position_command() {
            return Ok(None);
        }
        if self.makes_moves(variant)? {
            return if is_sweep { self.special_move_fault(ruleset) } else { Ok(None) };
        }
        let probe = move_probe(variant);
        let seen = match self.engine.divide(&probe) {
            Ok(answer) if answer.has_counts() => format!(
                "it counts {} moves, as it does before the move, and there are {}",
                answer.nodes(),
                probe.position().legal_move_count()
            ),
            _ => "it gives no count".into(),
        };
        Ok(Some(Finding {
            kind: Kind::PositionMoves,
            text: Some(probe.move_texts()),
            reason: format!(
                "after \"{}\" {seen}. A GUI sends each game as a list of moves, so the engine cannot \
                 play one. Look at how its position command reads the moves",
                probe.position_command()
            ),
            path: probe.clone(),
            repro: probe,
            evidence: Evidence::default(),
        }))
    }

    /// Whether the engine makes the moves that it is sent. If not, it is sent FENs alone.
    pub(super) fn makes_moves(&mut self, variant: Variant) -> Result<bool, Error> {
        if let Some(known) = self.makes_moves {
            return Ok(known);
        }
        let probe = move_probe(variant);
        let makes_moves = self.engine.is_sent_moves() && {
            let before = self.engine.divide(&Query::new(probe.root.clone(), 1))?.nodes();
            let after = self.engine.divide(&probe);
            after.is_ok_and(|after| after.has_counts() && after.nodes() != before)
        };
        Ok(*self.makes_moves.insert(makes_moves))
    }
}

/// A request with one plain rook move, which changes the number of legal moves.
fn move_probe(variant: Variant) -> Query {
    let fen = match variant {
        Variant::Horde => "4k3/8/8/8/8/8/8/R7 w - - 0 1",
        Variant::RacingKings => "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
        _ => "4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
    };
    with_moves(variant.read_fen(fen, false).expect("the probe is a position"), "a1a2")
}

/// Positions with and without each castling right, for both sides, as lines from `startpos`.
fn castling_probes() -> impl Iterator<Item = Query> {
    CASTLING_LINES.into_iter().flat_map(|line| {
        ["", "a2a3"].map(|tempo| Query {
            names_startpos: true,
            ..with_moves(Position::startpos(), &format!("{CASTLING_OPENING} {line} {tempo}"))
        })
    })
}

/// A request of depth 1 after these moves, which must be legal.
fn with_moves(root: Position, moves: &str) -> Query {
    let mut query = Query::new(root, 1);
    for text in moves.split_whitespace() {
        let mv = query.position().parse_move(text).expect("a probe's moves are legal");
        query.moves.push((mv, text.into()));
    }
    query
}

/// A request that reaches the position by one quiet move. If the position has an en passant square,
/// that move is the double push.
fn with_last_move(position: &Position) -> Option<Query> {
    let setup = position.to_setup();
    let mover = !position.turn();
    let take_back = |from, to| {
        let mut before = setup.clone();
        before
            .remove(to)
            .put(from, position.piece_at(to)?)
            .set_turn(mover)
            .set_skipped_square(None);
        let before = before.to_position().ok()?;
        let mv = *before.legal_moves().iter().find(|mv| (mv.from(), mv.to()) == (from, to))?;
        let after = before.after(mv);
        let is_same = after.key() == position.key()
            && after.to_setup().skipped_square() == setup.skipped_square();
        is_same.then(|| Query::new(before.clone(), 2).child(mv, before.uci(mv).to_string()))
    };
    position
        .by_color(mover)
        .into_iter()
        .find_map(|to| (!position.occupied()).into_iter().find_map(|from| take_back(from, to)))
}

/// Whether the text is castling in standard chess, legal or not.
fn is_castling(position: &Position, text: &str) -> bool {
    let king = position.find_king(position.turn());
    let moves = ["e1g1", "e1c1", "e1h1", "e1a1", "e8g8", "e8c8", "e8h8", "e8a8"];
    text.starts_with(['O', '0'])
        || king.is_some_and(|king| text.starts_with(&king.to_string())) && moves.contains(&text)
}

/// The engine is wrong about `position` as a FEN, and right when `by_moves` reaches it.
fn fen_finding(position: Position, by_moves: &Query, evidence: Evidence, field: &str) -> Finding {
    let repro = Query::new(position, evidence.depth());
    let reason = format!(
        "{}. The engine has the right moves in the same position after \"{}\". So look at how its \
         FEN reader takes {field}",
        evidence.reason(),
        by_moves.position_command()
    );
    Finding {
        kind: Kind::Fen,
        path: repro.at_depth(1),
        repro,
        text: evidence.text(),
        reason,
        evidence,
    }
}
