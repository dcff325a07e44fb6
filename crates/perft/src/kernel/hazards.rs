//! The squares where a move does more than the [costs](super::cost) and the king's
//! [escapes](super::escapes) can tell, such as giving check or changing a pin. Those moves are made,
//! and their replies are counted in full.

use super::{
    board::Board,
    escapes::Escapes,
    geometry::*,
    rules::Rules,
    threats::{exposure, is_frontal},
    union,
};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct Hazards<V> {
    /// For any piece that leaves.
    pub(super) from: V,
    /// For any piece that arrives.
    pub(super) to: V,
    pub(super) pawn_from: V,
    pub(super) pawn_to: V,
    /// For a piece of that kind, whether it leaves or arrives.
    pub(super) knight: V,
    pub(super) bishop: V,
    pub(super) rook: V,
    pub(super) queen: V,
}

impl<V: Lanes> Hazards<V> {
    /// `uncosted` are the squares whose cost is not known.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(
        board: &Board<V>,
        waiting: &Rules<V, false>,
        escapes: &Escapes<V>,
        uncosted: V,
    ) -> Self {
        let Board { us, them, paths, .. } = board;
        // A promotion is four replies, which the costs do not know.
        let promoting = them.pawns.masked(rank(2));
        let promotions = promoting | step(promoting | sideways(promoting), SOUTH);
        let either_way = uncosted | escapes.castling_paths | promotions;
        // A capture there gives the king a new square to step to.
        let beside_king = neighbourhood(them.king) & them.all;

        // A pin takes nothing from a pawn with no move, unless a piece comes within its reach.
        let king_rays = unroll!(8, |direction| paths.slide(them.king, direction));
        let stuck_pawns = them.pawns & step(them.all, NORTH) & !pawn_attacks(us.all, NORTH);
        let freeing = pawn_attacks(stuck_pawns & union(king_rays), SOUTH);
        // Where a slider gives check, or pins a piece.
        let lines = unroll!(8, |direction| {
            let pinnable = king_rays[direction] & them.all & !stuck_pawns;
            king_rays[direction] | paths.slide(pinnable, direction)
        });

        let mut rays = RayHazards { from: Variable::new(V::zero()), to: Variable::new(V::zero()) };
        unroll!(8, |direction| if is_frontal::<false>(direction ^ 1) {
            let sight = lines[direction] | escapes.sights[direction];
            rays.add(board, waiting.threats.rays[direction ^ 1], king_rays[direction], sight);
        });
        when_any!(exposure::<V, false>(board), {
            unroll!(8, |direction| if !is_frontal::<false>(direction ^ 1) {
                let sight = lines[direction] | escapes.sights[direction];
                rays.add(board, waiting.threats.rays[direction ^ 1], king_rays[direction], sight);
            });
        });

        let diagonal_sights = diagonals(&escapes.sights);
        let orthogonal_sights = orthogonals(&escapes.sights);
        Hazards {
            from: either_way | rays.from.get(),
            to: either_way | beside_king | freeing | rays.to.get(),
            pawn_from: pawn_attacks(escapes.squares, SOUTH),
            pawn_to: pawn_attacks(escapes.squares & !waiting.danger | them.king, SOUTH),
            knight: knight_attacks(them.king),
            bishop: diagonals(&lines) | diagonal_sights.if_any(escapes.may_castle()),
            rook: orthogonals(&lines) | orthogonal_sights.if_any(escapes.may_castle()),
            queen: union(lines) | diagonal_sights | orthogonal_sights,
        }
    }
}

/// Where any piece uncovers or blocks one of our sliders' rays that matters.
struct RayHazards<V> {
    from: Variable<V>,
    to: Variable<V>,
}

impl<V: Lanes> RayHazards<V> {
    /// `king_ray` goes out from their king, and `our_ray` comes towards it. `sight` has the squares
    /// from which a slider would check, pin or attack an escape. Where it meets our ray, a piece that
    /// leaves uncovers that attack, and one that arrives blocks it.
    #[inline(always)]
    fn add(&mut self, board: &Board<V>, our_ray: V, king_ray: V, sight: V) {
        let screens = sight & our_ray;
        // Our own piece in front of the king may leave one of theirs pinned behind it.
        self.from.include(screens | king_ray.if_any(our_ray & board.them.all));
        let pin_ray = king_ray.if_any(king_ray & our_ray & board.them.all);
        self.to.include(screens & !board.us.all | pin_ray);
    }
}
