//! The kernel as WGSL functions, for the shaders in perft's `gpu/shaders`.
//!
//! There a `Node` is four planes as the CPU has them, and a `Board` is one that has been turned.
//! A move is 32 bits: its target, its origin, the piece that arrives, and a bit for each effect.

use super::{
    board::{Board, turned},
    children::{KeepAll, Maker, MoveFilter},
    count,
    geometry::{SOUTH, rank, stride},
    moves::{Child, Effect, MoveSet, Origin, Sink},
    replies::ReplySum,
    rules::Rules,
    survey::Survey,
    union,
};
use crate::lanes::{
    Flow, Lanes, Variable,
    trace::{Trace, function, statement},
    when_any,
};

type V = Trace;

const ORIGIN_SHIFT: u32 = 6;
const PIECE_SHIFT: u32 = 12;
const EFFECT_SHIFT: u32 = 15;
const EFFECTS: [Effect; 5] = [
    Effect::DoublePush,
    Effect::EnPassant,
    Effect::LoseRights,
    Effect::Castle { kingside: true },
    Effect::Castle { kingside: false },
];
/// The bits above are the shaders' own.
pub const MOVE_BITS: u32 = EFFECT_SHIFT + EFFECTS.len() as u32;

/// `make`, `turned` and `waiting_side`.
pub fn making() -> String {
    let make = function("make(planes: Board, mv: u32) -> Node", || {
        return_planes(make(&board(), V::of_word("mv", &[])));
    });
    let turned = function("turned(planes: Node) -> Board", || return_planes(turned(planes())));
    // The squares of the side that has just moved, and its pawns that never have.
    let waiting_side = function("waiting_side(planes: Node) -> vec3<u32>", || {
        let side = board().them;
        let home_pawns = side.pawns.masked(rank(2)).shift_right(8);
        statement("return vec3({}, {}, {});", &[side.all, side.all.high(), home_pawns]);
    });
    make + &turned + &waiting_side
}

/// `list_moves`, which hands every move to `enqueue`.
pub fn listing() -> String {
    function("list_moves(planes: Board)", || enqueue_moves(&board(), &mut KeepAll))
}

/// `count_moves`.
pub fn counting() -> String {
    count_moves("count_moves", board)
}

/// What the last two plies need beside [`counting`]. `sift_moves` returns the replies that it can
/// sum, and hands the other moves to `enqueue`.
pub fn sifting(is_for_rook_endings: bool) -> String {
    let is_rook_ending = function("is_rook_ending(planes: Board) -> bool", || {
        let others = board().beyond_rook_ending();
        statement("return ({} | {}) == 0u;", &[others, others.high()]);
    });
    let rook_ending = || board().as_rook_ending();
    format!("const IS_FOR_ROOK_ENDINGS = {is_for_rook_endings};\n")
        + &is_rook_ending
        + &sift_moves("sift_moves", if is_for_rook_endings { rook_ending } else { board })
        + &count_moves("count_rook_ending_moves", rook_ending)
}

fn count_moves(name: &str, board: fn() -> Board<V>) -> String {
    function(&format!("{name}(planes: Board) -> u32"), || {
        statement("return {};", &[count::legal_moves(&board())]);
    })
}

fn sift_moves(name: &str, board: fn() -> Board<V>) -> String {
    function(&format!("{name}(planes: Board) -> u32"), || {
        let board = board();
        let survey = Survey::new(&board);
        let mut replies = ReplySum::new(&board, &survey);
        enqueue_moves(&board, &mut replies);
        statement("return {};", &[replies.total()]);
    })
}

fn enqueue_moves(board: &Board<V>, filter: &mut impl MoveFilter<V>) {
    Maker { board, rules: &Rules::new(board), sink: Queue }.make_moves(filter);
}

/// The GPU's sink. Each move of a set is `base + factor * target`.
struct Queue;

impl Sink<V> for Queue {
    fn take(&mut self, MoveSet { origin, targets, piece, effect }: MoveSet<V>) {
        let at_offset = |squares: i32| (V::splat(squares as u64), 1 + (1 << ORIGIN_SHIFT));
        let (origin, factor) = match origin {
            Origin::Square(from) => (V::of_word("lowest_square({}, {})", &[from, from.high()]), 1),
            Origin::Step(back) => at_offset(stride(back)),
            Origin::TwoBehind => at_offset(2 * stride(SOUTH)),
        };
        let piece = union(unroll!(3, |plane| piece[plane].masked(1 << PIECE_SHIFT << plane)));
        let effect = V::splat(effect.map_or(0, effect_bit));
        let base = origin.shift_left(ORIGIN_SHIFT) + (piece | effect);
        statement("enqueue({}, {}, {}, {});", &[targets, targets.high(), base, V::splat(factor)]);
    }
}

fn make(board: &Board<V>, mv: V) -> [V; 4] {
    let square = |number: V| {
        let bit = V::of_word("1u << ({} & 31u)", &[number]);
        let is_high = number.masked(32);
        bit.if_none(is_high) | bit.shift_left(32).if_any(is_high)
    };
    let to = square(mv);
    let from = square(mv.shift_right(ORIGIN_SHIFT));
    let piece = unroll!(3, |plane| V::splat(!0).if_any(mv.masked(1 << PIECE_SHIFT << plane)));

    let lifted = Child::lifting(board, from);
    let mut planes = lifted.0.map(Variable::new);
    for effect in EFFECTS {
        when_any!(mv.masked(effect_bit(effect)), {
            for (variable, plane) in planes.iter_mut().zip(lifted.after(effect, board, to).0) {
                variable.set(plane);
            }
        });
    }
    Child(planes.each_ref().map(Variable::get)).with(piece, to).0
}

fn effect_bit(effect: Effect) -> u64 {
    let index = EFFECTS.iter().position(|&listed| listed == effect);
    1 << EFFECT_SHIFT << index.expect("every effect is listed")
}

fn planes() -> [V; 4] {
    unroll!(4, |plane| {
        V::of_words(&format!("planes.low[{plane}]"), &format!("planes.high[{plane}]"))
    })
}

fn board() -> Board<V> {
    Board::from_turned(planes())
}

fn return_planes(planes: [V; 4]) {
    let words = [planes, planes.map(V::high)];
    statement("return Node(vec4({}, {}, {}, {}), vec4({}, {}, {}, {}));", words.as_flattened());
}
