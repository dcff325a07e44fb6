//! Counting the replies to our moves without making the moves.
//!
//! If a move meets no [hazard](super::hazards), the opponent's number of replies is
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
    cost::MOST_COST,
    digits::Digits,
    geometry::*,
    rules::PawnTargets,
    survey::Survey,
    union,
};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct ReplySum<'a, V> {
    board: &'a Board<V>,
    survey: &'a Survey<V>,
    /// For each square, in three binary digits: how many summed moves end there. On a pawn of ours,
    /// how many start there.
    traffic: [Variable<V>; 3],
    /// The sum so far, without the costs that `traffic` stands for.
    sum: Variable<V>,
}

impl<'a, V: Lanes> ReplySum<'a, V> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<V>, survey: &'a Survey<V>) -> Self {
        ReplySum {
            board,
            survey,
            traffic: unroll!(3, |_digit| Variable::new(V::zero())),
            sum: Variable::new(V::zero()),
        }
    }

    /// The number of replies to all the moves that were summed.
    #[inline(always)]
    pub(super) fn total(&self) -> V {
        // On our own squares, the XOR turns `cost` into `MOST_COST - cost`. See the top of the file.
        let signed = Digits::new(unroll!(4, |digit| self.survey.costs[digit] ^ self.board.us.all));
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
        (targets & !(self.survey.hazards.to | own_hazard | crowded))
            .if_none(from & (self.survey.hazards.from | own_hazard))
    }

    /// Adds one piece's moves to the sum and the traffic. The caller adds the change in the escapes.
    #[cfg_attr(optimised, inline(always))]
    fn add_moves(&mut self, from: V, targets: V) {
        let [ones, twos, fours] = self.traffic();
        let carry = ones & targets;
        self.set_traffic([ones ^ targets, twos ^ carry, fours ^ twos & carry]);
        self.sum.add(
            targets
                .count()
                .times(self.survey.null_move_replies + Digits::new(self.survey.costs).at(from)),
        );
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
        let rays = along(&self.survey.their_rays, axis);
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
        let hits = unroll!(4, |ray| slider.from & self.survey.their_rays[slider.direction(ray)]);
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
        let safe_from = !self.survey.hazards.from;
        let safe_to = !(self.survey.hazards.to | self.survey.hazards.pawn);
        let ahead = step(safe_from & !along(&self.survey.their_rays, FILE), NORTH);
        let pushes = targets.pushes & safe_to & ahead;
        // En passant takes two pawns off the rank, which may uncover a king that stands on it.
        let uncovering = sideways(their_pawns).if_any(self.board.them.king.masked(rank(4)));
        let double_pushes = targets.double_pushes & safe_to & step(ahead, NORTH) & !uncovering;
        let [near_from, near_to] = self.survey.escapes.pawn_squares();
        let [east, west] = unroll!(2, |wing| {
            let axis = DIAGONAL + wing;
            let origins = safe_from & !(near_from | self.their_paths(axis));
            targets.captures[wing]
                & safe_to
                & !(near_to | self.survey.hazards.beside_king)
                & step(origins, 2 * axis)
        });

        let advances = pushes | double_pushes;
        self.survey.escapes.add_push_changes(self.board, &mut self.sum, pushes, double_pushes);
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
        let still_blocked = (pushes & self.survey.double_push_paths).count();
        let skipped = step(double_pushes, SOUTH);
        let en_passants =
            unroll!(2, |wing| (skipped & self.survey.en_passant_threats[wing]).tally());
        self.sum.add((en_passants[0] + en_passants[1]).total() - still_blocked);
        // `MOST_COST` makes up for the flipped origin costs in `total`. See the top of the file.
        self.sum
            .add(moves.times(self.survey.null_move_replies + V::splat(MOST_COST)) + pawn_trades);
        PawnTargets {
            pushes: targets.pushes & !pushes,
            double_pushes: targets.double_pushes & !double_pushes,
            captures: [targets.captures[0] & !east, targets.captures[1] & !west],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        let summable = self.summable(from, targets, self.survey.hazards.knight);
        self.add_moves(from, summable);
        self.survey.escapes.add_knight_changes(self.board, &mut self.sum, from, summable);
        targets & !summable
    }

    #[inline(always)]
    fn slider(&mut self, slider: &SliderMoves<V>) -> V {
        let SliderMoves { from, targets, axis, .. } = *slider;
        let us = &self.board.us;
        let hazards = &self.survey.hazards;
        let is_queen = from & us.diagonal & us.orthogonal;
        let own_hazard = if axis == DIAGONAL { hazards.bishop } else { hazards.rook }
            | hazards.queen.if_any(is_queen);
        let overlapping = self.shared_with_pawn(slider);
        let mut summable = Variable::new(self.summable(
            from,
            targets & !(overlapping | hazards.beside_king),
            own_hazard,
        ));
        when_any!(
            from & (along(&self.survey.their_rays, axis)
                | along(&self.survey.their_rays, axis + 1)),
            {
                summable.set(self.correct_for_shared_line(slider, summable.get()));
            }
        );
        let summable = summable.get();
        self.add_moves(from, summable);
        self.survey.escapes.add_slider_changes(self.board, &mut self.sum, slider, summable);
        targets & !summable
    }

    /// Castling is summed only if it changes no reply. None of its four squares may lie on a ray of
    /// theirs, or bear on their king.
    #[inline(always)]
    fn castling(&mut self, king: V, rook: V, rook_to: V) -> V {
        let Survey { hazards, escapes, their_rays, null_move_replies, .. } = self.survey;
        let for_rook = hazards.rook | orthogonals(&escapes.sights);
        let for_king = neighbourhood(escapes.squares);
        let for_both = hazards.from | hazards.to | union(*their_rays);
        let faults = (king | rook | rook_to) & (for_rook | for_king | for_both);
        self.sum.add(null_move_replies.if_any(rook_to).if_none(faults));
        rook_to.if_any(faults)
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        let along_paths = unroll!(4, |axis| {
            let exposed = from & self.their_paths(axis);
            step(exposed, 2 * axis) | step(exposed, 2 * axis + 1)
        },);
        let overlapping =
            union(along_paths) | self.attacking_pawns(from) | self.survey.hazards.beside_king;
        let summable = self.summable(from, targets & !overlapping, V::zero());
        self.add_moves(from, summable);
        self.survey.escapes.add_king_changes(self.board, &mut self.sum, from, summable);
        targets & !summable
    }
}
