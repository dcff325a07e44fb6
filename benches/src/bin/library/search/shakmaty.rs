//! shakmaty makes a move on a copy, and updates a key that is kept beside the position.

use shakmaty::{
    Bitboard, Chess, Color, EnPassantMode, Move, MoveList, Position, Role, Square, attacks,
    zobrist::Zobrist64,
};

use super::{
    Facts, Searchable,
    peer::{self, Bitboards, Moves},
};
use crate::crates::Shakmaty;

pub struct Node {
    position: Chess,
    /// None where the move allows no update, and the key must be worked out if it is asked for.
    key: Option<Zobrist64>,
}

fn index(role: Role) -> usize {
    role as usize - 1
}

impl Searchable for Shakmaty {
    type Node = Node;
    type Move = Move;

    fn node(board: &Chess) -> Node {
        Node { position: board.clone(), key: Some(board.zobrist_hash(EnPassantMode::Legal)) }
    }

    #[inline(always)]
    fn key(node: &Node) -> u64 {
        node.key.unwrap_or_else(|| node.position.zobrist_hash(EnPassantMode::Legal)).0
    }

    #[inline(always)]
    fn is_white(node: &Node) -> bool {
        node.position.turn() == Color::White
    }

    #[inline(always)]
    fn is_check(node: &Node) -> bool {
        node.position.is_check()
    }

    #[inline(always)]
    fn facts(_: &Node, mv: Move) -> Facts {
        let from = mv.from().map_or(0, usize::from);
        let to = match usize::from(mv.to()) {
            rook if mv.is_castle() && rook > from => from + 2,
            _ if mv.is_castle() => from - 2,
            to => to,
        };
        let captured =
            mv.capture().map(|role| (index(role), if mv.is_en_passant() { to ^ 8 } else { to }));
        Facts { from, to, mover: index(mv.role()), captured, promotion: mv.promotion().map(index) }
    }

    #[inline(always)]
    fn decode(node: &Self::Node, code: u16) -> Option<Self::Move> {
        let [from, to] = [code >> 6, code].map(|bits| Square::new(u32::from(bits % 64)));
        let board = node.position.board();
        let role = board.role_at(from)?;
        let capture = board.role_at(to);
        let promotion = (code >> 12 != 0).then(|| Role::ALL[usize::from(code >> 12)]);
        Some(match role {
            _ if node.position.us().contains(to) => Move::Castle { king: from, rook: to },
            Role::Pawn if capture.is_none() && from.file() != to.file() => {
                Move::EnPassant { from, to }
            }
            _ => Move::Normal { role, from, capture, to, promotion },
        })
    }

    #[inline(always)]
    fn code(mv: Self::Move) -> u16 {
        let promotion = mv.promotion().map_or(0, index) as u16;
        promotion << 12 | mv.from().map_or(0, u16::from) << 6 | u16::from(mv.to())
    }

    #[inline(always)]
    fn is_sound(node: &Node, mv: Move) -> bool {
        peer::is_sound(&node.position, Self::facts(node, mv))
    }

    #[inline(always)]
    fn play(node: &mut Node, mv: Move, visit: impl FnOnce(&mut Node) -> i32) -> i32 {
        let update = |key| node.position.update_zobrist_hash(key, mv, EnPassantMode::Legal);
        let mut child = Node { position: node.position.clone(), key: node.key.and_then(update) };
        child.position.play_unchecked(mv);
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
        let mut legal = MoveList::new();
        let generate = |node: &Node, is_noisy, moves: &mut Moves<_>| {
            if is_noisy {
                legal = node.position.legal_moves();
            }
            let is_wanted = |mv: &&Move| (mv.is_capture() || mv.is_promotion()) == is_noisy;
            moves.extend(legal.iter().filter(is_wanted).copied());
        };
        peer::staged(context, node, hash_move, only_noisy, generate, score, visit);
    }
}

impl Bitboards for Chess {
    #[inline(always)]
    fn occupied(&self) -> u64 {
        self.board().occupied().0
    }

    #[inline(always)]
    fn by_kind(&self, kind: usize) -> u64 {
        self.board().by_role(Role::ALL[kind]).0
    }

    #[inline(always)]
    fn movers(&self) -> u64 {
        self.us().0
    }

    #[inline(always)]
    fn leapers(&self, square: usize) -> u64 {
        let square = Square::new(square as u32);
        let board = self.board();
        let pawns =
            |color: Color| attacks::pawn_attacks(!color, square) & board.by_piece(color.pawn());
        let knights = attacks::knight_attacks(square) & board.knights();
        let kings = attacks::king_attacks(square) & board.kings();
        (pawns(Color::White) | pawns(Color::Black) | knights | kings).0
    }

    #[inline(always)]
    fn diagonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let reach = attacks::bishop_attacks(Square::new(square as u32), Bitboard(occupied));
        (reach & self.board().bishops_and_queens()).0
    }

    #[inline(always)]
    fn orthogonal_sliders(&self, square: usize, occupied: u64) -> u64 {
        let reach = attacks::rook_attacks(Square::new(square as u32), Bitboard(occupied));
        (reach & self.board().rooks_and_queens()).0
    }
}
