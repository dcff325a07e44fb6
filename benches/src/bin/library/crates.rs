//! The same jobs in each crate, written as that crate is meant to be used.

use std::hint::black_box;

use arrayvec::ArrayVec;
use shakmaty::Position as _;

pub trait ChessCrate {
    const NAME: &str;
    type Board;

    fn board(fen: &str) -> Self::Board;
    /// Fills a list with all legal moves.
    fn list(board: &Self::Board) -> usize;
    /// Makes each legal move, counts the child, and takes the move back or drops its copy.
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64;
}

/// A perft that builds every move list, and takes the length of the last.
pub fn list_perft<C: ChessCrate>(board: &mut C::Board, depth: u32) -> u64 {
    if depth == 2 {
        return C::sum_children(board, |child| C::list(child) as u64);
    }
    C::sum_children(board, |child| list_perft::<C>(child, depth - 1))
}

/// A perft that makes every leaf move too.
pub fn full_perft<C: ChessCrate>(board: &mut C::Board, depth: u32) -> u64 {
    if depth > 1 {
        return C::sum_children(board, |child| full_perft::<C>(child, depth - 1));
    }
    C::sum_children(board, |leaf| {
        black_box(leaf);
        1
    })
}

pub struct Bitply;

impl ChessCrate for Bitply {
    const NAME: &str = "bitply";
    type Board = bitply_core::Position;

    fn board(fen: &str) -> Self::Board {
        fen.parse().expect("the FEN is valid")
    }

    fn list(board: &Self::Board) -> usize {
        black_box(&board.legal_moves()).len()
    }

    #[inline(always)]
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64 {
        let mut nodes = 0;
        for mv in &board.legal_moves() {
            let undo = board.make(mv);
            nodes += count(board);
            board.unmake(undo);
        }
        nodes
    }
}

pub struct Gigachess;

impl ChessCrate for Gigachess {
    const NAME: &str = "gigachess";
    type Board = gigachess::Board;

    fn board(fen: &str) -> Self::Board {
        gigachess::fen::parse_fen(fen).expect("the FEN is valid")
    }

    fn list(board: &Self::Board) -> usize {
        let mut list = gigachess::movegen::MoveList::new();
        board.generate_moves_into(&mut list);
        black_box(&list).len()
    }

    /// With its quickest make, which keeps no key.
    #[inline(always)]
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64 {
        let mut list = gigachess::movegen::MoveList::new();
        board.generate_moves_into(&mut list);
        let mut nodes = 0;
        for &mv in list.as_slice() {
            let undo = board.make_move_perft(mv);
            nodes += count(board);
            board.unmake_move_perft(mv, undo);
        }
        nodes
    }
}

pub struct Shakmaty;

impl ChessCrate for Shakmaty {
    const NAME: &str = "shakmaty";
    type Board = shakmaty::Chess;

    fn board(fen: &str) -> Self::Board {
        let fen: shakmaty::fen::Fen = fen.parse().expect("the FEN is valid");
        fen.into_position(shakmaty::CastlingMode::Standard).expect("the position is valid")
    }

    fn list(board: &Self::Board) -> usize {
        black_box(&board.legal_moves()).len()
    }

    #[inline(always)]
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64 {
        let mut nodes = 0;
        for &mv in &board.legal_moves() {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += count(&mut child);
        }
        nodes
    }
}

pub struct CozyChess;

impl ChessCrate for CozyChess {
    const NAME: &str = "cozy-chess";
    type Board = cozy_chess::Board;

    fn board(fen: &str) -> Self::Board {
        fen.parse().expect("the FEN is valid")
    }

    fn list(board: &Self::Board) -> usize {
        let mut list = ArrayVec::<_, 256>::new();
        board.generate_moves(|moves| {
            list.extend(moves);
            false
        });
        black_box(&list).len()
    }

    #[inline(always)]
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64 {
        let mut nodes = 0;
        let board = &*board;
        board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                nodes += count(&mut child);
            }
            false
        });
        nodes
    }
}

pub struct Chess;

impl ChessCrate for Chess {
    const NAME: &str = "chess";
    type Board = chess::Board;

    fn board(fen: &str) -> Self::Board {
        fen.parse().expect("the FEN is valid")
    }

    fn list(board: &Self::Board) -> usize {
        let mut list = ArrayVec::<_, 256>::new();
        list.extend(chess::MoveGen::new_legal(board));
        black_box(&list).len()
    }

    #[inline(always)]
    fn sum_children(board: &mut Self::Board, count: impl Fn(&mut Self::Board) -> u64) -> u64 {
        chess::MoveGen::new_legal(board).map(|mv| count(&mut board.make_move_new(mv))).sum()
    }
}
