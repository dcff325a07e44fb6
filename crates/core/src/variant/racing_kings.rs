//! Racing Kings: there are no pawns, and no move may give check. The first king to reach the eighth
//! rank wins. White starts, so if Black's king gets there on the very next move, the game is drawn.

use super::{Rules, sets::Collector};
use crate::{
    Bitboard, Color, Move, MoveSet, PieceKind, Position, SetupError, VariantEnd, attacks,
    movegen::Threats, position::Report, refusal::Cause,
};

const GOAL: Bitboard = Bitboard::row(7);

pub(crate) struct RacingKings;

impl Rules for RacingKings {
    const START: &str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const HAS_CASTLING: bool = false;

    fn examine(position: &Position, report: Report) {
        for pawn in position.by_kind(PieceKind::PAWN) {
            report(SetupError::VariantRule("Racing Kings has no pawns", Some(pawn)));
        }
        for color in Color::ALL {
            position.examine_kings(color, report);
            if let checker @ Some(_) =
                position.find_king(color).and_then(|king| position.attackers(king, !color).first())
            {
                report(SetupError::VariantRule("in Racing Kings no piece may give check", checker));
            }
        }
    }

    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let has_finisher = position.by_kind(PieceKind::KING).meets(GOAL);
        if has_finisher { end_with_finisher(position) } else { None }
    }

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        let king = position.placed(position.king_unchecked(!mv.piece().color()));
        let gives_check = || position.gives_check_as_chess(mv, king.square);
        let check =
            || gives_check().then(|| Cause::GivesCheck(position.placed(mv.from()), king, mv.to()));
        position.check_fault(mv).or_else(check)
    }

    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        let us = position.turn();
        let [king, enemy] = [us, !us].map(|color| position.king_unchecked(color));
        let (own, occupied) = (position.by_color(us), position.occupied());
        let Threats { danger, pinned, .. } = Threats::new(position, position.turn());
        // A piece that alone hides the enemy king from one of our sliders uncovers a check when it
        // leaves that line. Only the king can stay on it: a slider would be giving check already.
        let hiding = position.lone_blockers(enemy, us);
        let mut add = |from, targets| {
            moves.add_set(MoveSet::of_piece(&position.board.mailbox, from, targets - own));
        };
        let line = if hiding.contains(king) { attacks::line(enemy, king) } else { Bitboard::FULL };
        add(king, (attacks::king(king) - danger) & line);

        let movers = own - hiding;
        for from in position.by_kind(PieceKind::KNIGHT) & (movers - pinned) {
            add(from, attacks::knight(from) - attacks::knight(enemy));
        }
        let (diagonal, orthogonal) =
            (attacks::bishop(enemy, occupied), attacks::rook(enemy, occupied));
        let allowed = |from, checks: Bitboard| {
            let is_queen = position.by_kind(PieceKind::QUEEN).contains(from);
            let checks = if is_queen { diagonal | orthogonal } else { checks };
            (if pinned.contains(from) { attacks::line(king, from) } else { Bitboard::FULL })
                - checks
        };
        for from in position.diagonal_sliders() & movers {
            add(from, attacks::bishop(from, occupied) & allowed(from, diagonal));
        }
        for from in position.orthogonal_sliders() & movers {
            add(from, attacks::rook(from, occupied) & allowed(from, orthogonal));
        }
    }

    /// A bare king can still race.
    fn lacks_material(_: &Position, _: Color) -> bool {
        false
    }
}

#[cold]
fn end_with_finisher(position: &Position) -> Option<VariantEnd> {
    const WORDS: &str = "king on the eighth rank";
    let [white, black] = Color::ALL.map(|color| position.king_unchecked(color));
    match (GOAL.contains(white), GOAL.contains(black)) {
        (true, true) => Some(VariantEnd { winner: None, words: "both kings on the eighth rank" }),
        (false, _) => Some(VariantEnd::won(Color::Black, WORDS)),
        (true, false) => {
            let steps = (attacks::king(black) & GOAL) - position.by_color(Color::Black);
            let can_follow = position.turn() == Color::Black
                && steps.into_iter().any(|to| position.attackers(to, Color::White).is_empty());
            (!can_follow).then(|| VariantEnd::won(Color::White, WORDS))
        }
    }
}
