//! The counting kernel: one position in each vector lane, written once for all widths and
//! for the GPU. `docs/kernel.md` explains it.
//!
//! This crate is internal to bitply, and any release may change it. It is slow to compile, so it is a
//! crate of its own, which Cargo builds once and in parallel with wgpu.
//!
//! It reads best in this order:
//!
//! 1. `node`, `board` and `geometry`: how a position is held, and how sets of pieces move.
//! 2. `threats`, `rules` and `count`: checks, pins, and the number of legal moves.
//! 3. `children` and `moves`: making moves.
//! 4. `cost`, `escapes`, `hazards`, `survey` and `replies`: counting the replies to moves that are not made.
//! 5. `key` and `prefetch`: the kernel's share of the cache's work.
//!
//! "We" are the side to move, and play upwards. "They" wait, and then reply.

/// The array of a body's values for each index. The body is written out that many times, since
/// shifts are only fast by amounts known at compile time, and a closure might not be inlined.
macro_rules! unroll {
    (2, $($each:tt)*) => { unroll!([0 1], $($each)*) };
    (3, $($each:tt)*) => { unroll!([0 1 2], $($each)*) };
    (4, $($each:tt)*) => { unroll!([0 1 2 3], $($each)*) };
    (6, $($each:tt)*) => { unroll!([0 1 2 3 4 5], $($each)*) };
    (8, $($each:tt)*) => { unroll!([0 1 2 3 4 5 6 7], $($each)*) };
    ([$($value:literal)*], |$index:ident| $body:expr $(,)?) => {
        [$({
            let $index: usize = $value;
            $body
        }),*]
    };
}

mod batch;
mod board;
mod breakdown;
mod children;
mod cost;
mod count;
mod digits;
pub mod entry;
mod escapes;
mod geometry;
mod hazards;
mod key;
mod lanes;
mod moves;
mod node;
mod prefetch;
mod replies;
mod rules;
mod survey;
mod threats;
pub mod traced;

pub use batch::{Batch, CAPACITY, FULL};
pub use breakdown::{Tallies, figure, figures};
pub use key::{KeyFactors, Keys};
pub use lanes::MAX_WIDTH;
pub use node::Node;
pub use prefetch::{Bucket, Upcoming, prefetch};

use std::{mem::ManuallyDrop, ops::Range};

use arrayvec::ArrayVec;
use batch::{Writer, window_mut};
use board::Board;
use breakdown::CheckFilter;
use children::{KeepAll, Maker, MoveFilter};
use lanes::{Lanes, Vector};
use moves::{Packer, TARGET_SHIFT};
use replies::ReplySum;
use rules::Rules;
use survey::Survey;

/// So many vectors' surveys fit the first-level cache.
const MOST_SURVEYS: usize = 12;

/// Adds each node's number of legal moves to its parent's total.
#[inline(always)]
pub(crate) fn count_moves<V: Vector>(nodes: &Batch, totals: &mut [u64]) {
    align_stack();
    let parents = nodes.parents();
    for (vector, parents) in parents.chunks(V::WIDTH).enumerate() {
        let board = Board::<V>::new(nodes.planes(vector * V::WIDTH));
        let counts = if board.beyond_rook_ending().any() {
            count::legal_moves(&board)
        } else {
            count::legal_moves(&board.as_rook_ending())
        };
        let mut lanes = [0; MAX_WIDTH];
        counts.store(&mut lanes);
        for (&parent, count) in parents.iter().zip(lanes) {
            totals[parent as usize] += count;
        }
    }
}

/// Adds the children of a span of nodes to `children`, until that is full. Returns the index of the
/// first node that is left. The span ends with the nodes, or else at a multiple of [`MAX_WIDTH`].
#[inline(always)]
pub(crate) fn expand<V: Vector>(nodes: &Batch, span: Range<usize>, children: &mut Batch) -> usize {
    align_stack();
    let Range { mut start, end } = span;
    let mut writer = children.writer();
    while start < end && writer.len < FULL {
        make_moves(&Board::<V>::new(nodes.planes(start)), start, &mut writer, &mut KeepAll);
        start += V::WIDTH;
    }
    let len = writer.len;
    children.close(len);
    start
}

/// Counts the replies to most of each node's moves without making them, and stores that sum in the
/// node's slot of `sums`. The other moves, which meet a [hazard](hazards), are made as in [`expand`],
/// and the caller counts their replies. Meanwhile, some of the `upcoming` buckets are prefetched.
#[inline(always)]
pub(crate) fn sum_replies<V: Vector>(
    nodes: &Batch,
    span: Range<usize>,
    children: &mut Batch,
    sums: &mut [u64],
    upcoming: &mut Upcoming,
) -> usize {
    align_stack();
    let Range { mut start, end } = span;
    let mut writer = children.writer();
    while start < end && writer.len < FULL {
        let board = Board::<V>::new(nodes.planes(start));
        if !board.beyond_rook_ending().any() {
            upcoming.prefetch_burst::<V>();
            let board = &board.as_rook_ending();
            sift_moves(board, &Survey::new(board), &mut start, &mut writer, sums, upcoming);
        } else if V::HAS_LONG_CODE {
            // Each of these two loops fits the cache of decoded instructions, where one would not.
            // A survey owns nothing. With a destructor in scope, each vector operation would end a basic
            // block, and this crate would take half as long again to compile.
            let mut surveys = ManuallyDrop::new(ArrayVec::<_, MOST_SURVEYS>::new());
            for start in (start..end).step_by(V::WIDTH).take(MOST_SURVEYS) {
                upcoming.prefetch_burst::<V>();
                surveys.push(Survey::new(&Board::<V>::new(nodes.planes(start))));
            }
            for survey in surveys.iter() {
                sift_moves(
                    &Board::new(nodes.planes(start)),
                    survey,
                    &mut start,
                    &mut writer,
                    sums,
                    upcoming,
                );
                if writer.is_nearly_out_of_room::<V>() {
                    break;
                }
            }
        } else {
            upcoming.prefetch_burst::<V>();
            sift_moves(&board, &Survey::new(&board), &mut start, &mut writer, sums, upcoming);
        }
    }
    let len = writer.len;
    children.close(len);
    start
}

/// Replaces `keys` with those of the nodes.
#[inline(always)]
pub(crate) fn hash<V: Vector>(nodes: &Batch, depth: u32, factors: &KeyFactors, keys: &mut Keys) {
    for start in (0..nodes.len()).step_by(V::WIDTH) {
        let [check, place] = factors.hash::<V>(nodes.planes(start), depth);
        check.store(window_mut(&mut keys.checks, start));
        place.store(window_mut(&mut keys.places, start));
    }
}

/// Of the 64 nodes from `start` on, moves those whose bit is set in `chosen` up to the index `to`,
/// which is no later. `start` is a multiple of [`MAX_WIDTH`]. Later nodes stay as they are.
#[inline(always)]
pub(crate) fn move_up<V: Vector>(nodes: &mut Batch, mut start: usize, mut chosen: u64, to: usize) {
    let mut writer = nodes.writer();
    writer.len = to;
    while chosen != 0 {
        writer.push_again::<V>(start, (chosen % (1 << V::WIDTH)) as u32);
        start += V::WIDTH;
        chosen >>= V::WIDTH;
    }
}

/// Adds the statistics of the moves of some nodes from `start` on to their parents' totals, and
/// returns where to go on.
#[inline(always)]
pub(crate) fn tally_leaves<V: Vector>(
    nodes: &Batch,
    mut start: usize,
    scratch: &mut Batch,
    totals: &mut [Tallies],
) -> usize {
    align_stack();
    scratch.clear();
    let mut children = scratch.writer();
    while start < nodes.len() && children.len < FULL {
        let board = &Board::<V>::new(nodes.planes(start));
        let rules = &Rules::new(board);
        let mut filter = CheckFilter::new(board, rules);
        add_tallies(totals, &nodes.parents()[start..], breakdown::tally_moves(board, rules));
        let parents = nodes.labels(start);
        let sink = Packer { board, parents, notes_target: true, children: &mut children };
        Maker { board, rules, sink }.make_moves(&mut filter);
        start += V::WIDTH;
    }
    let len = children.len;
    scratch.close(len);
    for child in (0..len).step_by(V::WIDTH) {
        // The child's board is turned round, and so are the ranks.
        let arrival = scratch.labels::<V>(child).shift_right(TARGET_SHIFT) ^ V::splat(56);
        let tallies = breakdown::tally_checks(&Board::new(scratch.planes(child)), arrival);
        add_tallies(totals, &scratch.parents()[child..], tallies);
    }
    start
}

#[inline(always)]
fn add_tallies<V: Vector>(totals: &mut [Tallies], labels: &[u64], tallies: Tallies<V>) {
    // Usually only one of the three words has a count.
    unroll!(3, |word| if tallies[word].any() {
        let mut lanes = [0; MAX_WIDTH];
        tallies[word].store(&mut lanes);
        for (&label, amount) in labels.iter().take(V::WIDTH).zip(lanes) {
            totals[(label % (1 << TARGET_SHIFT)) as usize][word] += amount;
        }
    });
}

/// The step of [`sum_replies`] for the vector of nodes at `start`, which it then moves on.
#[cfg_attr(optimised, inline(always))]
fn sift_moves<V: Vector>(
    board: &Board<V>,
    survey: &Survey<V>,
    start: &mut usize,
    children: &mut Writer,
    sums: &mut [u64],
    upcoming: &mut Upcoming,
) {
    upcoming.prefetch_burst::<V>();
    let mut replies = ReplySum::new(board, survey);
    make_moves(board, *start, children, &mut replies);
    replies.total().store(window_mut(sums, *start));
    *start += V::WIDTH;
}

#[inline(always)]
fn make_moves<V: Vector>(
    board: &Board<V>,
    start: usize,
    children: &mut Writer,
    filter: &mut impl MoveFilter<V>,
) {
    let parents = V::splat(start as u64) + V::load(&[0, 1, 2, 3, 4, 5, 6, 7]);
    let sink = Packer { board, parents, notes_target: false, children };
    Maker { board, rules: &Rules::new(board), sink }.make_moves(filter);
}

/// The compiler aligns the stack only for variables, and spilled vectors would straddle cache lines.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct CacheLine([u8; 1]);
    std::hint::black_box(&mut CacheLine([0]).0);
}

#[inline(always)]
fn union<V: Lanes, const N: usize>(sets: [V; N]) -> V {
    const { assert!(N <= 8) };
    let mut union = V::zero();
    unroll!(8, |index| if index < N {
        union = union | sets[index];
    });
    union
}
