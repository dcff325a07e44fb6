//! Escapes: the enemy king's legal moves, castling included.
//!
//! They depend only on which squares we attack. So for a move that attacks a square near the king, or
//! stops attacking one, it is enough to work out our attacks again. The move need not be made.

use super::{board::Board, children::SliderMoves, geometry::*, rules::Rules, union};
use crate::lanes::{Lanes, Variable, each_square, when_any};

pub(super) struct Escapes<V> {
    our_rays: [V; 8],
    attacked: V,
    /// Where the king could step if we attacked nothing.
    steps: V,
    /// By wing: the squares that a castling king walks, if nothing stands in its ray.
    walks: [V; 2],
    /// Where an attack matters: the steps and the walks.
    pub(super) squares: V,
    /// By direction: the rays that go out from `squares`. A slider on one attacks a square that matters.
    pub(super) sights: [V; 8],
    /// The squares that must be empty for them to castle, on each wing where no piece of theirs is in the way.
    pub(super) castling_paths: V,
    /// The number of escapes after a null move.
    pub(super) after_null_move: V,
}

impl<V: Lanes> Escapes<V> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &Board<V>, waiting: &Rules<V, false>) -> Self {
        let mut castling_paths = Variable::new(V::zero());
        let mut walks = unroll!(2, |_wing| Variable::new(V::zero()));
        when_any!(waiting.unblocked_castling_rooks(), {
            for (walk, kingside) in walks.iter_mut().zip([true, false]) {
                let castling = waiting.castling_right(kingside);
                let is_open = castling.rook.if_none(castling.clear & board.them.all);
                castling_paths.include((castling.clear | castling.rook).if_any(is_open));
                walk.set(castling.walk.if_any(is_open).if_none(waiting.obstacles(&castling)));
            }
        });
        let steps = neighbourhood(board.them.king) & !board.them.all;
        let walks = unroll!(2, |wing| walks[wing].get());
        let squares = steps | union(walks);
        // If their king is on the eighth rank, a northward ray from its neighbours is one step long.
        let mut sights = unroll!(8, |direction| Variable::new(match is_northward(direction) {
            true => step(squares, direction),
            false => board.paths.flood(squares, direction),
        }));
        when_any!(board.them.king.masked(!rank(8)), {
            unroll!(8, |direction| if is_northward(direction) {
                sights[direction].set(board.paths.flood(squares, direction));
            });
        });
        let mut escapes = Escapes {
            our_rays: waiting.threats.rays,
            attacked: waiting.danger,
            steps,
            walks,
            squares,
            sights: unroll!(8, |direction| sights[direction].get()),
            castling_paths: castling_paths.get(),
            after_null_move: V::zero(),
        };
        escapes.after_null_move = escapes.count(waiting.danger);
        escapes
    }

    /// The king's legal moves, if we attack those squares.
    #[inline(always)]
    fn count(&self, attacked: V) -> V {
        let [kingside, queenside] = unroll!(2, |wing| {
            V::splat(1).if_any(self.walks[wing]).if_none(self.walks[wing] & attacked)
        });
        (self.steps & !attacked).count() + kingside + queenside
    }

    /// Adds the change in the number of escapes, for each of a knight's moves.
    #[inline(always)]
    pub(super) fn add_knight_changes(
        &self,
        board: &Board<V>,
        sum: &mut Variable<V>,
        from: V,
        targets: V,
    ) {
        let us = &board.us;
        let beside_king = targets & neighbourhood(board.them.king) & board.them.all;
        each_square!(touching(knight_attacks(self.squares), from, targets) | beside_king, |to| {
            let attacked =
                leaper_attacks(board, us.knights ^ from ^ to, us.king) | union(self.our_rays);
            // The king may take a knight that has captured beside it.
            let recapture = V::splat(1).if_any(to & beside_king & !attacked);
            sum.add((self.count(attacked) - self.after_null_move).if_any(to) + recapture);
        });
    }

    /// Where one of our pawns may change the escapes: by leaving, and by arriving.
    #[inline(always)]
    pub(super) fn pawn_squares(&self) -> [V; 2] {
        [pawn_attacks(self.squares, SOUTH), pawn_attacks(self.squares & !self.attacked, SOUTH)]
    }

    /// Adds the change in the number of escapes, for each of our pawns' pushes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_push_changes(
        &self,
        board: &Board<V>,
        sum: &mut Variable<V>,
        pushes: V,
        double_pushes: V,
    ) {
        let us = &board.us;
        let [leaving, arriving] = self.pawn_squares();
        let ahead = step(leaving, NORTH);
        let near = pushes & (arriving | ahead) | double_pushes & (arriving | step(ahead, NORTH));
        each_square!(near, |to| {
            let from = step(to & pushes | step(to & double_pushes, SOUTH), SOUTH);
            let pawns = pawn_attacks(us.pawns ^ from ^ to, NORTH);
            let others = knight_attacks(us.knights) | neighbourhood(us.king) | union(self.our_rays);
            sum.add((self.count(pawns | others) - self.after_null_move).if_any(to));
        });
    }

    /// Adds the change in the number of escapes, for each of our king's moves.
    #[inline(always)]
    pub(super) fn add_king_changes(
        &self,
        board: &Board<V>,
        sum: &mut Variable<V>,
        from: V,
        targets: V,
    ) {
        each_square!(touching(neighbourhood(self.squares), from, targets), |to| {
            let leapers = leaper_attacks(board, board.us.knights, to);
            sum.add((self.count(leapers | union(self.our_rays)) - self.after_null_move).if_any(to));
        });
    }

    /// Not zero where the enemy could castle but for our attacks.
    #[inline(always)]
    pub(super) fn may_castle(&self) -> V {
        union(self.walks)
    }

    /// Adds the change in the number of escapes for a bishop's or a rook's moves, one line at a time.
    ///
    /// Take a rook that moves along the d-file. From every target it attacks the rest of the d-file,
    /// and one rank. Different targets have different ranks, so one fill finds all that they attack.
    ///
    /// This assumes that castling is unaffected. While the enemy may castle, the `sights` are hazards.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_slider_changes(
        &self,
        board: &Board<V>,
        sum: &mut Variable<V>,
        slider: &SliderMoves<V>,
        targets: V,
    ) {
        let Board { us, paths, .. } = board;
        let sights = union(unroll!(4, |ray| self.sights[slider.direction(ray)]));
        when_any!(touching(sights, slider.from, targets), {
            let other_sliders = us.sliders(slider.direction(0)) & !slider.from;
            let other_attacks = leaper_attacks(board, us.knights, us.king)
                | union(unroll!(4, |ray| paths.slide(other_sliders, slider.direction(ray))))
                | union(unroll!(4, |ray| self.our_rays[slider.other_kinds_direction(ray)]));
            let free = self.steps & !other_attacks;
            unroll!([0 2], |ray| {
                let line = slider.rays[ray] | slider.rays[ray + 1];
                let stops = targets & line;
                let off_line = free & !(line | slider.from);
                let [one_side, other_side] = slider.directions_across(ray);
                let across = paths.flood(stops, one_side) | paths.flood(stops, other_side);
                // The king may take the piece on a square that nothing else attacks.
                let gained = stops.count().times(off_line.count()) + (stops & free).count();
                sum.add(gained - (across & off_line).count());
            });
            let steps_after_null_move = (self.steps & !self.attacked).count();
            sum.add(V::zero() - targets.count().times(steps_after_null_move));
        });
    }
}

/// What our pawns, and these knights and this king, attack.
#[inline(always)]
fn leaper_attacks<V: Lanes>(board: &Board<V>, knights: V, king: V) -> V {
    pawn_attacks(board.us.pawns, NORTH) | knight_attacks(knights) | neighbourhood(king)
}

/// The moves that start or end on a set of squares.
#[inline(always)]
fn touching<V: Lanes>(squares: V, from: V, targets: V) -> V {
    targets & squares | targets.if_any(from & squares)
}
