//! The fast generator: whole sets of legal targets, cut down by the masks of [`Threats`].

use super::{MoveSet, Shape, Sink, Threats};
use crate::{
    Bitboard, Move, PieceKind, PieceSet, Position, Square, attacks, castling::CastlingPath,
};

pub(super) const NOISY: u8 = 1;
pub(super) const QUIET: u8 = 2;
pub(super) const ALL: u8 = NOISY | QUIET;

#[inline(always)]
pub(super) fn generate<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: Threats,
    sink: &mut impl Sink,
) {
    let us = position.turn();
    let own = position.by_color(us);
    let king = position.king(us);
    let occupied = position.occupied();
    let mailbox = &position.board.mailbox;
    let wanted = match MODE {
        NOISY => position.by_color(!us),
        QUIET => !occupied,
        _ => !own,
    };
    let allowed = wanted & threats.check_mask;
    let pinned = own & threats.pinned;
    let free = own - pinned;

    pawn_moves::<S, MODE>(position, &threats, sink);
    let of = |from, targets| MoveSet::of_piece(mailbox, from, targets);
    sink.add_shaped(Shape::King, of(king, attacks::king(king) & wanted & !threats.danger));
    for from in position.by_kind(PieceKind::KNIGHT) & free {
        sink.add_shaped(Shape::Knight, of(from, attacks::knight(from) & allowed));
    }
    for from in position.diagonal_sliders() & free {
        sink.add_shaped(Shape::Bishop, of(from, attacks::bishop(from, occupied) & allowed));
    }
    for from in position.orthogonal_sliders() & free {
        sink.add_shaped(Shape::Rook, of(from, attacks::rook(from, occupied) & allowed));
    }

    let on_pin_ray = position.diagonal_sliders() & attacks::diagonals(king)
        | position.orthogonal_sliders() & attacks::orthogonals(king);
    for from in pinned & on_pin_ray {
        let targets = attacks::queen(from, occupied) & attacks::line(king, from) & allowed;
        sink.add_set(of(from, targets));
    }

    if MODE & QUIET != 0 {
        castling_moves(position, threats.danger, threats.check_mask, sink);
    }
}

#[inline(always)]
fn pawn_moves<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: &Threats,
    sink: &mut impl Sink,
) {
    let us = position.turn();
    let king = position.king(us);
    let forward = us.forward();
    let empty = !position.occupied();
    let mailbox = &position.board.mailbox;
    let pawn = PieceKind::PAWN.of(us);
    let pawns = position.by_piece(pawn);

    // A pinned pawn stays on the king's file, or captures on the king's diagonals.
    let pushes = (pawns - (threats.pinned - Bitboard::file_of(king))).shifted(forward) & empty;
    let double_pushes =
        (pushes & Bitboard::row(us.row(2))).shifted(forward) & empty & threats.check_mask;
    let free = attacks::pawn_wings(us, pawns - threats.pinned);
    let pinned = attacks::pawn_wings(us, pawns & threats.pinned & attacks::diagonals(king));
    let prey = position.by_color(!us) & threats.check_mask;
    let captures = |wing: usize| (free[wing] | pinned[wing] & attacks::diagonals(king)) & prey;
    let pushes = pushes & threats.check_mask;
    let west = captures(0);
    let east = captures(1);

    let model = Move::new(pawn, Square::A1, Square::A1);
    let inner = !Bitboard::BACK_RANKS;
    let by = |step, targets| MoveSet::of_pawns(mailbox, model, step, targets);
    if MODE & QUIET != 0 {
        sink.add_shaped(Shape::Pushes, by(forward, pushes & inner));
        sink.add_shaped(Shape::DoublePushes, by(2 * forward, double_pushes));
    }
    if MODE & NOISY == 0 {
        return;
    }
    sink.add_shaped(Shape::PawnCaptures, by(forward - 1, west & inner));
    sink.add_shaped(Shape::PawnCaptures, by(forward + 1, east & inner));

    if (pushes | west | east).meets(Bitboard::BACK_RANKS) {
        for kind in S::PROMOTIONS {
            let model = Move::promoting(kind.of(us), Square::A1, Square::A1);
            sink.add_set(MoveSet::of_pawns(mailbox, model, forward, pushes - inner));
            sink.add_set(MoveSet::of_pawns(mailbox, model, forward - 1, west - inner));
            sink.add_set(MoveSet::of_pawns(mailbox, model, forward + 1, east - inner));
        }
    }

    // One test of both conditions, since a double push is common and a neighbour for it is rare.
    let skipped = position.skipped_square().map_or(Bitboard::EMPTY, Bitboard::of);
    if skipped.meets(free[0] | free[1] | pinned[0] | pinned[1]) {
        let to = skipped.first_or_a1();
        for from in position.en_passant_capturers(to) {
            sink.add_move(Move::en_passant(us, from, to));
        }
    }
}

#[inline(always)]
fn castling_moves<S: PieceSet>(
    position: &Position<S>,
    danger: Bitboard,
    check_mask: Bitboard,
    sink: &mut impl Sink,
) {
    let us = position.turn();
    let king = position.king(us);
    let occupied = position.occupied();
    let mut rooks = position.castling_rooks() & position.by_color(us);
    if !position.is_chess960() {
        // Most rights fail here, on the first square of their path, without a branch.
        rooks -= occupied.shifted(2) & Bitboard::file_of(Square::H1);
        rooks -= occupied.shifted(-3) & Bitboard::file_of(Square::A1);
    }
    for rook in rooks {
        let path = CastlingPath::new(king, rook);
        if path.clear.meets(occupied) || path.walk.meets(danger) || check_mask != Bitboard::FULL {
            continue;
        }
        // In Chess960 the rook may be all that shields the king's target.
        let mv = Move::castling(us, king, rook);
        if !position.is_chess960() || position.king_attackers_after(mv).is_empty() {
            sink.add_move(mv);
        }
    }
}
