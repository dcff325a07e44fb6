//! The ways in which a variant can differ from standard chess.

use super::VariantEnd;
use crate::{
    Bitboard, Color, Move, PieceKind, PieceSet, Position, Square, Standard, movegen::Collector,
    position::Report, refusal::Cause,
};

/// One variant's rules. Each default is the rule of standard chess.
///
/// Legality is stated twice: [`Rules::refusal`] judges one move plainly, and [`Rules::generate`]
/// finds all legal moves fast. The tests compare the two.
pub(crate) trait Rules {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    const PROMOTIONS: &[PieceKind] = Standard::PROMOTIONS;
    const HAS_CASTLING: bool = true;
    const HAS_FIFTY_MOVE_RULE: bool = true;
    /// Whether a side with no legal move has won.
    const STALEMATE_WINS: bool = false;

    /// Reports the pieces that this variant cannot have.
    fn examine(position: &Position, report: Report) {
        position.examine_as_chess(report);
    }

    /// The variant's own end of the game, if the board shows it. No move is legal after that.
    #[inline(always)]
    fn end(_: &Position) -> Option<VariantEnd> {
        None
    }

    /// The pieces that would check a king of this colour on a square, if `occupied` were what blocks.
    #[inline(always)]
    fn checkers(position: &Position, king: Square, color: Color, occupied: Bitboard) -> Bitboard {
        position.attackers_given(king, !color, occupied)
    }

    /// Why a pseudo-legal move is illegal, in a game that has not ended.
    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        position.check_fault(mv)
    }

    /// Adds the legal moves of a game that has not ended.
    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        moves.add_chess_moves(position);
    }

    /// The number of those moves.
    #[inline(always)]
    fn count(position: &Position) -> usize {
        let mut count = 0;
        Self::generate(position, &mut count);
        count
    }

    /// Finishes a move that has just been made as in standard chess. The result is whatever
    /// [`Rules::unmake`] needs to know.
    #[inline(always)]
    fn make(_: &mut Position, _: Move) -> u64 {
        0
    }

    /// Takes back [`Rules::make`], before the move is unmade as in standard chess.
    #[inline(always)]
    fn unmake(_: &mut Position, _: Move, _: u64) {}

    /// Whether a side lacks the material to win, even with the other's help.
    fn lacks_material(position: &Position, color: Color) -> bool {
        position.lacks_mating_material(color)
    }

    /// Whether perft to this depth, of at least 1, surely gives the count of standard chess.
    #[inline(always)]
    fn counts_as_chess(_: &Position, _depth: u32) -> bool {
        false
    }
}

pub(crate) struct Chess;

impl Rules for Chess {
    #[inline(always)]
    fn counts_as_chess(_: &Position, _: u32) -> bool {
        true
    }
}

/// The moves that each side makes before the last ply of a count: the side to move, then the other.
/// A win on the last ply cuts no line short.
#[inline(always)]
pub(super) fn moves_before_last_ply(position: &Position, depth: u32) -> [(Color, u32); 2] {
    [(position.turn(), depth / 2), (!position.turn(), (depth - 1) / 2)]
}

pub(crate) use super::{
    antichess::Antichess, atomic::Atomic, crazyhouse::Crazyhouse, horde::Horde,
    king_of_the_hill::KingOfTheHill, racing_kings::RacingKings, three_check::ThreeCheck,
};

/// Evaluates an expression in which a name stands for the [`Rules`] of a variant.
macro_rules! with_rules {
    ($variant:expr, $R:ident => $body:expr) => {
        with_rules!($variant, $R => $body,
            Chess Crazyhouse Atomic Antichess Horde ThreeCheck KingOfTheHill RacingKings)
    };
    ($variant:expr, $R:ident => $body:expr, $($Name:ident)*) => {
        match $variant {
            $($crate::Variant::$Name => {
                type $R = $crate::variant::rules::$Name;
                $body
            })*
        }
    };
}
pub(crate) use with_rules;
