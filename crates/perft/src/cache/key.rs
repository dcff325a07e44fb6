use crate::kernel::Node;

/// The fractional part of pi, as constants that hide nothing.
const SALTS: [u64; 8] = [
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
];

/// A 128-bit hash of a node and a depth. Each half depends on all of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// Stored whole.
    pub(super) check: u64,
    /// The high bits pick the bucket, and the low ones are stored.
    pub(super) place: u64,
}

impl Key {
    #[inline]
    pub(crate) fn new(&Node([a, b, c, d]): &Node, depth: u32) -> Key {
        let [s0, s1, s2, s3, s4, s5, s6, s7] = SALTS;
        let check = folded_product(a ^ s0, b ^ s1).wrapping_add(folded_product(c ^ s2, d ^ s3));
        let place = folded_product(a ^ s4, c ^ s5).wrapping_add(folded_product(b ^ s6, d ^ s7));
        Key { check, place }.derive(depth)
    }

    /// An unrelated key for each tag.
    #[inline]
    pub(crate) fn derive(self, tag: u32) -> Key {
        let salt = (u64::from(tag) + 1).wrapping_mul(SALTS[0]);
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
    let bits = (bits ^ bits >> 32).wrapping_mul(SALTS[7]);
    bits ^ bits >> 29
}
