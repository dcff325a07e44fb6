//! Where a variant's moves go, and the moves that pay no heed to the king.

use crate::{
    Bitboard, MoveList, MoveSet, PieceKind, Position, attacks,
    movegen::{
        Anew, Sink, Visitor, dispatch,
        legal::{ALL, add_pawn_moves, add_piece_moves},
    },
};

/// Where a variant's generator puts its moves: in a list, or in a count.
pub(crate) trait Collector: Sink {
    /// Adds the moves that standard chess has. These must come first.
    fn add_chess_moves(&mut self, position: &Position);
}

impl Collector for MoveList {
    #[inline(always)]
    fn add_chess_moves(&mut self, position: &Position) {
        dispatch::fill_as_chess::<_, ALL>(position, Anew, self);
    }
}

impl Collector for usize {
    #[inline(always)]
    fn add_chess_moves(&mut self, position: &Position) {
        *self += dispatch::count_as_chess(position);
    }
}

/// Hands on the moves of those among `movers` that are the side to move's, less castling and en
/// passant. A set may be empty.
#[inline(always)]
pub(super) fn each_set(
    position: &Position,
    movers: Bitboard,
    promotions: &[PieceKind],
    take: impl FnMut(MoveSet<'_>),
) {
    let own = position.by_color(position.turn());
    let movers = movers & own;
    let pawns = position.by_kind(PieceKind::PAWN) & movers;
    let wings = attacks::pawn_wings(position.turn(), pawns);
    let sink = &mut Visitor(take);
    add_pawn_moves::<_, ALL>(
        position,
        position.turn(),
        pawns,
        wings,
        Bitboard::FULL,
        promotions,
        sink,
    );
    add_piece_moves(position, movers, !own, sink);
    for from in position.by_kind(PieceKind::KING) & movers {
        sink.add_set(MoveSet::of_piece(&position.board.mailbox, from, attacks::king(from) - own));
    }
}
