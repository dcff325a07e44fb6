//! The squares where a move does more than [`cost_map`](super::cost::cost_map) can tell: it may
//! check, pin, unpin, or change where the enemy king can go. Such moves are made and counted.

use super::{board::Board, geometry::*, rules::Rules, union};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct Hazards<V> {
    /// For any piece that leaves.
    pub(super) from: V,
    /// For any piece that arrives.
    pub(super) to: V,
    /// For a piece of that kind, whether it leaves or arrives.
    pub(super) pawn: V,
    pub(super) knight: V,
    pub(super) diagonal: V,
    pub(super) orthogonal: V,
    pub(super) king: V,
    /// By axis: for a piece that leaves along that axis, since origin and target then share an
    /// enemy's path and their costs are not independent.
    pub(super) along: [V; 4],
}

impl<V: Lanes> Hazards<V> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &Board<V>, waiting: &Rules<V, false>, their_rays: &[V; 8]) -> Self {
        let (us, them) = (&board.us, &board.them);
        let ring = neighbourhood(them.king);
        let (castling, walks) = castling_squares(board, waiting);
        let zone = ring & !them.all | them.king | walks;
        // A promotion is four replies, which the cost map does not know.
        let promoting = them.pawns.masked(rank(2));
        let promotions = promoting | step(promoting | sideways(promoting), SOUTH);
        let (mut from, mut to) = (castling | promotions, ring | castling | promotions);

        // Looking out from the zone, and on through the king's first shield, shows where a slider
        // would attack the one or pin the other.
        let sights = unroll!(8, |direction| {
            let (king_ray, our_ray) =
                (waiting.king_rays[direction], waiting.enemy_rays[direction ^ 1]);
            let sight = board.paths.flood(zone | king_ray, direction);
            let screens = sight & our_ray;
            // Our own shield may leave one of theirs pinned behind it.
            from = from | screens & us.all | (king_ray & us.all).if_any(screens & them.all);
            to = to | screens & board.empty | king_ray.if_any(king_ray & our_ray & them.all);
            sight
        },);

        let fronts = step(them.pawns, SOUTH);
        let pawn_paths = fronts | step(fronts.masked(rank(6)) & board.empty, SOUTH);
        let mut along = unroll!(4, |axis| along(their_rays, axis),);
        along[FILE] = along[FILE] | pawn_paths;
        Hazards {
            from,
            to,
            pawn: pawn_attacks(zone, SOUTH),
            knight: knight_attacks(zone),
            orthogonal: union([sights[NORTH], sights[SOUTH], sights[EAST], sights[WEST]]),
            diagonal: union([
                sights[NORTH_EAST],
                sights[SOUTH_WEST],
                sights[NORTH_WEST],
                sights[SOUTH_EAST],
            ]),
            king: neighbourhood(zone),
            along,
        }
    }
}

/// For the castling moves that the opponent's own pieces do not block: the squares where a piece
/// matters, and those where an attack does.
#[inline(always)]
fn castling_squares<V: Lanes>(board: &Board<V>, waiting: &Rules<V, false>) -> (V, V) {
    let mut squares = Variable::new(V::zero());
    let mut walks = Variable::new(V::zero());
    when_any!(board.them.castling_rooks, {
        for kingside in [true, false] {
            let (right, walk, clear) = waiting.castling_right(kingside);
            let is_open = right.rook.if_none(clear & board.them.all);
            squares.set(squares.get() | (clear | right.rook).if_any(is_open));
            walks.set(walks.get() | walk.if_any(is_open));
        }
    });
    (squares.get(), walks.get())
}
