//! Cutting a batch's children into parts that fit the memory.

use std::ops::Range;

/// Children that are listed and merged together.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) parents: Range<usize>,
    /// The classes of the children in this part. `None` means all the children of `parents`.
    pub(super) classes: Option<Classes>,
    pub(super) links: usize,
}

/// See `class_of` in `boards.wgsl`.
#[derive(Clone)]
pub(super) struct Classes {
    pub(super) bits: usize,
    pub(super) range: Range<usize>,
}

/// Enough bits that a class seldom mixes unrelated nodes, in a table far smaller than the nodes.
pub(super) fn class_bits(nodes: usize) -> usize {
    (nodes / 16).clamp(1 << 8, 1 << 20).ilog2() as usize
}

/// `moves` has the moves of each run of parents.
pub(super) fn by_parents(moves: &[u32], run: usize, parents: usize, room: usize) -> Vec<Part> {
    let part = |(runs, links): (Range<usize>, usize)| Part {
        parents: runs.start * run..parents.min(runs.end * run),
        classes: None,
        links,
    };
    pack(moves, room).into_iter().map(part).collect()
}

/// `census` has the children of each class. There is no such plan if one class is too large.
pub(super) fn by_classes(census: &[u32], parents: usize, room: usize) -> Option<Vec<Part>> {
    let bits = census.len().ilog2() as usize;
    let part = |(range, links)| {
        let classes = Some(Classes { bits, range });
        (links <= room).then_some(Part { parents: 0..parents, classes, links })
    };
    pack(census, room).into_iter().map(part).collect()
}

/// Groups consecutive sizes into ranges whose sums fit `room`, and returns each range with its sum.
/// A size that alone is larger than `room` gets a range of its own.
fn pack(sizes: &[u32], room: usize) -> Vec<(Range<usize>, usize)> {
    let mut ranges: Vec<(Range<usize>, usize)> = Vec::new();
    for (index, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
        match ranges.last_mut() {
            Some((range, sum)) if *sum + size as usize <= room => {
                range.end = index + 1;
                *sum += size as usize;
            }
            _ => ranges.push((index..index + 1, size as usize)),
        }
    }
    ranges
}

/// The 32-bit limbs of a count. No position has over 1,092 moves, and 1,092^3 is below 2^32.
pub(super) fn limbs(depth: u32) -> usize {
    depth.div_ceil(3).min(4) as usize
}
