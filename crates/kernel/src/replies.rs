//! Counting the replies to our moves without making the moves.
//!
//! If a move meets no [hazard](Hazards), the opponent's number of replies is
//!
//! ```text
//! replies to a null move + cost(origin) - cost(target) + change in the king's escapes
//! ```
//!
//! Take `3r3k/6pp/8/8/5N2/8/8/7K w`. After a null move Black has 18 moves. The knight blocks nothing
//! on f4, so that square costs 0. On d5 it would take four moves from the rook, so d5 costs 4. Nd5
//! therefore has 18 + 0 - 4 = 14 replies. `docs/kernel.md` works through the whole position.
//!
//! The terms are summed over all our moves, in two parts:
//!
//! - The first two terms are the same for every move of one piece. They go into `sum`, multiplied by
//!   the number of that piece's moves.
//! - For `cost(target)`, we only record how many moves end on each square: the `traffic`. At the end,
//!   one dot product of costs and traffic subtracts them all.
//!
//! Pawns move as a set, so there is no single origin whose cost could be looked up. Their origins go
//! into `traffic` too, but an origin's cost must be added, not subtracted. So [`ReplySum::total`] flips
//! the cost's four bits on our own squares, which turns `cost` into `15 - cost`. Each pawn move adds
//! 15 to `sum` to make up for that. With a pawn on a square of cost 6, that is 15 - (15 - 6) = 6.

use super::{
    board::Board,
    children::{MoveFilter, SliderMoves},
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
    /// The squares in front of their pawns that may advance two.
    double_push_paths: V,
    /// For each diagonal axis: the third-rank squares on which their pawns could capture en passant.
    en_passant_threats: [V; 2],
    hazards: Hazards<V>,
    escapes: Escapes<'a, V>,
    costs: Digits<V>,
    /// The number of their moves after a null move, the king's included.
    null_move_replies: V,
    /// For each square, in three binary digits: how many summed moves end there. On a pawn of ours,
    /// how many start there.
    traffic: [Variable<V>; 3],
    /// The sum so far, without the costs that `traffic` stands for.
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
            double_push_paths: waiting.pawn_fronts().masked(skippable(false)),
            en_passant_threats: unroll!(2, |wing| waiting
                .pawn_threats(DIAGONAL + wing)
                .masked(rank(3))),
            hazards: Hazards::new(board, &waiting, &escapes, cost_map.out_of_range),
            costs: cost_map.costs,
            null_move_replies: cost_map.null_move_replies + escapes.after_null_move,
            escapes,
            traffic: unroll!(3, |_digit| Variable::new(V::zero())),
            sum: Variable::new(V::zero()),
        }
    }

    /// The number of replies to all the moves that were summed.
    #[inline(always)]
    pub(super) fn total(&self) -> V {
        // On our own squares, the XOR turns `cost` into `MOST_COST - cost`. See the top of the file.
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

    /// The targets of a piece's moves that meet no hazard. `own_hazard` has the squares that are
    /// hazards only for this kind of piece.
    #[inline(always)]
    fn summable(&self, from: V, targets: V, own_hazard: V) -> V {
        let [ones, twos, fours] = self.traffic();
        // The traffic of a square cannot pass 7, so an eighth move to it is made instead.
        let crowded = ones & twos & fours;
        (targets & !(self.hazards.to | own_hazard | crowded))
            .if_none(from & (self.hazards.from | own_hazard))
    }

    /// Adds one piece's moves to the sum and the traffic. The caller adds the change in the escapes.
    #[cfg_attr(optimised, inline(always))]
    fn add_moves(&mut self, from: V, targets: V) {
        let [ones, twos, fours] = self.traffic();
        let carry = ones & targets;
        self.set_traffic([ones ^ targets, twos ^ carry, fours ^ twos & carry]);
        self.sum.add(targets.count().times(self.null_move_replies + self.costs.at(from)));
    }

    /// Their pawns that attack our piece on `from`. If the piece captures one, the costs of the origin
    /// and of the target would both subtract that pawn's capture. So such a move is made instead.
    #[inline(always)]
    fn attacking_pawns(&self, from: V) -> V {
        pawn_attacks(from, NORTH) & self.board.them.pawns
    }

    /// The squares that their pawns push to on an empty board.
    #[inline(always)]
    fn pawn_paths(&self) -> V {
        let fronts = step(self.board.them.pawns, SOUTH);
        fronts | step(fronts.masked(skippable(false)), SOUTH)
    }

    /// The squares that their sliders and pawns move through along an axis. If our piece moves along
    /// such a path, it goes on blocking a part of it, and the two costs do not add up.
    #[inline(always)]
    fn their_paths(&self, axis: Axis) -> V {
        let rays = along(&self.their_rays, axis);
        if axis == FILE { rays | self.pawn_paths() } else { rays }
    }

    /// Corrects the sum for a slider that stays on the line of an enemy slider which attacks it.
    /// Returns `targets` without the moves that cannot be corrected.
    ///
    /// Take their rook on d8 and our rook on d4. The cost of d4 is 3: if our rook left the file, theirs
    /// would gain d3, d2 and d1. But after Rd2 it gains only two moves, and after Rd6 it gains none.
    /// So for each move along the file we take those 3 off again, and for each retreat we add its length.
    #[cfg_attr(optimised, inline(always))]
    fn correct_for_shared_line(&mut self, slider: &SliderMoves<V>, targets: V) -> V {
        // By ray: not zero if an enemy slider attacks ours, travelling in that ray's direction.
        let hits = unroll!(4, |ray| slider.from & self.their_rays[slider.direction(ray)]);
        let retreat = union(unroll!(4, |ray| slider.rays[ray].if_any(hits[ray])));
        let advance = union(unroll!(4, |ray| slider.rays[opposite(ray)].if_any(hits[ray])));
        let [a, b, c, d] = hits;
        let has_many_hits = (a | b) & (c | d) | a & b | c & d;
        // The retreats' lengths are summed as 1 + 2 + ... + n. If one retreat is a hazard, all are made.
        let gaps = retreat & !self.board.us.all & !targets;
        let taken = targets & !((retreat | advance).if_any(has_many_hits) | retreat.if_any(gaps));
        let retreats = (taken & retreat).count();
        let distances = retreats.times(retreats + V::splat(1)).shift_right(1);
        let blocked = (retreat & !self.board.them.all).count();
        self.sum.add(distances - blocked.times((taken & (retreat | advance)).count()));
        taken
    }

    /// The slider's targets for which one enemy pawn's move is in the costs of both origin and target.
    #[inline(always)]
    fn shared_with_pawn(&self, slider: &SliderMoves<V>) -> V {
        if slider.axis == DIAGONAL {
            return self.attacking_pawns(slider.from);
        }
        let file = slider.rays[NORTH] | slider.rays[SOUTH];
        (file & (self.pawn_paths() | self.board.them.pawns)).if_any(slider.from & self.pawn_paths())
    }
}

impl<V: Lanes> MoveFilter<V> for ReplySum<'_, V> {
    /// Must be called before the other pieces, because it overwrites the traffic.
    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        let their_pawns = self.board.them.pawns;
        let safe_from = !self.hazards.from;
        let safe_to = !(self.hazards.to | self.hazards.pawn);
        let ahead = step(safe_from & !along(&self.their_rays, FILE), NORTH);
        let pushes = targets.pushes & safe_to & ahead;
        // En passant takes two pawns off the rank, which may uncover a king that stands on it.
        let uncovering = sideways(their_pawns).if_any(self.board.them.king.masked(rank(4)));
        let double_pushes = targets.double_pushes & safe_to & step(ahead, NORTH) & !uncovering;
        let [near_from, near_to] = self.escapes.pawn_squares();
        let [east, west] = unroll!(2, |wing| {
            let axis = DIAGONAL + wing;
            let origins = safe_from & !(near_from | self.their_paths(axis));
            targets.captures[wing]
                & safe_to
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
        // A pawn that our pawn captures could have captured it too. Both costs subtract that reply, so
        // one is added back.
        let pawn_trades = ((east & their_pawns).tally() + (west & their_pawns).tally()).total();
        // Take their pawn on d7, and our move d5-d6. The cost of d5 gives them back d7-d5, but our pawn
        // on d6 still blocks that move.
        let still_blocked = (pushes & self.double_push_paths).count();
        let skipped = step(double_pushes, SOUTH);
        let en_passants = unroll!(2, |wing| (skipped & self.en_passant_threats[wing]).tally());
        self.sum.add((en_passants[0] + en_passants[1]).total() - still_blocked);
        // `MOST_COST` makes up for the flipped origin costs in `total`. See the top of the file.
        self.sum.add(moves.times(self.null_move_replies + V::splat(MOST_COST)) + pawn_trades);
        PawnTargets {
            pushes: targets.pushes & !pushes,
            double_pushes: targets.double_pushes & !double_pushes,
            captures: [targets.captures[0] & !east, targets.captures[1] & !west],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        let summable = self.summable(from, targets, self.hazards.knight);
        self.add_moves(from, summable);
        self.escapes.add_knight_changes(&mut self.sum, from, summable);
        targets & !summable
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
        let mut summable = Variable::new(self.summable(
            from,
            targets & !(overlapping | hazards.beside_king),
            own_hazard,
        ));
        when_any!(from & (along(&self.their_rays, axis) | along(&self.their_rays, axis + 1)), {
            summable.set(self.correct_for_shared_line(slider, summable.get()));
        });
        let summable = summable.get();
        self.add_moves(from, summable);
        self.escapes.add_slider_changes(&mut self.sum, slider, summable);
        targets & !summable
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        let along_paths = unroll!(4, |axis| {
            let exposed = from & self.their_paths(axis);
            step(exposed, 2 * axis) | step(exposed, 2 * axis + 1)
        },);
        let overlapping =
            union(along_paths) | self.attacking_pawns(from) | self.hazards.beside_king;
        let summable = self.summable(from, targets & !overlapping, V::zero());
        self.add_moves(from, summable);
        self.escapes.add_king_changes(&mut self.sum, from, summable);
        targets & !summable
    }
}
