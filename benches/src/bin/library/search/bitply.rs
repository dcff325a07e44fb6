//! bitply makes and unmakes, and brings its own picker and exchange evaluation.

use bitply_core::{Color, Move, Position, StagedPicker};

use super::{Facts, Searchable, VALUES};
use crate::crates::Bitply;

impl Searchable for Bitply {
    type Node = Position;
    type Move = Move;

    fn node(board: &Position) -> Position {
        board.clone()
    }

    #[inline(always)]
    fn key(node: &Position) -> u64 {
        node.key()
    }

    #[inline(always)]
    fn is_white(node: &Position) -> bool {
        node.turn() == Color::White
    }

    #[inline(always)]
    fn is_check(node: &Position) -> bool {
        node.is_check()
    }

    #[inline(always)]
    fn facts(_: &Position, mv: Move) -> Facts {
        let captured = mv.captured().zip(mv.captured_on());
        Facts {
            from: mv.from().index(),
            to: mv.to().index(),
            mover: mv.piece().kind().index(),
            captured: captured.map(|(piece, square)| (piece.kind().index(), square.index())),
            promotion: mv.promotion().map(|kind| kind.index()),
        }
    }

    #[inline(always)]
    fn decode(node: &Self::Node, code: u16) -> Option<Self::Move> {
        node.decode_move(code)
    }

    #[inline(always)]
    fn code(mv: Self::Move) -> u16 {
        mv.code()
    }

    #[inline(always)]
    fn is_sound(node: &Position, mv: Move) -> bool {
        node.static_exchange_at_least(mv, 0, |kind| VALUES[kind.index()])
    }

    #[inline(always)]
    fn play(node: &mut Position, mv: Move, visit: impl FnOnce(&mut Position) -> i32) -> i32 {
        let undo = node.make(mv);
        let score = visit(node);
        node.unmake(undo);
        score
    }

    #[inline(always)]
    fn best_first<C>(
        context: &mut C,
        node: &mut Self::Node,
        hash_move: Option<Self::Move>,
        only_noisy: bool,
        score: impl Fn(&C, &Self::Node, Self::Move) -> i32,
        mut visit: impl FnMut(&mut C, &mut Self::Node, Self::Move) -> bool,
    ) {
        let mut picker = StagedPicker::new(hash_move);
        if only_noisy {
            picker.skip_quiet_moves();
        }
        while let Some(mv) = picker.next(node, |mv| score(context, node, mv)) {
            if visit(context, node, mv) {
                break;
            }
        }
    }
}
