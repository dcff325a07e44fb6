//! The ways in which a variant can differ from standard chess.

use super::sets::Collector;
use crate::{
    Bitboard, Color, Move, PieceKind, PieceSet, Position, Square, Standard, VariantEnd,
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
    /// Whether moves change the pockets, the promoted pieces or the checks left.
    const HAS_STATE: bool = false;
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
}

pub(crate) struct Chess;

impl Rules for Chess {}
