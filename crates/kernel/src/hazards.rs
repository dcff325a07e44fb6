//! The squares where a move does more than the [costs](super::cost) and the king's
//! [escapes](super::escapes) can tell, such as giving check or changing a pin. Those moves are made,
//! and their replies are counted in full.

use super::{board::Board, escapes::Escapes, geometry::*, rules::Rules};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct Hazards<V> {
    /// For any piece that leaves.
    pub(super) from: V,
    /// For any piece that arrives.
    pub(super) to: V,
    /// Their pieces beside their king. A capture there gives the king a new square to step to, which
    /// is counted only if a knight captures.
    pub(super) beside_king: V,
    /// Where a pawn that arrives gives check.
    pub(super) pawn: V,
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
        let Board { us, them, .. } = board;
        // A promotion is four replies, which the costs do not know.
        let promoting = them.pawns.masked(rank(2));
        let promotions = promoting | step(promoting | sideways(promoting), SOUTH);
        let either_way = uncosted | escapes.castling_paths | promotions;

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
    /// Their pawns with no move. A pin takes nothing from one, unless a piece comes within its reach.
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

        // From these squares a slider would check, pin or attack an escape. Where our ray towards the
        // king meets them, a piece that leaves uncovers that attack, and one that arrives blocks it.
        let our_ray = self.our_rays[direction ^ 1];
        let screens = (line | self.sights[direction]) & our_ray;
        // Our own piece in front of the king may leave one of theirs pinned behind it.
        self.from.include(screens | king_ray.if_any(our_ray & them.all));
        let pin_ray = king_ray.if_any(king_ray & our_ray & them.all);
        self.to.include(screens & !us.all | pin_ray);

        // A pin cannot forbid the capture that goes straight on along the king's ray.
        let pinnable = (self.stuck_pawns & king_ray).if_any(us.sliders(direction));
        unroll!(2, |wing| if direction != [SOUTH_WEST, SOUTH_EAST][wing] {
            self.to.include(step(pinnable, [SOUTH_WEST, SOUTH_EAST][wing]));
        });
    }
}
