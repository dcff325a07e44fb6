//! Summing the replies to most moves without making them.
//!
//! After a move that meets none of the [`Hazards`], the opponent has
//! `replies to a pass + cost(origin) - cost(target)` replies. Whole sets of moves are summed so.

use super::{
    board::Board,
    children::Sieve,
    cost::cost_map,
    count,
    digits::{DIGITS, Digits},
    geometry::*,
    hazards::Hazards,
    rules::{PawnTargets, Rules},
    union,
};
use crate::lanes::{Lanes, Variable};

pub(super) struct ReplySum<V> {
    ours: V,
    our_diagonal: V,
    our_orthogonal: V,
    their_pawns: V,
    hazards: Hazards<V>,
    cost: Digits<V>,
    after_pass: V,
    /// On each square, how many summed moves end there, or for our pawns start there.
    traffic: [Variable<V>; 3],
    /// All terms so far but those of `traffic`.
    sum: Variable<V>,
}

impl<V: Lanes> ReplySum<V> {
    #[inline(always)]
    pub(super) fn new(board: &Board<V>) -> ReplySum<V> {
        let waiting = Rules::<V, false>::new(board);
        let rays = waiting.free_rays();
        ReplySum {
            ours: board.us.all,
            our_diagonal: board.us.diagonal,
            our_orthogonal: board.us.orthogonal,
            their_pawns: board.them.pawns,
            hazards: Hazards::new(board, &waiting, &rays),
            cost: cost_map(board, &waiting, &rays),
            after_pass: count::without_en_passant(board, &waiting, &rays),
            traffic: unroll!(3, |_digit| Variable::new(V::zero())),
            sum: Variable::new(V::zero()),
        }
    }

    /// The replies to all the moves that the sieve took.
    #[inline(always)]
    pub(super) fn total(&self) -> V {
        // Complementing the cost on our own squares turns the pawns' origins into gains.
        let signed = Digits(unroll!(6, |digit| self.cost.0[digit] ^ self.ours,));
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

    /// Sums one piece's harmless moves and returns the others. `near` is the hazard of its kind.
    #[cfg_attr(optimised, inline(always))]
    fn sift(&mut self, from: V, targets: V, near: V, risky: V) -> V {
        let [ones, twos, fours] = self.traffic();
        let crowded = ones & twos & fours;
        let harmless = (targets & !(self.hazards.to | near | risky | crowded))
            .if_none(from & (self.hazards.from | near));
        let carry = ones & harmless;
        self.set_traffic([ones ^ harmless, twos ^ carry, fours ^ twos & carry]);
        self.sum.set(self.sum.get() + harmless.count().times(self.after_pass + self.cost.at(from)));
        targets & !harmless
    }

    /// The pawns that attack a piece: capturing one would take that reply off twice.
    #[inline(always)]
    fn attacking_pawns(&self, from: V) -> V {
        pawn_attacks(from, NORTH) & self.their_pawns
    }
}

impl<V: Lanes> Sieve<V> for ReplySum<V> {
    /// Comes first, while there is no traffic yet.
    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        let hazards = &self.hazards;
        let (calm_from, calm_to) = (!(hazards.from | hazards.pawn), !(hazards.to | hazards.pawn));
        let ahead = step(calm_from & !hazards.along[FILE], NORTH);
        let steps = targets.steps & calm_to & ahead;
        let leaps = targets.leaps & calm_to & step(ahead, NORTH) & !sideways(self.their_pawns);
        let east =
            targets.captures[0] & calm_to & step(calm_from & !hazards.along[DIAGONAL], NORTH_EAST);
        let west = targets.captures[1]
            & calm_to
            & step(calm_from & !hazards.along[ANTI_DIAGONAL], NORTH_WEST);

        let (pushes, takes) = (steps | leaps, east & self.their_pawns);
        let traffic = Digits::of_three(
            pushes | step(steps, SOUTH),
            east | step(east, SOUTH_WEST),
            west | step(west, SOUTH_EAST),
        );
        let traffic = traffic.add(Digits::new([]), step(step(leaps, SOUTH), SOUTH));
        self.set_traffic([traffic.0[0], traffic.0[1], traffic.0[2]]);

        let moves = ((pushes | east).tally() + west.tally()).total();
        // A captured pawn always attacked its captor, and both costs took that reply off.
        let pawn_trades = (takes.tally() + (west & self.their_pawns).tally()).total();
        self.sum.set(moves.times(self.after_pass + V::splat((1 << DIGITS) - 1)) + pawn_trades);
        PawnTargets {
            steps: targets.steps & !steps,
            leaps: targets.leaps & !leaps,
            captures: [targets.captures[0] & !east, targets.captures[1] & !west],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, self.hazards.knight, V::zero())
    }

    #[inline(always)]
    fn slider(&mut self, from: V, axis: Axis, targets: [V; 2]) -> V {
        let hazards = &self.hazards;
        let mut risky = targets[0].if_any(from & hazards.along[axis])
            | targets[1].if_any(from & hazards.along[axis + 1]);
        if axis == DIAGONAL {
            risky = risky | self.attacking_pawns(from);
        }
        let near = hazards.diagonal.if_any(from & self.our_diagonal)
            | hazards.orthogonal.if_any(from & self.our_orthogonal);
        self.sift(from, union(targets), near, risky)
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        let along_rays = unroll!(4, |axis| {
            let exposed = from & self.hazards.along[axis];
            step(exposed, 2 * axis) | step(exposed, 2 * axis + 1)
        },);
        self.sift(from, targets, self.hazards.king, union(along_rays) | self.attacking_pawns(from))
    }
}
