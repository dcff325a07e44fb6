//! Atomic: a capture explodes the capturer, and every piece but a pawn on the eight squares around.
//! A side wins by exploding the enemy king, and may not explode its own. So a king never captures,
//! and kings that touch cannot be checked.

use super::{
    Rules,
    sets::{Collector, each_set},
};
use crate::{
    Bitboard, Color, Move, MoveSet, Piece, PieceKind, Position, Square, VariantEnd, attacks,
    castling::CastlingPath,
    movegen::{Threats, Visitor, legal::add_en_passant},
    position::Report,
    refusal::Cause,
};

pub(crate) struct Atomic;

impl Rules for Atomic {
    /// The king of the side to move may just have exploded.
    fn examine(position: &Position, report: Report) {
        position.examine_kings(!position.turn(), report);
        if position.find_king(position.turn()).is_some() {
            position.examine_kings(position.turn(), report);
        }
        position.examine_pawns(Bitboard::FULL, report);
        let kings = position.by_kind(PieceKind::KING);
        if kings.has_many() && !attacks::king_if_any(kings).meets(kings) {
            position.examine_opposite_check(report);
        }
    }

    #[inline(always)]
    fn end(position: &Position) -> Option<VariantEnd> {
        let has_exploded = !position.by_kind(PieceKind::KING).has_many();
        has_exploded.then(|| VariantEnd::won(!position.turn(), "explosion of the king"))
    }

    #[inline(always)]
    fn checkers(position: &Position, king: Square, color: Color, occupied: Bitboard) -> Bitboard {
        match position.find_king(!color) {
            Some(enemy) if !attacks::king(enemy).contains(king) => {
                position.attackers_given(king, !color, occupied)
            }
            _ => Bitboard::EMPTY,
        }
    }

    fn refusal(position: &Position, mv: Move) -> Option<Cause> {
        let us = mv.piece().color();
        let (mover, king) = (position.placed(mv.from()), position.king_unchecked(us));
        if mv.is_capture() && mv.piece().kind() == PieceKind::KING {
            return Some(Cause::KingExplodes(mover));
        }
        if mv.is_capture() && blast(position, mv.to()).contains(king) {
            return Some(Cause::ExplodesKing(mover, position.placed(king)));
        }
        position.blame_check(mv, checkers_after(position, mv))
    }

    #[inline(always)]
    fn generate(position: &Position, moves: &mut impl Collector) {
        let us = position.turn();
        let king = position.king_unchecked(us);
        let empty = !position.occupied();
        let beside_enemy = attacks::king(position.king_unchecked(!us));
        let Threats { danger, mut check_mask, mut pinned } = Threats::new(position, us);
        // An explosion can uncover a check only if it clears a line from an enemy slider.
        let mut lines = Bitboard::EMPTY;
        for sniper in position.snipers(king, !us) {
            lines |= attacks::between(king, sniper);
        }
        if beside_enemy.contains(king) {
            (check_mask, pinned, lines) = (Bitboard::FULL, Bitboard::EMPTY, Bitboard::EMPTY);
        }
        let prey = position.by_color(!us) - attacks::king(king);
        let is_calm = check_mask == Bitboard::FULL;
        let is_safe = |mv| checkers_after(position, mv).is_empty();

        let free = !(pinned | king);
        each_set(
            position,
            free,
            Self::PROMOTIONS,
            #[inline(always)]
            |set| {
                moves.add_set(set.only(empty & check_mask));
                for mv in set.only(prey) {
                    let cleared = blast(position, mv.to()) | mv.from();
                    if is_calm && !cleared.meets(lines) || is_safe(mv) {
                        moves.add_move(mv.exploding());
                    }
                }
            },
        );
        if pinned.meets(position.by_color(us)) {
            add_pinned_moves(position, pinned, empty | prey, moves);
        }
        let explode =
            |set: MoveSet<'_>| set.into_iter().for_each(|mv| moves.add_move(mv.exploding()));
        add_en_passant(position, &mut Visitor(explode), |mv| {
            !attacks::king(king).contains(mv.to()) && is_safe(mv)
        });

        let danger = danger - beside_enemy;
        let steps = (attacks::king(king) & empty) - danger;
        moves.add_set(MoveSet::of_piece(&position.board.mailbox, king, steps));
        for rook in position.castling_rooks() & position.by_color(us) {
            let (path, mv) = (CastlingPath::new(king, rook), Move::castling(us, king, rook));
            // `danger` will not do for the target, which the rook may shield once it has moved.
            let crossed = (path.walk - mv.to()) | king;
            if !path.clear.meets(!empty) && !crossed.meets(danger) && is_safe(mv) {
                moves.add_move(mv);
            }
        }
    }

    /// Returns the codes of the exploded pieces, four bits for each square of the blast.
    #[inline(always)]
    fn make(position: &mut Position, mv: Move) -> u64 {
        let mut exploded = 0;
        if mv.is_capture() {
            let blast = blast(position, mv.to());
            for square in blast {
                let Some(piece) = position.piece_at(square) else { continue };
                exploded |= u64::from(piece.code()) << nibble_of(square, mv.to());
                position.lift(piece, square);
            }
            let has_king = position.by_kind(PieceKind::KING).has_many();
            let kingless =
                if has_king { Bitboard::EMPTY } else { position.by_color(position.turn()) };
            position.castling_rooks -= blast | kingless;
        }
        exploded
    }

    #[inline(always)]
    fn unmake(position: &mut Position, mv: Move, mut exploded: u64) {
        while exploded != 0 {
            let shift = exploded.trailing_zeros() & !3;
            let (row, column) = ((shift / 16) as i8 - 1, (shift / 4 % 4) as i8 - 1);
            let piece = Piece::from_code_or_pawn((exploded >> shift & 15) as u8);
            position.place(piece, mv.to().shifted(8 * row + column));
            exploded &= !(15 << shift);
        }
    }

    fn lacks_material(position: &Position, color: Color) -> bool {
        let kings = position.by_kind(PieceKind::KING);
        let [own, theirs] = [color, !color].map(|side| position.by_color(side) - kings);
        let [knights, bishops, rooks] = [PieceKind::KNIGHT, PieceKind::BISHOP, PieceKind::ROOK]
            .map(|kind| position.by_kind(kind));
        if position.find_king(!color).is_none() {
            false
        } else if own.is_empty() {
            true
        } else if theirs.is_empty() {
            // With nothing to explode, the king must be mated.
            own.len() == 1 && own.meets(knights | bishops | rooks)
                || own.len() == 2 && own == knights
        } else {
            // Any capture beside the king wins, but bishops of opposite colours never meet. They can
            // still mate a king that two of its own hem in, as Bg2 does in `kb6/b7/8/8/8/8/8/K4B2 w`.
            let are_apart = |shade: Bitboard| !own.meets(shade) && !theirs.meets(!shade);
            own | theirs == bishops
                && !theirs.has_many()
                && (are_apart(Bitboard::DARK) || are_apart(!Bitboard::DARK))
        }
    }
}

/// The squares that a capture on `centre` clears, apart from the capturer's origin.
#[inline(always)]
fn blast(position: &Position, centre: Square) -> Bitboard {
    (attacks::king(centre) & (position.occupied() - position.by_kind(PieceKind::PAWN))) | centre
}

/// The squares of the pieces that a capture explodes, other than the capturer and its victim.
#[inline]
pub(crate) fn exploded(position: &Position, mv: Move) -> Bitboard {
    blast(position, mv.to()) - mv.from() - mv.to()
}

/// Where a square of the blast has its four bits: by row and column, with four columns to a row.
#[inline(always)]
fn nibble_of(square: Square, centre: Square) -> u8 {
    16 * (square.row() + 1 - centre.row()) + 4 * (square.column() + 1 - centre.column())
}

/// The pieces that check the mover's king after a move that does not explode it.
#[inline]
fn checkers_after(position: &Position, mv: Move) -> Bitboard {
    let us = mv.piece().color();
    let cleared = if mv.is_capture() { blast(position, mv.to()) } else { Bitboard::EMPTY };
    if cleared.contains(position.king_unchecked(!us)) {
        return Bitboard::EMPTY;
    }
    let king =
        if mv.piece().kind() == PieceKind::KING { mv.to() } else { position.king_unchecked(us) };
    let (stayed, occupied) = position.occupied_after(mv);
    Atomic::checkers(position, king, us, occupied - cleared) & (stayed - cleared)
}

/// Pins are rare, so each move of a pinned piece is tested.
#[inline(never)]
fn add_pinned_moves(
    position: &Position,
    pinned: Bitboard,
    targets: Bitboard,
    moves: &mut impl Collector,
) {
    each_set(position, pinned, Atomic::PROMOTIONS, |set| {
        let legal =
            set.only(targets).into_iter().filter(|&mv| checkers_after(position, mv).is_empty());
        legal.for_each(|mv| moves.add_move(if mv.is_capture() { mv.exploding() } else { mv }));
    });
}
