//! Every refusal is checked against a model that uses none of the judging code.

use bitply_core::{
    Bitboard, CastlingSide, MoveError, PieceKind, Position, Reason, Square, attacks,
};
use pretty_assertions::assert_eq;

use crate::common::*;

/// Whether the piece could go there with nothing in its way.
fn moves_that_way(position: &Position, from: Square, to: Square) -> bool {
    let piece = position.piece_at(from).unwrap();
    let reach = match piece.kind() {
        PieceKind::KNIGHT => attacks::knight(from),
        PieceKind::BISHOP => attacks::bishop(from, Bitboard::EMPTY),
        PieceKind::ROOK => attacks::rook(from, Bitboard::EMPTY),
        PieceKind::QUEEN => attacks::queen(from, Bitboard::EMPTY),
        PieceKind::KING => attacks::king(from),
        _ => {
            let (forward, home) = [(1, 2), (-1, 7)][piece.color().index()];
            let leap = from.offset(2 * forward, 0).filter(|_| from.rank() == home);
            let prey =
                position.occupied() | position.skipped_square().into_iter().collect::<Bitboard>();
            from.offset(forward, 0).into_iter().chain(leap).collect::<Bitboard>()
                | attacks::pawn(piece.color(), from) & prey
        }
    };
    reach.contains(to)
}

fn is_true_of_a_step(position: &Position, from: Square, to: Square, refusal: MoveError) -> bool {
    let us = position.turn();
    let culprit = refusal.culprit();
    let pseudo_legal = position.pseudo_legal_moves(us);
    let mv =
        pseudo_legal.iter().find(|mv| (mv.from(), mv.to(), mv.castling_side()) == (from, to, None));
    let expected = match position.piece_at(from) {
        _ if from == to => Reason::SameSquare,
        None => Reason::NoPiece,
        Some(piece) if piece.color() != us => Reason::WrongTurn,
        _ if position.by_color(us).contains(to) => Reason::OwnPiece,
        _ if !moves_that_way(position, from, to) => Reason::Unreachable,
        _ if mv.is_none() => Reason::PathBlocked,
        _ if position.after(*mv.unwrap()).is_king_attacked(us) => Reason::KingInCheck,
        _ => Reason::PromotionRequired,
    };
    refusal.reason() == expected
        && match expected {
            Reason::OwnPiece => culprit == Some(to),
            Reason::PathBlocked => {
                let in_the_way = (attacks::between(from, to) | to) & position.occupied();
                culprit == if to > from { in_the_way.first() } else { in_the_way.last() }
            }
            Reason::KingInCheck => {
                let after = position.after(*mv.unwrap());
                after.attackers(after.king(us), !us).contains(culprit.unwrap())
                    && (!refusal.to_string().contains("pinned")
                        || position.pinned(us).contains(from))
            }
            _ => culprit.is_none(),
        }
}

fn is_true_of_castling(position: &Position, side: CastlingSide, refusal: MoveError) -> bool {
    let us = position.turn();
    let king = position.king(position.turn());
    let Some(rook) = position.castling_rook(us, side) else {
        return refusal.reason() == Reason::CastlingNoRight;
    };
    let columns = if side == CastlingSide::KingSide { [6, 5] } else { [2, 3] };
    let [king_to, rook_to] =
        columns.map(|column| Square::from_row_column(king.row(), column).unwrap());
    let paths =
        attacks::between(king, king_to) | king_to | attacks::between(rook, rook_to) | rook_to;
    let blockers = paths & (position.occupied() - king - rook);
    let culprit = refusal.culprit().unwrap();
    let mut castled = position.to_setup();
    castled.remove(king).remove(rook).set_castling_rooks(Bitboard::EMPTY);
    castled.put(king_to, PieceKind::KING.of(us)).put(rook_to, PieceKind::ROOK.of(us));
    match refusal.reason() {
        Reason::PathBlocked => blockers.contains(culprit),
        _ if !blockers.is_empty() => false,
        Reason::KingInCheck if position.is_check() => position.checkers().contains(culprit),
        Reason::KingInCheck => {
            castled.set_skipped_square(None).set_turn(!us).to_position().is_err()
        }
        Reason::CastlingThroughCheck => {
            !(position.attacks_from(culprit) & attacks::between(king, king_to)).is_empty()
        }
        _ => false,
    }
}

#[test]
fn every_pair_of_squares_is_a_legal_move_or_has_a_true_reason() {
    let mut reasons = std::collections::HashSet::new();
    for position in varied_positions(8, 3000) {
        let legal = position.legal_moves();
        let mut found = Vec::new();
        for (from, to) in Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| (from, to)))
        {
            let judged = position.find_move(from, to, None);
            let promotes =
                judged.is_err_and(|refusal| refusal.reason() == Reason::PromotionRequired);
            assert_eq!(position.can_move(from, to), judged.is_ok() || promotes);
            found.extend(judged);
            let Err(refusal) = judged else { continue };
            if promotes {
                found.extend(
                    PieceKind::STANDARD
                        .into_iter()
                        .flat_map(|kind| position.find_move(from, to, Some(kind))),
                );
            }
            let side = if to > from { CastlingSide::KingSide } else { CastlingSide::QueenSide };
            let may_castle = from == position.king(position.turn()) && from.row() == to.row();
            assert!(
                is_true_of_a_step(&position, from, to, refusal)
                    || may_castle && is_true_of_castling(&position, side, refusal),
                "{from}{to} in {position:?}: {refusal}"
            );
            assert_eq!(refusal.origin(), Some(from));
            reasons.insert(refusal.reason());
        }
        assert!(
            found.iter().all(|mv| legal.contains(mv)) && legal.iter().all(|mv| found.contains(mv))
        );
    }
    assert_eq!(reasons.len(), 10, "{reasons:?}");
}

#[test]
fn messages_name_the_pieces_and_squares() {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    for (fen, text, code, message) in [
        (
            START,
            "Ni3",
            "bad_notation",
            "this is not a move; write one such as e4, Nf3, O-O or e2e4",
        ),
        (START, "e2e2", "same_square", "the move starts and ends on e2"),
        (START, "e4e5", "no_piece", "there is no piece on e4"),
        (START, "Nee4", "no_piece", "White has no such knight to move to e4"),
        (START, "e7e5", "wrong_turn", "the pawn on e7 is Black's, but it is White's turn"),
        (
            START,
            "Nd2",
            "own_piece",
            "the knight on b1 cannot capture the pawn on d2, which is its own side's",
        ),
        (START, "e5", "unreachable", "the pawn on e2 cannot move to e5"),
        (START, "Bc4", "path_blocked", "the pawn on e2 blocks the bishop on f1 from reaching c4"),
        (START, "e1h1", "path_blocked", "the bishop on f1 is in the way of castling kingside"),
        (START, "e2e4q", "bad_promotion", "the pawn on e2 does not promote by moving to e4"),
        (
            "4r1k1/8/8/8/8/8/4N3/4K2N w",
            "Nd4",
            "king_in_check",
            "the knight on e2 is pinned by the rook on e8",
        ),
        (
            "4r1k1/8/8/8/8/8/P7/4K3 w",
            "a3",
            "king_in_check",
            "moving the pawn on a2 to a3 leaves the king in check from the rook on e8",
        ),
        (
            "4r1k1/8/8/8/8/8/8/4K2R w K",
            "Ke2",
            "king_in_check",
            "the king would be in check on e2 from the rook on e8",
        ),
        (
            "4r1k1/8/8/8/8/8/8/4K2R w K",
            "O-O",
            "king_in_check",
            "the king is in check from the rook on e8, so it cannot castle",
        ),
        (
            "4r1k1/8/8/8/8/8/8/4K2R w K",
            "Z0",
            "king_in_check",
            "the king is in check from the rook on e8, so it cannot pass",
        ),
        (
            "8/8/8/1K2pP1r/8/8/6k1/8 w - e6",
            "fxe6",
            "king_in_check",
            "moving the pawn on f5 would expose the king to the rook on h5",
        ),
        (
            "5rk1/8/8/8/8/8/8/4K2R w K",
            "e1g1",
            "castling_through_check",
            "the king would castle across f1, which the rook on f8 attacks",
        ),
        (
            "6k1/8/8/8/8/8/8/4K2R w",
            "e1g1",
            "castling_no_right",
            "White no longer has the right to castle kingside",
        ),
        (
            "6k1/8/8/8/8/8/8/4K2R w",
            "e1h1",
            "castling_no_right",
            "White no longer has the right to castle kingside",
        ),
        (
            "6k1/8/8/8/8/8/4K3/R6R w",
            "Rd1",
            "ambiguous",
            "both the rook on a1 and the one on h1 can move to d1; say which",
        ),
        (
            "6k1/P7/8/8/8/8/8/4K3 w",
            "a8",
            "promotion_required",
            "the pawn on a7 promotes on a8; say to which piece",
        ),
        ("6k1/P7/8/8/8/8/8/4K3 w", "a8=K", "bad_promotion", "the pawn on a7 cannot promote to 'K'"),
    ] {
        let refusal = position(fen).parse_move(text).unwrap_err();
        assert_eq!((refusal.reason().code(), &refusal.to_string()[..]), (code, message));
    }
}
