//! Hazards: the squares on which a move changes the replies in a way that the [costs](super::cost) and
//! the king's [escapes](super::escapes) do not capture. Giving check and changing a pin are examples.
//! A move from or to such a square is made, and its replies are counted in full.

use super::{board::Board, escapes::Escapes, geometry::*, rules::Rules};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct Hazards<V> {
    /// Any move from these squares must be made.
    pub(super) from: V,
    /// Any move to these squares must be made.
    pub(super) to: V,
    /// Their pieces beside their king. A capture there lets the king recapture. [`Escapes`] counts
    /// that recapture only if our piece is a knight.
    pub(super) beside_king: V,
    /// Where a pawn that arrives gives check.
    pub(super) pawn: V,
    /// A move of that kind of piece must be made if it starts or ends on these squares.
    pub(super) knight: V,
    pub(super) bishop: V,
    pub(super) rook: V,
    pub(super) queen: V,
}

impl<V: Lanes> Hazards<V> {
    /// `out_of_range` has the squares whose cost does not fit four bits.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(
        board: &Board<V>,
        waiting: &Rules<V, false>,
        escapes: &Escapes<V>,
        out_of_range: V,
    ) -> Self {
        let Board { us, them, .. } = board;
        // The costs count a promotion as one reply, but it is four.
        let promoting = them.pawns.masked(rank(2));
        let promotions = promoting | step(promoting | sideways(promoting), SOUTH);
        let either_way = out_of_range | escapes.castling_paths | promotions;

        let mut lines = KingLines {
            board,
            our_rays: &waiting.threats.rays,
            sights: &escapes.sights,
            stuck_pawns: them.pawns & step(them.all, NORTH) & !pawn_attacks(us.all, NORTH),
            squares: unroll!(2, |_kind| Variable::new(V::zero())),
            from: Variable::new(either_way),
            to: Variable::new(either_way),
        };
        unroll!(8, |direction| if !is_northward(direction) {
            lines.add(direction);
        });
        when_any!(them.king.masked(!rank(8)), {
            unroll!(8, |direction| if is_northward(direction) {
                lines.add(direction);
            });
        });

        let [orthogonal_lines, diagonal_lines] = unroll!(2, |kind| lines.squares[kind].get());
        let diagonal_sights = diagonals(&escapes.sights);
        let orthogonal_sights = orthogonals(&escapes.sights);
        Hazards {
            from: lines.from.get(),
            to: lines.to.get(),
            beside_king: neighbourhood(them.king) & them.all,
            pawn: pawn_attacks(them.king, SOUTH),
            knight: knight_attacks(them.king),
            bishop: diagonal_lines | diagonal_sights.if_any(escapes.may_castle()),
            rook: orthogonal_lines | orthogonal_sights.if_any(escapes.may_castle()),
            queen: diagonal_lines | orthogonal_lines | diagonal_sights | orthogonal_sights,
        }
    }
}

/// The hazards on the lines that go out from their king, gathered one direction at a time.
struct KingLines<'a, V> {
    board: &'a Board<V>,
    our_rays: &'a [V; 8],
    sights: &'a [V; 8],
    /// Their pawns that have no move. Pinning one changes nothing, unless our move offers it a capture.
    stuck_pawns: V,
    /// Where a rook, and where a bishop, gives check or pins a piece.
    squares: [Variable<V>; 2],
    from: Variable<V>,
    to: Variable<V>,
}

impl<V: Lanes> KingLines<'_, V> {
    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, direction: Direction) {
        let Board { us, them, paths, .. } = self.board;
        let king_ray = paths.slide(them.king, direction);
        let line = king_ray | paths.slide(king_ray & them.all & !self.stuck_pawns, direction);
        self.squares[direction / NORTH_EAST].include(line);

        // A slider on `line` would check or pin, and one on `sights` would attack an escape square.
        // If one of our sliders already aims through such a square, then a piece that leaves the
        // square discovers the attack, and a piece that arrives blocks it.
        let our_ray = self.our_rays[opposite(direction)];
        let screens = (line | self.sights[direction]) & our_ray;
        // With their king, our piece, their piece and our slider in a row, moving our piece away pins theirs.
        self.from.include(screens | king_ray.if_any(our_ray & them.all));
        let pin_ray = king_ray.if_any(king_ray & our_ray & them.all);
        self.to.include(screens & !us.all | pin_ray);

        // Moving next to a pinned stuck pawn offers it a capture that the pin forbids. The exception
        // is a capture along the line of the pin.
        let pinnable = (self.stuck_pawns & king_ray).if_any(us.sliders(direction));
        unroll!(2, |wing| if direction != [SOUTH_WEST, SOUTH_EAST][wing] {
            self.to.include(step(pinnable, [SOUTH_WEST, SOUTH_EAST][wing]));
        });
    }
}
