//! A table of counts that all threads share without locks.
//!
//! An entry is two words: the data, and the key's check word XOR the data. Words from two different
//! writes fail that check, so a torn entry reads as a miss. `docs/kernel.md` works out the chance
//! of a false hit.

mod growth;
mod key;
pub(crate) mod memory;
mod sieve;
mod stats;

use std::{
    hint::select_unpredictable,
    sync::{
        Mutex, OnceLock,
        atomic::{
            AtomicU64,
            Ordering::{Acquire, Relaxed},
        },
    },
};

use bitply_kernel::{Bucket, KeyFactors, Node};
pub(crate) use key::Key;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(crate) use sieve::Sieve;
pub(crate) use stats::{PACKED_DEPTH, STATS_TAG, add_packed, pack};

use memory::Buckets;

use crate::PerftError;

// The data word, from the bottom: 32 bits of the count, a flag that higher bits follow under a
// derived key, 6 bits of depth, and 25 more bits of the key.
const LIMB_BITS: u32 = 32;
const MORE: u64 = 1 << LIMB_BITS;
const DEPTH_SHIFT: u32 = 33;
const DEPTH_MASK: u64 = 63;
const TAG_SHIFT: u32 = 39;

pub(crate) struct Cache {
    /// The table is in segments of one size. It starts with one, and [`growth`] fills the others.
    segments: Box<[OnceLock<Buckets>]>,
    segment_mib: u64,
    /// The low bits of a key that choose its segment.
    segment_mask: AtomicU64,
    /// Held while the table grows. False once memory has been refused.
    may_grow: Mutex<bool>,
    factors: KeyFactors,
}

/// A key and its bucket. If the table grows before the slot is written, that count is only lost.
#[derive(Clone, Copy)]
struct Slot<'a> {
    bucket: &'a Bucket,
    key: Key,
}

#[inline(always)]
fn bucket_of(segment: &[Bucket], place: u64) -> &Bucket {
    &segment[((u128::from(place) * segment.len() as u128) >> 64) as usize]
}

impl Cache {
    /// A table of `mib`, which may double for as long as it stays within `most_mib`.
    pub(crate) fn new(mib: u64, most_mib: u64, seed: u64) -> Result<Cache, PerftError> {
        let mut segments = vec![OnceLock::from(Buckets::new(memory::check_room(mib)?)?)];
        segments.resize_with(1 << (most_mib / mib).max(1).ilog2(), OnceLock::new);
        Ok(Cache {
            segments: segments.into(),
            segment_mib: mib,
            segment_mask: AtomicU64::new(0),
            may_grow: Mutex::new(true),
            factors: KeyFactors(Xoshiro256PlusPlus::seed_from_u64(seed).random()),
        })
    }

    /// The size of the table now.
    pub(crate) fn mib(&self) -> u64 {
        self.segment_mib * self.segments_in_use() as u64
    }

    #[inline]
    pub(crate) fn key(&self, node: &Node, depth: u32) -> Key {
        let [check, place] = self.factors.key(node, depth);
        Key { check, place }
    }

    /// Where a key belongs.
    #[inline(always)]
    fn slot(&self, key: Key) -> Slot<'_> {
        Slot { bucket: self.bucket(key.place), key }
    }

    #[inline(always)]
    fn bucket(&self, place: u64) -> &Bucket {
        bucket_of(self.segment((place & self.segment_mask.load(Acquire)) as usize), place)
    }

    pub(crate) fn get(&self, key: Key) -> Option<u128> {
        self.read(self.slot(key))
    }

    pub(crate) fn put(&self, key: Key, depth: u32, count: u128) {
        self.write(self.slot(key), depth, count);
    }

    #[inline(always)]
    fn read(&self, slot: Slot) -> Option<u128> {
        let (count, is_known) = self.probe(slot);
        is_known.then_some(count)
    }

    /// The count or 0, and whether it is known. No branch depends on that, as one would on an `Option`.
    #[inline(always)]
    fn probe(&self, Slot { bucket, key }: Slot) -> (u128, bool) {
        let mut found = 0;
        for [check, data] in bucket {
            let data = data.load(Relaxed);
            found = select_unpredictable(check.load(Relaxed) ^ data == key.check, data, found);
        }
        if found & MORE != 0 {
            return self.read_wide(key, found).map_or((0, false), |count| (count, true));
        }
        let found = select_unpredictable(has_tag(found, key), found, 0);
        // An empty word has depth 0, so it is no entry.
        ((found as u32).into(), found != 0)
    }

    #[cold]
    fn read_wide(&self, key: Key, data: u64) -> Option<u128> {
        let high = self.get(key.derive(0)).filter(|_| has_tag(data, key))?;
        Some(high << LIMB_BITS | u128::from(data as u32))
    }

    /// Replaces the bucket's shallowest entry, or the same key's. `depth` is at least 1.
    #[inline(always)]
    fn write(&self, Slot { bucket, key }: Slot, depth: u32, count: u128) {
        let mut data = key.place << TAG_SHIFT
            | u64::from(depth).min(DEPTH_MASK) << DEPTH_SHIFT
            | u64::from(count as u32);
        if count >> LIMB_BITS != 0 {
            self.put_high_limbs(key, depth, count);
            data |= MORE;
        }
        // Ties go by the key, so that no entry stays for ever.
        let turns = key.check & 3;
        let worth = |index: usize| {
            let old = bucket[index][1].load(Relaxed);
            // At depth 2, a second entry of one key does no harm: it is the first to be replaced.
            let is_same_key = depth > 2 && bucket[index][0].load(Relaxed) ^ old == key.check;
            select_unpredictable(is_same_key, 0, old & DEPTH_MASK << DEPTH_SHIFT | 4)
                | index as u64 ^ turns
        };
        let least = worth(0).min(worth(1)).min(worth(2).min(worth(3)));
        let [check_word, data_word] = &bucket[((least ^ key.check) & 3) as usize];
        check_word.store(key.check ^ data, Relaxed);
        data_word.store(data, Relaxed);
    }

    #[cold]
    fn put_high_limbs(&self, key: Key, depth: u32, count: u128) {
        self.put(key.derive(0), depth, count >> LIMB_BITS);
    }

    #[inline]
    fn segment(&self, index: usize) -> &[Bucket] {
        self.segments[index].get().expect("a segment is mapped before it is in use").as_slice()
    }

    fn segments_in_use(&self) -> usize {
        self.segment_mask.load(Acquire) as usize + 1
    }
}

#[inline]
fn has_tag(data: u64, key: Key) -> bool {
    (data ^ key.place << TAG_SHIFT) >> TAG_SHIFT == 0
}

#[cfg(test)]
mod tests;
