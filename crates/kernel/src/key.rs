//! The 128-bit hash by which the cache knows a node.
//!
//! A node and its depth are nine 32-bit words. Each word is multiplied by a random 32-bit factor, and the
//! 64-bit products are added. Take two nodes that differ in some word. Whatever the other factors are, at most
//! one value of that word's factor gives both nodes the same sum. So their sums agree with a chance of at
//! most 2^-32, however alike the positions are. A key is made of four such sums with factors of their
//! own, which all agree with a chance of at most 2^-128.

use super::{CAPACITY, Node};
use crate::lanes::{Vector, scalar::Scalar};

/// The random numbers that choose one hash function out of many: for each sum, a factor for each word.
#[derive(Clone, Copy)]
pub struct KeyFactors(pub [[u32; 9]; 4]);

impl KeyFactors {
    /// The two halves of one node's key.
    #[inline]
    pub fn key(&self, node: &Node, depth: u32) -> [u64; 2] {
        self.hash(node.0.map(Scalar), depth).map(|half| half.0)
    }

    #[inline(always)]
    pub(super) fn hash<V: Vector>(&self, planes: [V; 4], depth: u32) -> [V; 2] {
        let words = unroll!(8, |word| planes[word / 2].shift_right(32 * (word % 2) as u32));
        let sums = unroll!(4, |sum| {
            let mut total = V::splat(u64::from(self.0[sum][8]) * u64::from(depth));
            unroll!(8, |word| {
                let factor = V::splat(self.0[sum][word].into());
                total = total + words[word].times_low_halves(factor);
            });
            total
        });
        // A difference in one bit of a word changes 32 neighbouring bits of a sum. With its halves
        // swapped, a second sum changes the other 32.
        unroll!(2, |half| {
            let swapped = sums[2 * half + 1].shift_left(32) | sums[2 * half + 1].shift_right(32);
            sums[2 * half] ^ swapped
        })
    }
}

/// The keys of a batch: a column for each half.
pub struct Keys {
    /// The first halves.
    pub checks: Box<[u64]>,
    /// The second halves.
    pub places: Box<[u64]>,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys { checks: vec![0; CAPACITY].into(), places: vec![0; CAPACITY].into() }
    }
}
