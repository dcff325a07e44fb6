use bitply_kernel::Node;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Two odd words of the fractional part of pi, as constants that hide nothing.
const TAG_FACTOR: u64 = 0x243f_6a88_85a3_08d3;
const SCRAMBLE_FACTOR: u64 = 0x3f84_d5b5_b547_0917;

/// The random numbers that choose one hash function out of many.
#[derive(Clone, Copy)]
pub(crate) struct Salts([u64; 8]);

impl Salts {
    pub(crate) fn new(seed: u64) -> Salts {
        Salts(Xoshiro256PlusPlus::seed_from_u64(seed).random())
    }

    /// 64 bits, for a table that goes on to compare whole nodes.
    #[inline]
    pub(crate) fn hash(&self, &Node([a, b, c, d]): &Node) -> u64 {
        let [s0, s1, s2, s3, ..] = self.0;
        folded_product(a ^ s0, b ^ s1).wrapping_add(folded_product(c ^ s2, d ^ s3))
    }

    /// The hash function of one depth's counts.
    #[inline]
    pub(crate) fn of_depth(&self, depth: u32) -> Salts {
        Salts(self.0.map(|salt| salt.wrapping_add(u64::from(depth).wrapping_mul(TAG_FACTOR))))
    }

    #[inline(always)]
    pub(crate) fn key(&self, node: &Node) -> Key {
        let Node([a, b, c, d]) = node;
        let [.., s4, s5, s6, s7] = self.0;
        let place = folded_product(a ^ s4, c ^ s5).wrapping_add(folded_product(b ^ s6, d ^ s7));
        Key { check: self.hash(node), place }
    }
}

/// A 128-bit hash of a node and a depth. Each half depends on all of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// Stored whole.
    pub(super) check: u64,
    /// The high bits pick the bucket, and the low ones are stored. In a table that has grown, the
    /// lowest also pick the segment.
    pub(super) place: u64,
}

impl Key {
    /// An unrelated key for each tag.
    #[inline]
    pub(crate) fn derive(self, tag: u64) -> Key {
        let salt = tag.wrapping_add(1).wrapping_mul(TAG_FACTOR);
        Key { check: scramble(self.check ^ salt), place: scramble(self.place.wrapping_add(salt)) }
    }
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// A bijection, so it loses none of the key.
#[inline]
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 32).wrapping_mul(SCRAMBLE_FACTOR);
    bits ^ bits >> 29
}
