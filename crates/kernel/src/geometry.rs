//! Steps, rays and jumps of whole sets of pieces, with no table and no branch.

use super::union;
use crate::lanes::Lanes;

/// An index from 0 to 7. Opposite directions are neighbours, so `direction / 2` is the axis.
pub(super) type Direction = usize;
pub(super) const NORTH: Direction = 0;
pub(super) const SOUTH: Direction = 1;
pub(super) const EAST: Direction = 2;
pub(super) const WEST: Direction = 3;
pub(super) const NORTH_EAST: Direction = 4;
pub(super) const SOUTH_WEST: Direction = 5;
pub(super) const NORTH_WEST: Direction = 6;
pub(super) const SOUTH_EAST: Direction = 7;

#[inline(always)]
pub(super) const fn opposite(direction: Direction) -> Direction {
    direction ^ 1
}

pub(super) type Axis = usize;
pub(super) const FILE: Axis = 0;
pub(super) const RANK: Axis = 1;
pub(super) const DIAGONAL: Axis = 2;
pub(super) const ANTI_DIAGONAL: Axis = 3;

/// As (rows, columns). In both tables, `index ^ 1` is the opposite.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const JUMPS: [(i32, i32); 8] =
    [(2, 1), (-2, -1), (2, -1), (-2, 1), (1, 2), (-1, -2), (1, -2), (-1, 2)];

pub(super) const A_FILE: u64 = 0x0101_0101_0101_0101;
pub(super) const H_FILE: u64 = A_FILE << 7;

/// The squares of a rank, from 1 to 8.
pub(super) const fn rank(number: u32) -> u64 {
    0xff << (8 * (number - 1))
}

/// The squares that a double push may skip, for the side that plays `up` or down: its third rank,
/// and in Horde its second. In standard chess no pawn stands behind that one.
pub(super) const fn skippable(up: bool) -> u64 {
    if up { rank(2) | rank(3) } else { rank(7) | rank(6) }
}

/// A king on the eighth rank has no ray in these three directions.
#[inline(always)]
pub(super) const fn is_northward(direction: Direction) -> bool {
    STEPS[direction].0 > 0
}

/// The files that a move of so many columns can land on.
#[inline(always)]
const fn landing(columns: i32) -> u64 {
    let files = if columns >= 0 { 0xff_u8 << columns } else { 0xff >> -columns };
    files as u64 * A_FILE
}

/// Moves a set some steps, letting it wrap around the board's sides.
#[inline(always)]
fn wrapping<V: Lanes>(set: V, (rows, columns): (i32, i32), times: i32) -> V {
    let bits = (rows * 8 + columns) * times;
    if bits >= 0 { set.shift_left(bits as u32) } else { set.shift_right(-bits as u32) }
}

/// What a step adds to the number of a square.
pub(super) const fn stride(direction: Direction) -> i32 {
    STEPS[direction].0 * 8 + STEPS[direction].1
}

#[inline(always)]
pub(super) fn step<V: Lanes>(set: V, direction: Direction) -> V {
    wrapping(set, STEPS[direction], 1).masked(landing(STEPS[direction].1))
}

/// A step that may come back in on the other side of the board.
#[inline(always)]
pub(super) fn wrapping_step<V: Lanes>(set: V, direction: Direction) -> V {
    wrapping(set, STEPS[direction], 1)
}

/// One of a knight's eight jumps.
#[inline(always)]
pub(super) fn jump<V: Lanes>(set: V, which: usize) -> V {
    wrapping(set, JUMPS[which], 1).masked(landing(JUMPS[which].1))
}

#[inline(always)]
pub(super) fn sideways<V: Lanes>(set: V) -> V {
    step(set, EAST) | step(set, WEST)
}

/// The squares that kings attack, together with their own.
#[inline(always)]
pub(super) fn neighbourhood<V: Lanes>(set: V) -> V {
    let row = set | sideways(set);
    row | step(row, NORTH) | step(row, SOUTH)
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn knight_attacks<V: Lanes>(set: V) -> V {
    let near = sideways(set);
    let far = set.shift_left(2).masked(landing(2)) | set.shift_right(2).masked(landing(-2));
    near.shift_left(16) | near.shift_right(16) | far.shift_left(8) | far.shift_right(8)
}

/// The squares on which pawns capture, if they advance in `forward`.
#[inline(always)]
pub(super) fn pawn_attacks<V: Lanes>(pawns: V, forward: Direction) -> V {
    step(sideways(pawns), forward)
}

/// The empty squares, prepared for Kogge-Stone fills, which double their reach with each step.
#[derive(Clone, Copy)]
pub(super) struct Paths<V> {
    empty: V,
    /// By direction: the last square of each run of 1, 2 and 4 empty squares.
    runs: [[V; 3]; 8],
}

impl<V: Lanes> Paths<V> {
    #[inline(always)]
    pub(super) fn new(empty: V) -> Paths<V> {
        let runs = unroll!(8, |direction| {
            let one = empty.masked(landing(STEPS[direction].1));
            let two = one & wrapping(one, STEPS[direction], 1);
            [one, two, two & wrapping(two, STEPS[direction], 2)]
        },);
        Paths { empty, runs }
    }

    /// The squares that pieces attack in one direction, blockers included. Such rays never overlap,
    /// so the size of the set is the sum of their lengths.
    #[inline(always)]
    pub(super) fn slide(&self, pieces: V, direction: Direction) -> V {
        if direction == EAST {
            // Eastwards, an addition does the fill: its carry runs through the empty squares as a rook does.
            let open = self.empty.masked(landing(-1));
            return (step(pieces, EAST) + open) ^ open;
        }
        self.flood(pieces, direction)
    }

    /// As [`Paths::slide`], from squares that may be empty.
    #[inline(always)]
    pub(super) fn flood(&self, from: V, direction: Direction) -> V {
        step(self.spread(from, direction), direction)
    }

    /// For every square at once, as three binary digits: how many moves a slider standing there
    /// would have in one direction, if it may end on `available` squares.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn mobility(&self, available: V, direction: Direction) -> [V; 3] {
        // `from_2` has the squares from which the slider has 2 moves or more, and so on.
        let [one, two, four] = self.runs[direction];
        let back = STEPS[opposite(direction)];
        let from_1 = step(available, opposite(direction));
        let from_2 = wrapping(from_1 & one, back, 1);
        let from_4 = wrapping(from_2 & two, back, 2);
        let from_6 = wrapping(from_4 & two, back, 2);
        let is_1 = from_1 & !from_2;
        let is_1_or_3 = is_1 | wrapping(is_1 & two, back, 2);
        let is_odd = is_1_or_3 | wrapping(is_1_or_3 & four, back, 4);
        [is_odd, from_2 ^ from_4 ^ from_6, from_4]
    }

    #[cfg_attr(optimised, inline(always))]
    fn spread(&self, from: V, direction: Direction) -> V {
        let [one, two, four] = self.runs[direction];
        let offset = STEPS[direction];
        let reached = from | one & wrapping(from, offset, 1);
        let reached = reached | two & wrapping(reached, offset, 2);
        reached | four & wrapping(reached, offset, 4)
    }
}

/// Joins opposite directions.
#[inline(always)]
pub(super) fn along<V: Lanes>(rays: &[V; 8], axis: Axis) -> V {
    union([rays[2 * axis], rays[2 * axis + 1]])
}

/// Joins a rook's four directions.
#[inline(always)]
pub(super) fn orthogonals<V: Lanes>(rays: &[V; 8]) -> V {
    along(rays, FILE) | along(rays, RANK)
}

/// Joins a bishop's four directions.
#[inline(always)]
pub(super) fn diagonals<V: Lanes>(rays: &[V; 8]) -> V {
    along(rays, DIAGONAL) | along(rays, ANTI_DIAGONAL)
}
