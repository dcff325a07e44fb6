//! The scores of a list's moves, and the plain search for the best of them.

/// Scores are searched in whole blocks. Slots with no move hold the lowest score.
pub(crate) type Block = [i32; BLOCK];
pub(crate) const BLOCK: usize = 16;

/// The index of the first of the highest scores.
#[inline(never)]
pub(super) fn first_highest(blocks: &[Block]) -> usize {
    let scores = blocks.as_flattened();
    let highest = scores.iter().max();
    scores.iter().position(|score| Some(score) == highest).unwrap_or(0)
}
