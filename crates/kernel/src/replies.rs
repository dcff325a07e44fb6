//! Summing the replies to most moves without making them.
//!
//! After a move that meets none of the [`Hazards`], the opponent's replies are
//! `replies to a pass + cost(origin) - cost(target)`, and the king's [`Escapes`]. Whole sets of moves
//! are summed so.

use super::{
    board::Board,
    children::{Sieve, SliderMoves},
    cost::{CostMap, MOST_COST},
    digits::Digits,
    escapes::Escapes,
    geometry::*,
    hazards::Hazards,
    rules::{PawnTargets, Rules},
    union,
};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct ReplySum<'a, V> {
    board: &'a Board<V>,
    /// By direction: where their sliders may move.
    their_rays: [V; 8],
    /// Where their pawns may push to on the sixth rank.
    their_fronts: V,
    /// Along each diagonal: where their pawns could capture en passant.
    their_threats: [V; 2],
    hazards: Hazards<V>,
    escapes: Escapes<'a, V>,
    costs: Digits<V>,
    /// The escapes included.
    replies_to_pass: V,
    /// On each square, how many summed moves end there, or for our pawns start there.
    traffic: [Variable<V>; 3],
    /// All terms so far but those of `traffic`.
    sum: Variable<V>,
}

impl<'a, V: Lanes> ReplySum<'a, V> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<V>) -> Self {
        let waiting = Rules::<V, false>::new(board);
        let their_rays = waiting.free_rays_reusing_attacks();
        let cost_map = CostMap::new(board, &waiting, &their_rays);
        let escapes = Escapes::new(board, &waiting);
        ReplySum {
            board,
            their_rays,
            their_fronts: waiting.pawn_fronts().masked(rank(6)),
            their_threats: unroll!(2, |wing| waiting.pawn_threats(DIAGONAL + wing).masked(rank(3))),
            hazards: Hazards::new(board, &waiting, &escapes, cost_map.out_of_range),
            costs: cost_map.costs,
            replies_to_pass: cost_map.replies_to_pass + escapes.after_pass,
            escapes,
            traffic: unroll!(3, |_digit| Variable::new(V::zero())),
            sum: Variable::new(V::zero()),
        }
    }

    /// The replies to all the moves that the sieve took.
    #[inline(always)]
    pub(super) fn total(&self) -> V {
        // Complementing the cost on our own squares turns the pawns' origins into gains.
        let signed = Digits::new(unroll!(4, |digit| self.costs.0[digit] ^ self.board.us.all));
        self.sum.get() - signed.dot(self.traffic())
    }

    #[inline(always)]
    fn traffic(&self) -> [V; 3] {
        unroll!(3, |digit| self.traffic[digit].get())
    }

    #[inline(always)]
    fn set_traffic(&mut self, traffic: [V; 3]) {
        unroll!(3, |digit| self.traffic[digit].set(traffic[digit]));
    }

    /// A piece's moves that meet no hazard. `own_hazard` is that of its kind.
    #[inline(always)]
    fn harmless(&self, from: V, targets: V, own_hazard: V) -> V {
        let [ones, twos, fours] = self.traffic();
        let crowded = ones & twos & fours;
        (targets & !(self.hazards.to | own_hazard | crowded))
            .if_none(from & (self.hazards.from | own_hazard))
    }

    /// Sums one piece's harmless moves, as if the king's escapes stayed the same.
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, from: V, targets: V) {
        let [ones, twos, fours] = self.traffic();
        let carry = ones & targets;
        self.set_traffic([ones ^ targets, twos ^ carry, fours ^ twos & carry]);
        self.sum.add(targets.count().times(self.replies_to_pass + self.costs.at(from)));
    }

    /// The pawns that attack a piece: capturing one would take that reply off twice.
    #[inline(always)]
    fn attacking_pawns(&self, from: V) -> V {
        pawn_attacks(from, NORTH) & self.board.them.pawns
    }

    /// The squares that their pawns push to on an empty board.
    #[inline(always)]
    fn pawn_paths(&self) -> V {
        let fronts = step(self.board.them.pawns, SOUTH);
        fronts | step(fronts.masked(rank(6)), SOUTH)
    }

    /// The squares on a path of theirs along an axis. If a move runs along it, the costs of its
    /// origin and its target overlap.
    #[inline(always)]
    fn their_paths(&self, axis: Axis) -> V {
        let rays = along(&self.their_rays, axis);
        if axis == FILE { rays | self.pawn_paths() } else { rays }
    }

    /// Corrects the sum for a slider's moves along the ray of an enemy slider that attacks it, and
    /// returns the targets that it has done that for, with those off the ray.
    ///
    /// The cost of the origin has the moves that the enemy would gain if the piece left the line.
    /// As it stays, the enemy gains none of them, but one for each square that the piece retreats.
    #[cfg_attr(optimised, inline(always))]
    fn correct_for_shared_line(&mut self, slider: &SliderMoves<V>, targets: V) -> V {
        let hits = unroll!(4, |way| slider.from & self.their_rays[slider.direction(way)]);
        let retreat = union(unroll!(4, |way| slider.rays[way].if_any(hits[way])));
        let advance = union(unroll!(4, |way| slider.rays[way ^ 1].if_any(hits[way])));
        let [a, b, c, d] = hits;
        let has_many_hits = (a | b) & (c | d) | a & b | c & d;
        // The distances of the retreats are summed as 1 + 2 + 3 and so on, so none may be missing.
        let gaps = retreat & !self.board.us.all & !targets;
        let taken = targets & !((retreat | advance).if_any(has_many_hits) | retreat.if_any(gaps));
        let retreats = (taken & retreat).count();
        let distances = retreats.times(retreats + V::splat(1)).shift_right(1);
        let blocked = (retreat & !self.board.them.all).count();
        self.sum.add(distances - blocked.times((taken & (retreat | advance)).count()));
        taken
    }

    /// The targets of a slider whose cost overlaps that of its origin, on account of a pawn.
    #[inline(always)]
    fn shared_with_pawn(&self, slider: &SliderMoves<V>) -> V {
        if slider.axis == DIAGONAL {
            return self.attacking_pawns(slider.from);
        }
        let file = slider.rays[NORTH] | slider.rays[SOUTH];
        (file & (self.pawn_paths() | self.board.them.pawns)).if_any(slider.from & self.pawn_paths())
    }
}

impl<V: Lanes> Sieve<V> for ReplySum<'_, V> {
    /// Comes first, while there is no traffic yet.
    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        let their_pawns = self.board.them.pawns;
        let calm_from = !self.hazards.from;
        let calm_to = !(self.hazards.to | self.hazards.pawn);
        let ahead = step(calm_from & !along(&self.their_rays, FILE), NORTH);
        let pushes = targets.pushes & calm_to & ahead;
        // En passant takes two pawns off the rank, which may uncover a king that stands on it.
        let uncovering = sideways(their_pawns).if_any(self.board.them.king.masked(rank(4)));
        let double_pushes = targets.double_pushes & calm_to & step(ahead, NORTH) & !uncovering;
        let [near_from, near_to] = self.escapes.pawn_squares();
        let [east, west] = unroll!(2, |wing| {
            let axis = DIAGONAL + wing;
            let origins = calm_from & !(near_from | self.their_paths(axis));
            targets.captures[wing]
                & calm_to
                & !(near_to | self.hazards.beside_king)
                & step(origins, 2 * axis)
        });

        let advances = pushes | double_pushes;
        self.escapes.add_push_changes(&mut self.sum, pushes, double_pushes);
        let traffic = Digits::of_three(
            advances | step(pushes, SOUTH),
            east | step(east, SOUTH_WEST),
            west | step(west, SOUTH_EAST),
        );
        let traffic = traffic.add(Digits::new([]), step(step(double_pushes, SOUTH), SOUTH));
        self.set_traffic([traffic.0[0], traffic.0[1], traffic.0[2]]);

        let moves = ((advances | east).tally() + west.tally()).total();
        // A captured pawn always attacked its captor, and both costs took that reply off.
        let pawn_trades = ((east & their_pawns).tally() + (west & their_pawns).tally()).total();
        // With a pawn on d7, d5-d6 takes away only one reply: the cost of d5 gives back d7-d5, but
        // our pawn still blocks that.
        let still_blocked = (pushes & self.their_fronts).count();
        let skipped = step(double_pushes, SOUTH);
        let en_passants = unroll!(2, |wing| (skipped & self.their_threats[wing]).tally());
        self.sum.add((en_passants[0] + en_passants[1]).total() - still_blocked);
        // `total` takes off the complement of each origin's cost, which is `MOST_COST` less the cost.
        self.sum.add(moves.times(self.replies_to_pass + V::splat(MOST_COST)) + pawn_trades);
        PawnTargets {
            pushes: targets.pushes & !pushes,
            double_pushes: targets.double_pushes & !double_pushes,
            captures: [targets.captures[0] & !east, targets.captures[1] & !west],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        let harmless = self.harmless(from, targets, self.hazards.knight);
        self.take(from, harmless);
        self.escapes.add_knight_changes(&mut self.sum, from, harmless);
        targets & !harmless
    }

    #[inline(always)]
    fn slider(&mut self, slider: &SliderMoves<V>) -> V {
        let SliderMoves { from, targets, axis, .. } = *slider;
        let us = &self.board.us;
        let hazards = &self.hazards;
        let is_queen = from & us.diagonal & us.orthogonal;
        let own_hazard = if axis == DIAGONAL { hazards.bishop } else { hazards.rook }
            | hazards.queen.if_any(is_queen);
        let overlapping = self.shared_with_pawn(slider);
        let mut harmless = Variable::new(self.harmless(
            from,
            targets & !(overlapping | hazards.beside_king),
            own_hazard,
        ));
        when_any!(from & (along(&self.their_rays, axis) | along(&self.their_rays, axis + 1)), {
            harmless.set(self.correct_for_shared_line(slider, harmless.get()));
        });
        let harmless = harmless.get();
        self.take(from, harmless);
        self.escapes.add_slider_changes(&mut self.sum, slider, harmless);
        targets & !harmless
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        let along_paths = unroll!(4, |axis| {
            let exposed = from & self.their_paths(axis);
            step(exposed, 2 * axis) | step(exposed, 2 * axis + 1)
        },);
        let overlapping =
            union(along_paths) | self.attacking_pawns(from) | self.hazards.beside_king;
        let harmless = self.harmless(from, targets & !overlapping, V::zero());
        self.take(from, harmless);
        self.escapes.add_king_changes(&mut self.sum, from, harmless);
        targets & !harmless
    }
}
