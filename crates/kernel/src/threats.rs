//! What the enemy's sliders do to a king: the squares that they deny it, checks and pins.

use super::{board::Board, geometry::*};
use crate::lanes::{Lanes, Variable, when_any};

pub(super) struct Threats<V> {
    /// By direction: what the sliders attack. Rays that cannot come near the king may be left out.
    pub(super) rays: [V; 8],
    /// All the rays together, plus the square behind a checked king, to which it may not retreat.
    pub(super) attacked: V,
    /// By axis: where a ray out from the king overlaps a slider's ray towards it. If exactly one piece
    /// of either colour stands between them, this is its square. In check, it is the squares between them.
    pub(super) shields: [V; 4],
    pub(super) checkers: V,
}

/// Zero if the king is on its back rank and no enemy slider is on the first two ranks. That is usual
/// before the endgame, and then only the three rays from the front can reach the king.
#[inline(always)]
fn exposure<V: Lanes, const UP: bool>(board: &Board<V>) -> V {
    let (side, enemy) = board.sides::<UP>();
    let [first, second] = if UP { [rank(1), rank(2)] } else { [rank(8), rank(7)] };
    side.king.masked(!first) | (enemy.diagonal | enemy.orthogonal).masked(first | second)
}

/// Whether a ray in a direction runs towards the first rank of the side that plays `UP` or down.
#[inline(always)]
fn is_frontal<const UP: bool>(direction: Direction) -> bool {
    direction / 2 != RANK && (direction % 2 == SOUTH) == UP
}

impl<V: Lanes> Threats<V> {
    /// The threats to the mover's king if `UP`, or else to that of the side that waits.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new<const UP: bool>(board: &Board<V>) -> Threats<V> {
        let mut found = Found {
            rays: unroll!(8, |_direction| Variable::new(V::zero())),
            attacked: Variable::new(V::zero()),
            shields: unroll!(4, |_axis| Variable::new(V::zero())),
            checkers: Variable::new(V::zero()),
        };
        unroll!(8, |direction| if is_frontal::<UP>(direction) {
            found.add_ray::<UP>(board, direction);
        });
        when_any!(exposure::<V, UP>(board), {
            unroll!(8, |direction| if !is_frontal::<UP>(direction) {
                found.add_ray::<UP>(board, direction);
            });
            // Only the side to move can be in check. The step needs no edge mask: if it wraps round
            // the board, it lands too far from the king to matter.
            unroll!(8, |direction| if UP {
                let behind = wrapping_step(found.rays[direction].get() & board.us.king, direction);
                found.attacked.include(behind);
            });
        });
        Threats {
            rays: unroll!(8, |direction| found.rays[direction].get()),
            attacked: found.attacked.get(),
            shields: unroll!(4, |axis| found.shields[axis].get()),
            checkers: found.checkers.get(),
        }
    }
}

/// [`Threats`], as they are gathered.
struct Found<V> {
    rays: [Variable<V>; 8],
    attacked: Variable<V>,
    shields: [Variable<V>; 4],
    checkers: Variable<V>,
}

impl<V: Lanes> Found<V> {
    #[cfg_attr(optimised, inline(always))]
    fn add_ray<const UP: bool>(&mut self, board: &Board<V>, direction: Direction) {
        let (side, enemy) = board.sides::<UP>();
        let ray = board.paths.slide(enemy.sliders(direction), direction);
        let king_ray = board.paths.slide(side.king, opposite(direction));
        self.rays[direction].set(ray);
        self.attacked.include(ray);
        self.shields[direction / 2].include(ray & king_ray);
        self.checkers.include(king_ray & enemy.sliders(direction));
    }
}
