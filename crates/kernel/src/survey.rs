//! All that [`replies`](super::replies) needs to know of a position before it looks at any move.

use super::{
    board::Board, cost::CostMap, escapes::Escapes, geometry::*, hazards::Hazards, rules::Rules,
};
use crate::lanes::Lanes;

pub(super) struct Survey<V> {
    /// By direction: where their sliders may move.
    pub(super) their_rays: [V; 8],
    /// The squares in front of their pawns that may advance two.
    pub(super) double_push_paths: V,
    /// For each diagonal axis: the third-rank squares on which their pawns could capture en passant.
    pub(super) en_passant_threats: [V; 2],
    pub(super) hazards: Hazards<V>,
    pub(super) escapes: Escapes<V>,
    /// Each square's cost, in binary digits.
    pub(super) costs: [V; 4],
    /// The number of their moves after a null move, the king's included.
    pub(super) null_move_replies: V,
}

impl<V: Lanes> Survey<V> {
    #[inline(always)]
    pub(super) fn new(board: &Board<V>) -> Self {
        let waiting = Rules::<V, false>::new(board);
        let their_rays = waiting.free_rays_reusing_attacks();
        let cost_map = CostMap::new(board, &waiting, &their_rays);
        let escapes = Escapes::new(board, &waiting);
        Survey {
            their_rays,
            double_push_paths: waiting.pawn_fronts().masked(skippable(false)),
            en_passant_threats: unroll!(2, |wing| waiting
                .pawn_threats(DIAGONAL + wing)
                .masked(rank(3))),
            hazards: Hazards::new(board, &waiting, &escapes, cost_map.out_of_range),
            costs: cost_map.costs,
            null_move_replies: cost_map.null_move_replies + escapes.after_null_move,
            escapes,
        }
    }
}
