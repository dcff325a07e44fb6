//! Horde: White has no king, and loses when its last piece is captured. Black plays standard chess.
//! A pawn on the first rank may advance two squares, and cannot then be captured en passant.

use super::{
    Rules, horde_material,
    sets::{Collector, each_set},
};
use crate::{
    Bitboard, Color, Move, PieceKind, Position, SetupError, Square, VariantEnd,
    movegen::legal::add_en_passant, position::Report, refusal::Cause,
};

const HORDE: Color = Color::White;

pub(crate) struct Horde;

impl Rules for Horde {
    const START: &str =
        "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";

    fn examine(position: &Position, report: Report) {
        let horde = position.by_color(HORDE);
        let mut forbid = |squares: Bitboard, rule| {
            squares
                .into_iter()
                .for_each(|square| report(SetupError::VariantRule(rule, Some(square))));
        };
        forbid(horde & position.by_kind(PieceKind::KING), "in Horde, White has no king");
        let stuck = horde & position.by_kind(PieceKind::PAWN) & Bitboard::row(7);
        forbid(stuck, "no white pawn can be on rank 8");
        position.examine_kings(!HORDE, report);
        position.examine_pawns(!horde, report);
        position.examine_opposite_check(report);
    }

    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let is_captured = position.by_color(HORDE).is_empty();
        is_captured.then(|| VariantEnd::won(!HORDE, "capture of the whole horde"))
    }

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        if mv.piece().color() == HORDE { None } else { position.check_fault(mv) }
    }

    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        if position.turn() != HORDE {
            return moves.add_chess_moves(position);
        }
        each_set(
            position,
            Bitboard::FULL,
            Self::PROMOTIONS,
            #[inline(always)]
            |set| moves.add_set(set),
        );
        add_en_passant(position, moves, |_| true);
    }

    /// Forgets a move from the first rank, so that it offers no en passant capture.
    #[inline(always)]
    fn make(position: &mut Position, mv: Move) -> u64 {
        if mv.from().row() == 0 {
            position.last_move = Move::null(HORDE, Square::A1);
        }
        0
    }

    /// Even a bare king can capture the horde.
    fn lacks_material(position: &Position, color: Color) -> bool {
        color == HORDE && !horde_material::can_mate(position)
    }
}
