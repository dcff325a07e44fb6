use bitply_kernel::Node;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The random numbers that choose a 64-bit hash function. It is quicker than the cache's, and may be
/// weaker, since the table goes on to compare whole nodes.
#[derive(Clone, Copy)]
pub(super) struct Salts([u64; 4]);

impl Salts {
    pub(super) fn new(seed: u64) -> Salts {
        Salts(Xoshiro256PlusPlus::seed_from_u64(seed).random())
    }

    #[inline]
    pub(super) fn hash(&self, &Node([a, b, c, d]): &Node) -> u64 {
        let [s0, s1, s2, s3] = self.0;
        folded_product(a ^ s0, b ^ s1).wrapping_add(folded_product(c ^ s2, d ^ s3))
    }
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
