//! The replies of the enemy king, castling included. They depend only on what we attack, so a move
//! that changes nothing else about them needs no more than a new map of our attacks.

use super::{board::Board, children::SliderMoves, geometry::*, rules::Rules, union};
use crate::lanes::{Lanes, Variable, each_square, when_any};

pub(super) struct Escapes<'a, V> {
    board: &'a Board<V>,
    our_rays: [V; 8],
    attacked: V,
    /// Where the king could step if we attacked nothing.
    steps: V,
    /// By wing: the squares that a castling king walks, if nothing stands in its way.
    walks: [V; 2],
    /// Where an attack matters: the steps and the walks.
    pub(super) squares: V,
    /// By direction: the rays that go out from those squares.
    pub(super) sights: [V; 8],
    /// Where a piece of ours prevents castling that their own pieces allow.
    pub(super) castling_paths: V,
    /// The number of escapes if we passed.
    pub(super) after_pass: V,
}

impl<'a, V: Lanes> Escapes<'a, V> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(board: &'a Board<V>, waiting: &Rules<V, false>) -> Self {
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
        // Around a king on the eighth rank, a ray northwards has room for only one step.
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
            board,
            our_rays: waiting.threats.rays,
            attacked: waiting.danger,
            steps,
            walks,
            squares,
            sights: unroll!(8, |direction| sights[direction].get()),
            castling_paths: castling_paths.get(),
            after_pass: V::zero(),
        };
        escapes.after_pass = escapes.count(waiting.danger);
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

    #[inline(always)]
    fn leaper_attacks(&self, knights: V, king: V) -> V {
        pawn_attacks(self.board.us.pawns, NORTH) | knight_attacks(knights) | neighbourhood(king)
    }

    /// Adds the escapes that are gained by each of a knight's moves, which may be negative.
    #[inline(always)]
    pub(super) fn add_knight_changes(&self, sum: &mut Variable<V>, from: V, targets: V) {
        let us = &self.board.us;
        let beside_king = targets & neighbourhood(self.board.them.king) & self.board.them.all;
        each_square!(touching(knight_attacks(self.squares), from, targets) | beside_king, |to| {
            let attacked =
                self.leaper_attacks(us.knights ^ from ^ to, us.king) | union(self.our_rays);
            // The king may take a knight that has captured beside it.
            let recapture = V::splat(1).if_any(to & beside_king & !attacked);
            sum.add((self.count(attacked) - self.after_pass).if_any(to) + recapture);
        });
    }

    /// Where one of our pawns may change the escapes: by leaving, and by arriving.
    #[inline(always)]
    pub(super) fn pawn_squares(&self) -> [V; 2] {
        [pawn_attacks(self.squares, SOUTH), pawn_attacks(self.squares & !self.attacked, SOUTH)]
    }

    /// Adds the escapes that are gained by each of our pawns' pushes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_push_changes(&self, sum: &mut Variable<V>, pushes: V, double_pushes: V) {
        let us = &self.board.us;
        let [leaving, arriving] = self.pawn_squares();
        let ahead = step(leaving, NORTH);
        let near = pushes & (arriving | ahead) | double_pushes & (arriving | step(ahead, NORTH));
        each_square!(near, |to| {
            let from = step(to & pushes | step(to & double_pushes, SOUTH), SOUTH);
            let pawns = pawn_attacks(us.pawns ^ from ^ to, NORTH);
            let others = knight_attacks(us.knights) | neighbourhood(us.king) | union(self.our_rays);
            sum.add((self.count(pawns | others) - self.after_pass).if_any(to));
        });
    }

    /// Adds the escapes that are gained by each of our king's moves.
    #[inline(always)]
    pub(super) fn add_king_changes(&self, sum: &mut Variable<V>, from: V, targets: V) {
        each_square!(touching(neighbourhood(self.squares), from, targets), |to| {
            let leapers = self.leaper_attacks(self.board.us.knights, to);
            sum.add((self.count(leapers | union(self.our_rays)) - self.after_pass).if_any(to));
        });
    }

    /// Not zero where the enemy could castle but for our attacks.
    #[inline(always)]
    pub(super) fn may_castle(&self) -> V {
        union(self.walks)
    }

    /// The same for a bishop's or a rook's moves, a whole line at a time. From each square of one
    /// line it attacks the rest of that line, and one line across. Those never overlap.
    ///
    /// Castling is taken to stay as it is. So if it may, no target may touch the `sights`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_slider_changes(
        &self,
        sum: &mut Variable<V>,
        slider: &SliderMoves<V>,
        targets: V,
    ) {
        let Board { us, paths, .. } = self.board;
        let sights = union(unroll!(4, |way| self.sights[slider.direction(way)]));
        when_any!(touching(sights, slider.from, targets), {
            let fellows = us.sliders(slider.direction(0)) & !slider.from;
            let other_attacks = self.leaper_attacks(us.knights, us.king)
                | union(unroll!(4, |way| paths.slide(fellows, slider.direction(way))))
                | union(unroll!(4, |way| self.our_rays[slider.direction(way) ^ NORTH_EAST]));
            let free = self.steps & !other_attacks;
            unroll!([0 2], |way| {
                let line = slider.rays[way] | slider.rays[way + 1];
                let stops = targets & line;
                let off_line = free & !(line | slider.from);
                let across = paths.flood(stops, slider.direction(way ^ 2))
                    | paths.flood(stops, slider.direction(way ^ 3));
                // The king may take the piece on a square that nothing else attacks.
                let gained = stops.count().times(off_line.count()) + (stops & free).count();
                sum.add(gained - (across & off_line).count());
            });
            let steps_after_pass = (self.steps & !self.attacked).count();
            sum.add(V::zero() - targets.count().times(steps_after_pass));
        });
    }
}

/// The moves that start or end on a set of squares.
#[inline(always)]
fn touching<V: Lanes>(squares: V, from: V, targets: V) -> V {
    targets & squares | targets.if_any(from & squares)
}
