//! The statistics of the last ply. Moves are tallied in sets, and only those that may give check
//! are made.

use super::{
    board::Board,
    children::{MoveFilter, SliderMoves},
    count,
    digits::Digits,
    geometry::*,
    rules::{PawnTargets, Rules},
    union,
};
use crate::lanes::{Lanes, when_any};

/// The [`figures`] of the statistics, three to a word, so that three additions add them all.
pub type Tallies<V = u64> = [V; 3];
/// The bits of one count. Two plies have at most 1,092 x 1,092 leaves, which is below 2^21.
const FIGURE_BITS: u32 = 21;

/// The place of each figure among the [`figures`].
#[allow(missing_docs)]
pub mod figure {
    pub const NODES: usize = 0;
    pub const CAPTURES: usize = 1;
    pub const EN_PASSANTS: usize = 2;
    pub const CASTLES: usize = 3;
    pub const PROMOTIONS: usize = 4;
    pub const CHECKS: usize = 5;
    pub const DISCOVERED_CHECKS: usize = 6;
    pub const DOUBLE_CHECKS: usize = 7;
    pub const CHECKMATES: usize = 8;
}

/// The figures of a count to depth 1 or 2.
#[inline]
pub fn figures(tallies: Tallies) -> [u128; 9] {
    std::array::from_fn(|figure| {
        let shifted = tallies[figure / 3] >> (figure as u32 % 3 * FIGURE_BITS);
        (shifted % (1 << FIGURE_BITS)).into()
    })
}

#[inline(always)]
fn add<V: Lanes>(tallies: &mut Tallies<V>, figure: usize, amount: V) {
    tallies[figure / 3] = tallies[figure / 3] + amount.shift_left(figure as u32 % 3 * FIGURE_BITS);
}

/// Keeps the moves that may give check.
pub(super) struct CheckFilter<'a, V> {
    board: &'a Board<V>,
    /// Our pieces that hide one of our sliders from the enemy king.
    discoverers: V,
    /// Where a knight, a bishop and a rook would attack the enemy king.
    knight: V,
    diagonal: V,
    orthogonal: V,
    /// Where our sliders could go along diagonals, and along files and ranks, but for pins.
    diagonal_targets: V,
    orthogonal_targets: V,
}

impl<'a, V: Lanes> CheckFilter<'a, V> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<V>, rules: &Rules<V, true>) -> Self {
        let king_rays = unroll!(8, |direction| board.paths.slide(board.them.king, direction));
        let our_rays =
            unroll!(8, |direction| board.paths.slide(board.us.sliders(direction), direction));
        let shields = unroll!(8, |direction| our_rays[direction] & king_rays[opposite(direction)]);
        CheckFilter {
            board,
            discoverers: union(shields) & board.us.all,
            knight: knight_attacks(board.them.king),
            diagonal: diagonals(&king_rays),
            orthogonal: orthogonals(&king_rays),
            diagonal_targets: diagonals(&our_rays) & rules.allowed,
            orthogonal_targets: orthogonals(&our_rays) & rules.allowed,
        }
    }

    #[inline(always)]
    fn sift(&self, from: V, targets: V, checking: V) -> V {
        targets & checking | targets.if_any(from & self.discoverers)
    }
}

impl<V: Lanes> MoveFilter<V> for CheckFilter<'_, V> {
    #[inline(always)]
    fn wanted_knights(&self, knights: V) -> V {
        knights & (knight_attacks(self.knight & !self.board.us.all) | self.discoverers)
    }

    #[inline(always)]
    fn wanted_sliders(&self, sliders: V, axis: Axis) -> V {
        let (targets, checking) = match axis {
            DIAGONAL => (self.diagonal_targets, self.diagonal),
            _ => (self.orthogonal_targets, self.orthogonal),
        };
        let queens = sliders & self.board.us.diagonal & self.board.us.orthogonal;
        sliders.if_any(targets & checking)
            | queens.if_any(targets & (self.diagonal | self.orthogonal))
            | sliders & self.discoverers
    }

    #[inline(always)]
    fn pawns(&mut self, targets: PawnTargets<V>) -> PawnTargets<V> {
        let checking = pawn_attacks(self.board.them.king, SOUTH);
        let ahead = step(self.discoverers, NORTH);
        let [east, west] = targets.captures;
        PawnTargets {
            pushes: targets.pushes & (checking | ahead),
            double_pushes: targets.double_pushes & (checking | step(ahead, NORTH)),
            captures: [
                east & (checking | step(ahead, EAST)),
                west & (checking | step(ahead, WEST)),
            ],
        }
    }

    #[inline(always)]
    fn knight(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, self.knight)
    }

    #[inline(always)]
    fn slider(&mut self, &SliderMoves { from, targets, .. }: &SliderMoves<V>) -> V {
        let us = &self.board.us;
        let checking =
            self.diagonal.if_any(from & us.diagonal) | self.orthogonal.if_any(from & us.orthogonal);
        self.sift(from, targets, checking)
    }

    #[inline(always)]
    fn king(&mut self, from: V, targets: V) -> V {
        self.sift(from, targets, V::zero())
    }
}

/// All figures but those about checks.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_moves<V: Lanes>(board: &Board<V>, rules: &Rules<V, true>) -> Tallies<V> {
    let PawnTargets { pushes, double_pushes, captures: [east, west] } = rules.pawn_targets();
    let [last_ray, rays @ ..] = rules.free_rays_reusing_attacks();
    let [last_jump, jumps @ ..] = unroll!(8, |which| jump(rules.free_knights(), which));
    let reach = Digits::of_seven(rays).add(Digits::of_seven(jumps), last_ray);
    let by_pieces = Digits(unroll!(6, |digit| reach.0[digit] & rules.allowed));
    let by_others = Digits::of_three(pushes | double_pushes | east, west, rules.king_targets());
    // How many moves end on each square. No more than 16 pieces reach one.
    let arrivals = by_pieces.add(by_others, last_jump & rules.allowed);

    let mut tallies = [V::zero(); 3];
    add(&mut tallies, figure::NODES, arrivals.sum_over(V::splat(!0)));
    add(&mut tallies, figure::CAPTURES, arrivals.sum_over(board.them.all));
    when_any!(union([pushes, east, west]).masked(rank(8)), {
        let captures = east.masked(rank(8)).count() + west.masked(rank(8)).count();
        let promotions = captures + pushes.masked(rank(8)).count();
        // One of the four choices was tallied above.
        add(&mut tallies, figure::NODES, promotions.times(V::splat(3)));
        add(&mut tallies, figure::CAPTURES, captures.times(V::splat(3)));
        add(&mut tallies, figure::PROMOTIONS, promotions.times(V::splat(4)));
    });
    when_any!(board.en_passant_square, {
        let en_passants = rules.en_passant_capturers().count();
        add(&mut tallies, figure::NODES, en_passants);
        add(&mut tallies, figure::CAPTURES, en_passants);
        add(&mut tallies, figure::EN_PASSANTS, en_passants);
    });
    when_any!(rules.unblocked_castling_rooks(), {
        let castles = rules.legal_castling_rooks().count();
        add(&mut tallies, figure::NODES, castles);
        add(&mut tallies, figure::CASTLES, castles);
    });
    tallies
}

/// The figures about checks, for boards on which a piece has just arrived on the square of that
/// number.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tally_checks<V: Lanes>(board: &Board<V>, arrival: V) -> Tallies<V> {
    let rules = Rules::<V, true>::new(board);
    // To rule out mate, one legal reply is enough. Most checks have one of these cheap ones.
    let PawnTargets { pushes, captures: [east, west], .. } = rules.pawn_targets();
    let mut moves = union([rules.king_targets(), pushes, east, west]);
    when_any!(rules.checkers.if_none(moves), {
        moves = count::legal_moves_by(board, &rules);
    });
    let check = V::splat(1).if_any(rules.checkers);
    let second_checker = rules.checkers.without_lowest();
    let is_by_other_piece = rules.checkers.below().count() ^ arrival;
    let discovered = check.if_any(moves).if_none(second_checker).if_any(is_by_other_piece);

    let mut tallies = [V::zero(); 3];
    add(&mut tallies, figure::CHECKS, check);
    add(&mut tallies, figure::DISCOVERED_CHECKS, discovered);
    add(&mut tallies, figure::DOUBLE_CHECKS, check.if_any(moves).if_any(second_checker));
    add(&mut tallies, figure::CHECKMATES, check.if_none(moves));
    tallies
}
