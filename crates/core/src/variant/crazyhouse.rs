//! Crazyhouse: a captured piece goes into the capturer's pocket. In place of a move, a side may
//! drop a piece from its pocket on an empty square. A promoted piece is pocketed as a pawn.

use super::{Rules, sets::Collector};
use crate::{
    Bitboard, Color, Move, MoveSet, Piece, PieceKind, Position, SetupError, Square, attacks,
    position::{POCKET_KINDS, Report},
    refusal::Cause,
};

/// With this limit, each count fits its bits, and the moves fit [`MAX_MOVES`](crate::MAX_MOVES).
const MOST_PIECES: usize = 64;

pub(crate) struct Crazyhouse;

impl Rules for Crazyhouse {
    const HAS_FIFTY_MOVE_RULE: bool = false;
    const HAS_STATE: bool = true;

    fn examine(position: &Position, report: Report) {
        position.examine_as_chess(report);
        if position.occupied().len() + pocketed(position, &POCKET_KINDS) > MOST_PIECES {
            let rule = "the board and the pockets may hold at most 64 pieces";
            report(SetupError::VariantRule(rule, None));
        }
    }

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        if !mv.is_drop() {
            return position.check_fault(mv);
        }
        let checker = position.king_attackers_after(mv).first()?;
        Some(Cause::DropInCheck(position.placed(checker), mv.to()))
    }

    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        moves.add_chess_moves(position);
        let us = position.turn();
        if position.counters.is_pocket_empty(us) {
            return;
        }
        let king = position.king_unchecked(us);
        let mut targets = !position.occupied();
        for checker in position.attackers(king, !us) {
            targets &= attacks::between(king, checker);
        }
        for kind in POCKET_KINDS {
            let model = Move::dropping(kind.of(us), Square::A1);
            let squares = drop_squares(position, kind.of(us)) & targets;
            moves.add_set(MoveSet::of_pawns(&position.board.mailbox, model, 0, squares));
        }
    }

    /// Returns the promoted pieces as they were.
    #[inline(always)]
    fn make(position: &mut Position, mv: Move) -> u64 {
        let before = position.promoted();
        change_pocket(position, mv, before, 1);
        let lands_promoted = mv.promotion().is_some() || before.contains(mv.from());
        let landed = if lands_promoted { Bitboard::of(mv.to()) } else { Bitboard::EMPTY };
        position.board.set_promoted((before - mv.from() - mv.to()) | landed);
        before.bits()
    }

    #[inline(always)]
    fn unmake(position: &mut Position, mv: Move, promoted: u64) {
        position.board.set_promoted(Bitboard::from_bits(promoted));
        change_pocket(position, mv, Bitboard::from_bits(promoted), -1);
    }

    /// No piece ever leaves the game, so only the kings with one knight or bishop cannot mate.
    fn lacks_material(position: &Position, _: Color) -> bool {
        let minors = [PieceKind::KNIGHT, PieceKind::BISHOP];
        let on_board =
            (position.by_kind(minors[0]) | position.by_kind(minors[1])) - position.promoted();
        let others = position.occupied().len() - 2 + pocketed(position, &POCKET_KINDS);
        others <= 1 && others == on_board.len() + pocketed(position, &minors)
    }
}

/// The squares on which a piece may be dropped if they are empty. There are none unless it is in the pocket.
#[inline(always)]
pub(crate) fn drop_squares(position: &Position, piece: Piece) -> Bitboard {
    let squares =
        if piece.kind() == PieceKind::PAWN { !Bitboard::BACK_RANKS } else { Bitboard::FULL };
    if position.counters.in_pocket(piece) > 0 { squares } else { Bitboard::EMPTY }
}

/// The piece that a capture puts into the pocket. `promoted` is from before the move.
#[inline(always)]
pub(crate) fn pocketed_as(mv: Move, promoted: Bitboard) -> Option<Piece> {
    let victim = mv.captured()?;
    let kind = if promoted.contains(mv.to()) { PieceKind::PAWN } else { victim.kind() };
    Some(kind.of(!victim.color()))
}

/// `sign` is 1 to make the move, and -1 to unmake it. `promoted` is from before the move.
#[inline(always)]
fn change_pocket(position: &mut Position, mv: Move, promoted: Bitboard, sign: i64) {
    if let Some(piece) = pocketed_as(mv, promoted) {
        position.counters.add_to_pocket(piece, sign);
    } else if mv.is_drop() {
        position.counters.add_to_pocket(mv.piece(), -sign);
    }
}

/// The number of pieces of some kinds in both pockets.
fn pocketed(position: &Position, kinds: &[PieceKind]) -> usize {
    let pieces = kinds.iter().flat_map(|kind| Color::ALL.map(|color| kind.of(color)));
    pieces.map(|piece| usize::from(position.in_pocket(piece))).sum()
}
