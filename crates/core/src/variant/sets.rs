//! Sets of moves that pay no heed to the king, from which the variants pick their legal ones.

use crate::{Bitboard, Move, MoveSet, PieceKind, Position, Square, attacks, movegen::Sink};

/// Hands on the moves of those among `movers` that are the side to move's, less castling and en
/// passant. A set may be empty.
#[inline(always)]
pub(super) fn each_set(
    position: &Position,
    movers: Bitboard,
    promotions: &[PieceKind],
    mut take: impl FnMut(MoveSet<'_>),
) {
    let own = position.by_color(position.turn());
    let movers = movers & own;
    let occupied = position.occupied();
    let of =
        |from, targets: Bitboard| MoveSet::of_piece(&position.board.mailbox, from, targets - own);

    pawn_sets(position, position.by_kind(PieceKind::PAWN) & movers, promotions, &mut take);
    for from in position.by_kind(PieceKind::KNIGHT) & movers {
        take(of(from, attacks::knight(from)));
    }
    for from in position.diagonal_sliders() & movers {
        take(of(from, attacks::bishop(from, occupied)));
    }
    for from in position.orthogonal_sliders() & movers {
        take(of(from, attacks::rook(from, occupied)));
    }
    for from in position.by_kind(PieceKind::KING) & movers {
        take(of(from, attacks::king(from)));
    }
}

#[inline(always)]
fn pawn_sets(
    position: &Position,
    pawns: Bitboard,
    promotions: &[PieceKind],
    take: &mut impl FnMut(MoveSet<'_>),
) {
    let us = position.turn();
    let forward = us.forward();
    let empty = !position.occupied();
    let pushes = pawns.shifted(forward) & empty;
    let double_pushes =
        (pushes & Position::<crate::Standard>::skippable(us)).shifted(forward) & empty;
    let [west, east] = attacks::pawn_wings(us, pawns).map(|wing| wing & position.by_color(!us));
    let by =
        |model, step, targets| MoveSet::of_pawns(&position.board.mailbox, model, step, targets);

    let model = Move::new(PieceKind::PAWN.of(us), Square::A1, Square::A1);
    let inner = !Bitboard::BACK_RANKS;
    take(by(model, forward, pushes & inner));
    take(by(model, 2 * forward, double_pushes));
    take(by(model, forward - 1, west & inner));
    take(by(model, forward + 1, east & inner));
    if (pushes | west | east).meets(Bitboard::BACK_RANKS) {
        for kind in promotions {
            let model = Move::promoting(kind.of(us), Square::A1, Square::A1);
            for (step, targets) in [(forward, pushes), (forward - 1, west), (forward + 1, east)] {
                take(by(model, step, targets - inner));
            }
        }
    }
}

/// The pawns that stand ready to capture en passant, whether or not that is legal.
#[inline(always)]
pub(super) fn en_passant_pawns(position: &Position) -> Bitboard {
    let us = position.turn();
    let neighbours = |to| attacks::pawn(!us, to) & position.by_piece(PieceKind::PAWN.of(us));
    position.skipped_square().map_or(Bitboard::EMPTY, neighbours)
}

/// Adds the en passant captures that pass a test.
#[inline(always)]
pub(super) fn add_en_passant(
    position: &Position,
    moves: &mut impl Sink,
    is_legal: impl Fn(Move) -> bool,
) {
    let Some(to) = position.skipped_square() else { return };
    for from in en_passant_pawns(position) {
        let mv = Move::en_passant(position.turn(), from, to);
        if is_legal(mv) {
            moves.add_move(mv);
        }
    }
}
