//! gigachess makes and unmakes, and hands its sets of targets to a sink that masks them for a stage.

use arrayvec::ArrayVec;
use gigachess::{Board, Color, Move, Role, attacks, movegen::MoveSink};

use super::{
    Facts, PAWN, Searchable,
    peer::{self, Bitboards, Moves},
};
use crate::crates::Gigachess;

const ROLES: [Role; 6] =
    [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

impl Searchable for Gigachess {
    type Node = Board;
    type Move = Move;

    fn node(board: &Board) -> Board {
        *board
    }

    #[inline(always)]
    fn key(node: &Board) -> u64 {
        node.zobrist()
    }

    #[inline(always)]
    fn is_white(node: &Board) -> bool {
        node.turn() == Color::White
    }

    #[inline(always)]
    fn is_check(node: &Board) -> bool {
        node.in_check()
    }

    #[inline(always)]
    fn facts(node: &Board, mv: Move) -> Facts {
        let from = mv.from().index();
        let mut to = mv.to().index();
        let role_on = |square| node.piece_at(square).map_or(PAWN, |piece| piece.role.index());
        let mover = role_on(mv.from());
        let mut captured = None;
        if node.occ_color(node.turn().other()) & mv.to().bit() != 0 {
            captured = Some((role_on(mv.to()), to));
        } else if node.occupied() & mv.to().bit() != 0 {
            to = if to > from { from + 2 } else { from - 2 };
        } else if (mover == PAWN) & (mv.from().file() != mv.to().file()) {
            captured = Some((PAWN, to ^ 8));
        }
        Facts { from, to, mover, captured, promotion: mv.promotion().map(Role::index) }
    }

    #[inline(always)]
    fn decode(_: &Self::Node, code: u16) -> Option<Self::Move> {
        Some(Move(code))
    }

    #[inline(always)]
    fn code(mv: Self::Move) -> u16 {
        mv.0
    }

    #[inline(always)]
    fn is_sound(node: &Board, mv: Move) -> bool {
        peer::is_sound(node, Self::facts(node, mv))
    }

    #[inline(always)]
    fn play(node: &mut Board, mv: Move, visit: impl FnOnce(&mut Board) -> i32) -> i32 {
        let undo = node.make_move_unchecked(mv);
        let score = visit(node);
        node.unmake_move(mv, undo);
        score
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
        let mut quiet = ArrayVec::new();
        let generate = |board: &Board, is_noisy, moves: &mut Moves<_>| {
            if is_noisy {
                let prey = board.occ_color(board.turn().other());
                board.generate_moves_into(&mut Splitter {
                    board,
                    prey,
                    noisy: moves,
                    quiet: &mut quiet,
                });
            } else {
                quiet.iter().for_each(|set| set.add_to(moves));
            }
        };
        peer::staged(context, node, hash_move, only_noisy, generate, score, visit);
    }
}

/// Lists the noisy moves, and keeps the quiet ones as sets for the next stage.
struct Splitter<'a> {
    board: &'a Board,
    prey: u64,
    noisy: &'a mut Moves<Move>,
    quiet: &'a mut ArrayVec<Set, 64>,
}

/// A move's word is `base + stride * target`.
#[derive(Clone, Copy)]
struct Set {
    base: u16,
    stride: u16,
    targets: u64,
}

impl Set {
    #[inline(always)]
    fn of_pawns(targets: u64, offset: i8, promotion: u16) -> Set {
        Set { base: (promotion << 12).wrapping_sub(offset as u16), stride: 65, targets }
    }

    #[inline(always)]
    fn add_to(mut self, moves: &mut Moves<Move>) {
        while self.targets != 0 {
            moves.push(Move(
                self.base.wrapping_add(self.stride * self.targets.trailing_zeros() as u16),
            ));
            self.targets &= self.targets - 1;
        }
    }
}

impl Splitter<'_> {
    #[inline(always)]
    fn split(&mut self, set: Set) {
        Set { targets: set.targets & self.prey, ..set }.add_to(self.noisy);
        self.quiet.push(Set { targets: set.targets & !self.prey, ..set });
    }
}

impl MoveSink for Splitter<'_> {
    #[inline(always)]
    fn push_targets(&mut self, from: u8, targets: u64) {
        self.split(Set { base: from.into(), stride: 64, targets });
    }

    #[inline(always)]
    fn push_pawn_targets_offset(&mut self, targets: u64, offset: i8) {
        self.split(Set::of_pawns(targets, offset, 0));
    }

    #[inline(always)]
    fn push_pawn_promotions_offset(&mut self, targets: u64, offset: i8) {
        (1..=4).for_each(|promotion| Set::of_pawns(targets, offset, promotion).add_to(self.noisy));
    }

    #[inline(always)]
    fn push_one(&mut self, mv: Move) {
        let is_pawn = self.board.piece_bb(self.board.turn(), Role::Pawn) & mv.from().bit() != 0;
        if mv.promotion().is_some() || is_pawn && mv.from().file() != mv.to().file() {
            self.noisy.push(mv);
        } else {
            self.push_targets(mv.from().0, mv.to().bit());
        }
    }
}

impl Bitboards for Board {
    #[inline(always)]
    fn occupied(&self) -> u64 {
        Board::occupied(self)
    }

    #[inline(always)]
    fn by_kind(&self, kind: usize) -> u64 {
        self.piece_bb(Color::White, ROLES[kind]) | self.piece_bb(Color::Black, ROLES[kind])
    }

    #[inline(always)]
    fn movers(&self) -> u64 {
        self.occ_color(self.turn())
    }

    /// From bitply's tables, which are as quick as any.
    #[inline(always)]
    fn leapers(&self, square: usize) -> u64 {
        use bitply_core::{
            Color::{Black, White},
            attacks::{king, knight, pawn},
        };
        let square = bitply_core::Square::ALL[square % 64];
        pawn(Black, square).bits() & self.piece_bb(Color::White, Role::Pawn)
            | pawn(White, square).bits() & self.piece_bb(Color::Black, Role::Pawn)
            | knight(square).bits() & self.by_kind(Role::Knight.index())
            | king(square).bits() & self.by_kind(Role::King.index())
    }

    #[inline(always)]
    fn diagonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let sliders = self.by_kind(Role::Bishop.index()) | self.by_kind(Role::Queen.index());
        attacks::bishop_attacks(square as u8, occupied) & sliders
    }

    #[inline(always)]
    fn orthogonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let sliders = self.by_kind(Role::Rook.index()) | self.by_kind(Role::Queen.index());
        attacks::rook_attacks(square as u8, occupied) & sliders
    }
}
