//! How many replies one of our pieces takes from the opponent by standing on each square.

use super::{board::Board, digits::Digits, geometry::*, rules::Rules};
use crate::lanes::{Lanes, Variable, when_rare};

/// Costs are kept in four binary digits. The few squares whose cost does not fit are hazards.
pub(super) const MOST_COST: u64 = 0b1111;
/// Added to every square, so that most costs are not negative. It cancels between a move's origin
/// and its target.
const BIAS: u64 = 4;

/// The cost of each square. The enemy king's moves are left out.
///
/// - On an empty square, or one of ours: the enemy slider moves and pawn pushes that a piece there
///   blocks, less the pawn captures that it offers. A piece on d5 costs a rook on d8 four moves, d4
///   to d1. The rook's move to d5 remains, as a capture.
/// - On an enemy piece: that piece's own moves, less the recaptures.
pub(super) struct CostMap<V> {
    pub(super) costs: [V; 4],
    pub(super) out_of_range: V,
    /// The number of the opponent's moves after a null move, without the king's.
    pub(super) null_move_replies: V,
}

impl<V: Lanes> CostMap<V> {
    /// `rays` are those of the opponent's sliders, as far as pins let them move.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &Board<V>, waiting: &Rules<V, false>, rays: &[V; 8]) -> CostMap<V> {
        let lost = lost_replies(board, waiting, rays);
        let [ones, twos, fours, eights, high, sign] =
            lost.subtract(offered_captures(board, waiting, rays)).0;
        CostMap {
            costs: [ones, twos, fours, eights],
            out_of_range: high | sign,
            null_move_replies: null_move_replies(board, &lost),
        }
    }
}

/// The replies that are blocked on a square, or lost with the piece on it, plus [`BIAS`].
#[inline(always)]
fn lost_replies<V: Lanes>(board: &Board<V>, waiting: &Rules<V, false>, rays: &[V; 8]) -> Digits<V> {
    let theirs = board.them.all;
    let knights = waiting.free_knights();
    let by_direction = unroll!(8, |direction| {
        let sliders = board.them.sliders(direction) & waiting.free_along(direction / 2);
        let counted = rays[direction] & !theirs | sliders;
        let [ones, twos, fours] = board.paths.mobility(!theirs, direction);
        // `counted` has no square of an enemy knight or pawn, so their moves can be ORed into the lowest digit.
        let mut other_moves = knights & jump(!theirs, direction);
        if matches!(direction, NORTH_EAST | NORTH_WEST) {
            other_moves =
                other_moves | step(waiting.pawn_threats(direction / 2) & board.us.all, direction);
        }
        Digits::new([ones & counted | other_moves, twos & counted, fours & counted])
    },);
    // Each of these four sums adds 1 of the bias.
    let [file, rank, diagonal, anti_diagonal] =
        unroll!(4, |axis| by_direction[2 * axis].add(by_direction[2 * axis + 1], V::splat(!0)));
    let [pushes, double_pushes] = lost_pushes(board, waiting);
    file.add(rank, pushes).add(diagonal.add(anti_diagonal, double_pushes), V::zero())
}

/// A push is lost on the square in front, or with the pawn. A double push is lost on either square
/// of its path if the other is empty, or with the pawn.
#[inline(always)]
fn lost_pushes<V: Lanes>(board: &Board<V>, waiting: &Rules<V, false>) -> [V; 2] {
    let empty = board.empty;
    let fronts = waiting.pawn_fronts() & !board.them.all;
    let first = fronts.masked(skippable(false));
    let first_if_open = first & step(empty, NORTH);
    let second_if_open = step(first & empty, SOUTH) & !board.them.all;
    [
        fronts | step(fronts & empty, NORTH),
        first_if_open | second_if_open | step(first_if_open & empty, NORTH),
    ]
}

/// The captures that become possible once a piece of ours stands on a square.
#[inline(always)]
fn offered_captures<V: Lanes>(
    board: &Board<V>,
    waiting: &Rules<V, false>,
    rays: &[V; 8],
) -> Digits<V> {
    let knights = waiting.free_knights();
    let [last_ray, rays @ ..] = *rays;
    let [last_jump, jumps @ ..] = unroll!(8, |which| jump(knights, which));
    // A piece could already move to an empty square, so only a recapture is a new reply.
    let pieces = Digits::of_seven(rays).add(Digits::of_seven(jumps), last_ray);
    let pieces = Digits(unroll!(6, |digit| pieces.0[digit] & board.them.all));
    let pawns = Digits::new([waiting.pawn_threats(DIAGONAL)]);
    let pawns = pawns.add(Digits::new([waiting.pawn_threats(ANTI_DIAGONAL)]), V::zero());
    pieces.add(pawns, last_jump & board.them.all)
}

/// On each enemy piece, `lost` holds that piece's number of moves. Their sum is all the replies.
#[inline(always)]
fn null_move_replies<V: Lanes>(board: &Board<V>, lost: &Digits<V>) -> V {
    let mut replies = Variable::new(moves_of(lost, board.them.all));
    let promoting = board.them.pawns.masked(rank(2));
    when_rare!(promoting, {
        replies.set(replies.get() + moves_of(lost, promoting).times(V::splat(3)));
    });
    replies.get()
}

/// A piece has at most 27 moves, so with the bias its number is below 32.
#[inline(always)]
fn moves_of<V: Lanes>(lost: &Digits<V>, pieces: V) -> V {
    lost.sum_over(pieces) - pieces.count().times(V::splat(BIAS))
}
