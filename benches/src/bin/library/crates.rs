//! The same two jobs in each crate, written as that crate is meant to be used.

use std::hint::black_box;

use arrayvec::ArrayVec;
use bitply_perft::{Counter, Method, Options, Progress};
use shakmaty::Position as _;

pub trait ChessCrate {
    const NAME: &str;
    type Board;

    fn board(fen: &str) -> Self::Board;
    /// Fills a list with all legal moves.
    fn list(board: &Self::Board) -> usize;
    /// Makes every leaf move, and takes it back or drops its copy.
    fn full(board: &Self::Board, depth: u32) -> u64;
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

    fn full(board: &Self::Board, depth: u32) -> u64 {
        thread_local!(static OPTIONS: Options = Options::new().threads(1).method(Method::Full));
        let counter = Counter::new(OPTIONS.with(Options::clone)).expect("the options are valid");
        counter.count(board, depth, &Progress::new()).expect("the count is shallow") as u64
    }
}

/// The leaves below a child that was made on a copy.
#[inline(always)]
fn below<C: ChessCrate>(child: &C::Board, depth: u32) -> u64 {
    if depth == 1 {
        black_box(child);
        return 1;
    }
    C::full(child, depth - 1)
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

    fn full(board: &Self::Board, depth: u32) -> u64 {
        let mut nodes = 0;
        for &mv in &board.legal_moves() {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += below::<Self>(&child, depth);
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

    fn full(board: &Self::Board, depth: u32) -> u64 {
        let mut nodes = 0;
        board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                nodes += below::<Self>(&child, depth);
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

    fn full(board: &Self::Board, depth: u32) -> u64 {
        chess::MoveGen::new_legal(board)
            .map(|mv| below::<Self>(&board.make_move_new(mv), depth))
            .sum()
    }
}
