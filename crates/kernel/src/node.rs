use bitply_core::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

use super::{
    board::Board,
    moves::{BISHOP, Child, KING, KNIGHT, PAWN, QUEEN, ROOK, planes_of},
    rules::Rules,
};
use crate::lanes::scalar::Scalar;

/// A position in 32 bytes, as four bit planes, with the side that just moved playing upwards.
///
/// | Piece | diagonal | orthogonal | special |
/// |---|---|---|---|
/// | bishop | x | | |
/// | rook | | x | |
/// | queen | x | x | |
/// | pawn | | | x |
/// | knight | x | | x |
/// | rook that may castle | | x | x |
/// | king | x | x | x |
///
/// The fourth plane has the pieces of the side that just moved. It also has the square that a
/// double push skipped, if an enemy pawn stands beside the pushed one. There is no colour and no
/// clock, so a position and its colour-flipped twin are one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(pub [u64; 4]);

impl Node {
    /// The node of a position.
    #[inline]
    pub fn new(position: &Position) -> Node {
        let [pawns, knights, bishops, rooks, queens, kings] =
            PieceKind::STANDARD.map(|kind| position.by_kind(kind));
        let us = position.turn();
        let them = !position.turn();
        let skipped = position.skipped_square().filter(|&square| {
            !(attacks::pawn(them, square) & pawns & position.by_color(us)).is_empty()
        });
        let planes = [
            bishops | queens | knights | kings,
            rooks | queens | kings,
            pawns | knights | kings | position.castling_rooks(),
            position.by_color(them) | skipped.map_or(Bitboard::EMPTY, Bitboard::of),
        ];
        Node(planes.map(|plane| match them {
            Color::White => plane.bits(),
            Color::Black => plane.bits().swap_bytes(),
        }))
    }

    /// The node after the side to move drops a piece on an empty square, as in Crazyhouse.
    #[inline]
    pub fn after_drop(self, piece: Piece, square: Square) -> Node {
        let kind = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING][piece.kind().index()];
        let square = Scalar(Bitboard::of(square.relative_to(piece.color())).bits());
        let child = Child::lifting(&Board::new(self.0.map(Scalar)), Scalar(0));
        Node(child.with(planes_of(kind), square).0.map(|plane| plane.0))
    }

    /// The same node, with an en passant square only if the capture is legal. Two such nodes of one
    /// ply are equal exactly if their positions are.
    #[inline]
    pub fn canonical(self) -> Node {
        let Node([diagonal, orthogonal, special, moved]) = self;
        let occupied = diagonal | orthogonal | special;
        if moved & !occupied == 0 || self.can_capture_en_passant() {
            return self;
        }
        Node([diagonal, orthogonal, special, moved & occupied])
    }

    #[cold]
    fn can_capture_en_passant(self) -> bool {
        let board = Board::new(self.0.map(Scalar));
        Rules::<_, true>::new(&board).en_passant_capturers().0 != 0
    }
}
