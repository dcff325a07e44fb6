//! The best score, found with no branch that depends on the scores.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use crate::movegen::scores::Block;

#[inline]
#[target_feature(enable = "avx2")]
fn halves(block: &Block) -> [__m256i; 2] {
    // SAFETY: any 32 bytes are a vector.
    unsafe { transmute::<Block, [__m256i; 2]>(*block) }
}

/// The index of the first of the highest scores.
#[inline]
#[target_feature(enable = "bmi1,avx2")]
pub(in crate::movegen) fn first_highest(blocks: &[Block]) -> usize {
    let mut highest = _mm256_set1_epi32(i32::MIN);
    for block in blocks {
        let [low, high] = halves(block);
        highest = _mm256_max_epi32(highest, _mm256_max_epi32(low, high));
    }
    highest = _mm256_max_epi32(highest, _mm256_permute2x128_si256::<1>(highest, highest));
    highest = _mm256_max_epi32(highest, _mm256_shuffle_epi32::<0b01_00_11_10>(highest));
    highest = _mm256_max_epi32(highest, _mm256_shuffle_epi32::<0b10_11_00_01>(highest));

    let matches = |half| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(half, highest)));
    let mut first = 0;
    for (index, block) in blocks.iter().enumerate().rev() {
        let [low, high] = halves(block);
        let lanes = matches(low) | matches(high) << 8;
        let found = index * block.len() + lanes.trailing_zeros() as usize;
        first = core::hint::select_unpredictable(lanes != 0, found, first);
    }
    first
}
