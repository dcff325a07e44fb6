/// Two odd words of the fractional part of pi, as constants that hide nothing.
const TAG_FACTOR: u64 = 0x243f_6a88_85a3_08d3;
const SCRAMBLE_FACTOR: u64 = 0x3f84_d5b5_b547_0917;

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

/// A bijection, so it loses none of the key.
#[inline]
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 32).wrapping_mul(SCRAMBLE_FACTOR);
    bits ^ bits >> 29
}
