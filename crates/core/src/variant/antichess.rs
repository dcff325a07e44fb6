//! Antichess: a side that can capture must, and a side with no move has won. The king is an
//! ordinary piece, so there is no check and no castling, and a pawn may become a king.

use super::{
    Rules,
    sets::{Collector, each_set},
};
use crate::{
    Bitboard, Color, Move, PieceKind, Position, SetupError, Square, VariantEnd,
    movegen::legal::add_en_passant, position::Report, refusal::Cause,
};

pub(crate) struct Antichess;

impl Rules for Antichess {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const PROMOTIONS: &[PieceKind] =
        &[PieceKind::QUEEN, PieceKind::ROOK, PieceKind::BISHOP, PieceKind::KNIGHT, PieceKind::KING];
    const HAS_CASTLING: bool = false;
    const STALEMATE_WINS: bool = true;

    fn examine(position: &Position, report: Report) {
        position.examine_pawns(Bitboard::FULL, report);
        if position.by_color(!position.turn()).is_empty() {
            let rule = "the side that has just moved must have a piece; is the side to move right?";
            report(SetupError::VariantRule(rule, None));
        }
    }

    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let us = position.turn();
        position.by_color(us).is_empty().then(|| VariantEnd::won(us, "loss of all pieces"))
    }

    #[inline(always)]
    fn checkers(_: &Position, _: Square, _: Color, _: Bitboard) -> Bitboard {
        Bitboard::EMPTY
    }

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        if mv.is_capture() {
            return None;
        }
        let us = mv.piece().color();
        let capture = position.pieces(us).find_map(|(piece, from)| {
            let mut moves = position.pseudo_targets(piece, from).into_iter();
            moves.find_map(|to| Some((from, position.step(piece, from, to, None).captured_on()?)))
        });
        let [capturer, victim] =
            <[Square; 2]>::from(capture?).map(|square| position.placed(square));
        Some(Cause::CaptureRequired(position.placed(mv.from()), capturer, victim))
    }

    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        let mut captures = position.en_passant_pawns();
        let prey = position.by_color(!position.turn());
        add_en_passant(position, moves, |_| true);
        each_set(
            position,
            Bitboard::FULL,
            Self::PROMOTIONS,
            #[inline(always)]
            |set| {
                captures |= set.targets() & prey;
                moves.add_set(set.only(prey));
            },
        );
        if captures.is_empty() {
            each_set(
                position,
                Bitboard::FULL,
                Self::PROMOTIONS,
                #[inline(always)]
                |set| moves.add_set(set),
            );
        }
    }

    /// One pass counts both the captures and all moves, so no branch hangs on which are wanted.
    #[inline(always)]
    fn count(position: &Position) -> usize {
        let prey = position.by_color(!position.turn());
        let (mut captures, mut all) = (position.en_passant_pawns().len(), 0);
        each_set(
            position,
            Bitboard::FULL,
            Self::PROMOTIONS,
            #[inline(always)]
            |set| {
                captures += set.only(prey).len();
                all += set.len();
            },
        );
        core::hint::select_unpredictable(captures > 0, captures, all)
    }

    /// A side lacks the material if the other can never capture all of it.
    fn lacks_material(position: &Position, color: Color) -> bool {
        let [own, theirs] = [color, !color].map(|side| position.by_color(side));
        let all_are = |kind| position.occupied() == position.by_kind(kind);
        if own.is_empty() || theirs.is_empty() {
            theirs.is_empty()
        } else if all_are(PieceKind::BISHOP) {
            let is_out_of_reach = |shade: Bitboard| own.meets(shade) && !theirs.meets(shade);
            is_out_of_reach(Bitboard::DARK) || is_out_of_reach(!Bitboard::DARK)
        } else if all_are(PieceKind::KNIGHT) && own.len() == 1 && theirs.len() == 1 {
            // A knight changes colour with each move, so the same one is always the only one that
            // can capture: the mover's, if they now stand on opposite colours.
            let mover_captures = own.meets(Bitboard::DARK) != theirs.meets(Bitboard::DARK);
            mover_captures == (position.turn() == color)
        } else {
            false
        }
    }
}
