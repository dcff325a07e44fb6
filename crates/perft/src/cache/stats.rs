//! How the cache holds statistics.

use bitply_kernel::{figure, prefetch};

use super::{Cache, Key};
use crate::{MAX_DEPTH, Stats};

/// Added to a depth, for keys that differ from those of plain counts.
pub(crate) const STATS_TAG: u32 = MAX_DEPTH;

/// Up to this depth the figures share a count in the cache. Figures that do not fit are not cached.
pub(crate) const PACKED_DEPTH: u32 = 3;
/// The bits of each figure at depth 2. The last five are mostly zero, and then take no room.
const PACKING: [(usize, u32); 9] = [
    (figure::NODES, 12),
    (figure::CAPTURES, 10),
    (figure::CHECKS, 7),
    (figure::EN_PASSANTS, 3),
    (figure::CASTLES, 8),
    (figure::PROMOTIONS, 10),
    (figure::DISCOVERED_CHECKS, 8),
    (figure::CHECKMATES, 6),
    (figure::DOUBLE_CHECKS, 8),
];
/// Each further ply multiplies a figure by about 32.
const BITS_FOR_PLY: u32 = 5;

#[inline]
fn packing(depth: u32) -> [(usize, u32); 9] {
    PACKING.map(|(figure, bits)| (figure, bits + BITS_FOR_PLY * (depth - 2)))
}

#[inline]
pub(crate) fn pack(stats: Stats, depth: u32) -> Option<u128> {
    packing(depth).into_iter().rev().try_fold(0, |packed, (figure, bits)| {
        (stats.0[figure] >> bits == 0).then(|| packed << bits | stats.0[figure])
    })
}

#[inline]
pub(crate) fn add_packed(stats: &mut Stats, mut packed: u128, depth: u32) {
    for (figure, bits) in packing(depth) {
        stats.0[figure] += packed % (1 << bits);
        packed >>= bits;
    }
}

/// Deeper, each figure that is not zero has an entry of its own. Tag 0 is taken by the cache, for
/// high limbs.
fn field_key(key: Key, field: usize) -> Key {
    key.derive(field as u64 + 1)
}

/// One more entry has a bit for each figure that is not zero. In an ending, most figures are zero.
const PRESENT: usize = PACKING.len();

impl Cache {
    /// `depth` is at least 2.
    pub(crate) fn get_stats(&self, key: Key, depth: u32) -> Option<Stats> {
        let mut stats = Stats::default();
        if depth <= PACKED_DEPTH {
            add_packed(&mut stats, self.get(key)?, depth);
            return Some(stats);
        }
        let present = self.get(field_key(key, PRESENT))?;
        let fields = (0..PRESENT).filter(|field| present >> field & 1 != 0);
        let slots: Vec<_> = fields.map(|field| (field, self.slot(field_key(key, field)))).collect();
        slots.iter().for_each(|(_, slot)| prefetch(slot.bucket));
        for (field, slot) in slots {
            stats.0[field] = self.read(slot)?;
        }
        Some(stats)
    }

    pub(crate) fn put_stats(&self, key: Key, depth: u32, stats: Stats) {
        if depth <= PACKED_DEPTH {
            return pack(stats, depth).map_or((), |packed| self.put(key, depth, packed));
        }
        let mut present = 0;
        for (field, figure) in stats.0.into_iter().enumerate().filter(|&(_, figure)| figure != 0) {
            self.put(field_key(key, field), depth, figure);
            present |= 1 << field;
        }
        self.put(field_key(key, PRESENT), depth, present);
        self.grow_if_crowded(key);
    }
}
