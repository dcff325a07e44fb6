//! cozy-chess makes a move on a copy, and masks each piece's targets to get the moves of a stage.

use arrayvec::ArrayVec;
use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::{
    Facts, PAWN, Searchable,
    peer::{self, Bitboards, Moves},
};
use crate::crates::CozyChess;

impl Searchable for CozyChess {
    type Node = Board;
    /// With its piece, which the generator gives and the board would have to look for.
    type Move = (Move, Piece);

    fn node(board: &Board) -> Board {
        board.clone()
    }

    #[inline(always)]
    fn key(node: &Board) -> u64 {
        node.hash()
    }

    #[inline(always)]
    fn is_white(node: &Board) -> bool {
        node.side_to_move() == Color::White
    }

    #[inline(always)]
    fn is_check(node: &Board) -> bool {
        !node.checkers().is_empty()
    }

    #[inline(always)]
    fn facts(node: &Board, (mv, piece): Self::Move) -> Facts {
        let from = mv.from as usize;
        let mut to = mv.to as usize;
        let mut captured = None;
        if node.colors(!node.side_to_move()).has(mv.to) {
            captured = node.piece_on(mv.to).map(|victim| (victim as usize, to));
        } else if node.colors(node.side_to_move()).has(mv.to) {
            to = if to > from { from + 2 } else { from - 2 };
        } else if (piece == Piece::Pawn) & (mv.from.file() != mv.to.file()) {
            captured = Some((PAWN, to ^ 8));
        }
        let promotion = mv.promotion.map(|kind| kind as usize);
        Facts { from, to, mover: piece as usize, captured, promotion }
    }

    #[inline(always)]
    fn decode(node: &Self::Node, code: u16) -> Option<Self::Move> {
        let [from, to] = [code >> 6, code].map(|bits| Square::index(usize::from(bits % 64)));
        let promotion = (code >> 12 != 0).then(|| Piece::index(usize::from(code >> 12)));
        Some((Move { from, to, promotion }, node.piece_on(from)?))
    }

    #[inline(always)]
    fn code(mv: Self::Move) -> u16 {
        let (mv, _) = mv;
        mv.promotion.map_or(0, |kind| kind as u16) << 12 | (mv.from as u16) << 6 | mv.to as u16
    }

    #[inline(always)]
    fn is_sound(node: &Board, mv: Self::Move) -> bool {
        peer::is_sound(node, Self::facts(node, mv))
    }

    #[inline(always)]
    fn play(node: &mut Board, (mv, _): Self::Move, visit: impl FnOnce(&mut Board) -> i32) -> i32 {
        let mut child = node.clone();
        child.play_unchecked(mv);
        visit(&mut child)
    }

    #[inline(always)]
    fn best_first<C>(
        context: &mut C,
        node: &mut Self::Node,
        hash_move: Option<Self::Move>,
        only_noisy: bool,
        score: impl Fn(&C, &Self::Node, Self::Move) -> i32,
        visit: impl FnMut(&mut C, &mut Self::Node, Self::Move) -> bool,
    ) {
        let mut sets = ArrayVec::<_, 32>::new();
        let generate = |node: &Board, is_noisy, moves: &mut Moves<_>| {
            if is_noisy {
                node.generate_moves(|set| {
                    sets.push(set);
                    false
                });
            }
            let us = node.side_to_move();
            let prey = node.colors(!us);
            let skipped =
                node.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(us)));
            // No pawn can be pushed to the skipped square, which is behind an enemy pawn.
            let pawn_targets = prey
                | Rank::Eighth.relative_to(us).bitboard()
                | skipped.map_or(BitBoard::EMPTY, Square::bitboard);
            for mut set in sets.iter().copied() {
                let noisy = if set.piece == Piece::Pawn { pawn_targets } else { prey };
                set.to &= if is_noisy { noisy } else { !noisy };
                moves.extend(set.into_iter().map(|mv| (mv, set.piece)));
            }
        };
        peer::staged(context, node, hash_move, only_noisy, generate, score, visit);
    }
}

impl Bitboards for Board {
    #[inline(always)]
    fn occupied(&self) -> u64 {
        Board::occupied(self).0
    }

    #[inline(always)]
    fn by_kind(&self, kind: usize) -> u64 {
        self.pieces(Piece::index(kind)).0
    }

    #[inline(always)]
    fn movers(&self) -> u64 {
        self.colors(self.side_to_move()).0
    }

    #[inline(always)]
    fn leapers(&self, square: usize) -> u64 {
        let square = Square::index(square);
        let pawns = |color: Color| {
            get_pawn_attacks(square, !color) & self.colored_pieces(color, Piece::Pawn)
        };
        let knights = get_knight_moves(square) & self.pieces(Piece::Knight);
        let kings = get_king_moves(square) & self.pieces(Piece::King);
        (pawns(Color::White) | pawns(Color::Black) | knights | kings).0
    }

    #[inline(always)]
    fn diagonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let sliders = self.pieces(Piece::Bishop) | self.pieces(Piece::Queen);
        (get_bishop_moves(Square::index(square), BitBoard(occupied)) & sliders).0
    }

    #[inline(always)]
    fn orthogonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let sliders = self.pieces(Piece::Rook) | self.pieces(Piece::Queen);
        (get_rook_moves(Square::index(square), BitBoard(occupied)) & sliders).0
    }
}
