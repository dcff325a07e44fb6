use std::{collections::BTreeSet, sync::LazyLock, thread};

use bitply_core::{Position, read_position};
use bitply_kernel::{Batch, Keys};

use super::*;
use crate::{
    Backend,
    backend::best_kernel,
    tree::{Tree, fast::Fast},
};

fn key(number: u64) -> Key {
    static CACHE: LazyLock<Cache> = LazyLock::new(|| Cache::new(1, 1, 0).unwrap());
    CACHE.key(&Node([number, 0, 0, 0]), 2)
}

#[test]
fn keeps_counts_of_every_width() {
    let cache = Cache::new(1, 1, 0).unwrap();
    let counts = [0, 1, u32::MAX.into(), 1 << 32, 1 << 64, u128::MAX];
    for (number, count) in (0..).zip(counts) {
        assert_eq!(cache.get(key(number)), None);
        cache.put(key(number), 64, count);
        assert_eq!(cache.get(key(number)), Some(count));
    }
}

#[test]
fn a_torn_entry_is_a_miss_for_both_its_writers() {
    let cache = Cache::new(1, 1, 0).unwrap();
    let first = Key { check: 0x1234, place: 7 };
    let second = Key { check: 0x5678_0000, place: 7 };
    cache.put(first, 2, 111);
    cache.put(second, 2, 222);
    assert_eq!((cache.get(first), cache.get(second)), (Some(111), Some(222)));

    let used: Vec<_> =
        cache.slot(first).bucket.iter().filter(|[_, data]| data.load(Relaxed) != 0).collect();
    used[0][1].store(used[1][1].swap(used[0][1].load(Relaxed), Relaxed), Relaxed);
    assert_eq!((cache.get(first), cache.get(second)), (None, None));
}

#[test]
fn every_stored_bit_of_the_key_is_checked() {
    let cache = Cache::new(1, 1, 0).unwrap();
    let stored = key(1);
    cache.put(stored, 2, 5);
    for bit in 0..64 {
        assert_eq!(cache.get(Key { check: stored.check ^ 1 << bit, ..stored }), None);
    }
    for bit in 0..25 {
        assert_eq!(cache.get(Key { place: stored.place ^ 1 << bit, ..stored }), None);
    }
}

#[test]
fn threads_that_fight_over_one_bucket_never_read_a_wrong_count() {
    let cache = Cache::new(1, 1, 0).unwrap();
    let fight = || {
        let mut hits = 0;
        for round in 0..400_000_u64 {
            let crowded = |number| Key { place: 0, ..key(number % 7) };
            cache.put(crowded(round), 2, (round % 7).into());
            if let Some(count) = cache.get(crowded(round + 5)) {
                assert_eq!(count, ((round + 5) % 7).into());
                hits += 1;
            }
        }
        assert!(hits > 0);
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(fight))));
}

/// The bound on false hits takes keys as random. The positions of one ply differ in a few pieces,
/// and each 32-bit quarter of their keys must collide as often as chance has it, across depths too.
#[test]
fn keys_of_real_positions_collide_like_random_numbers() {
    let fast = Fast { kernel: best_kernel(), cache: None };
    for (root, plies) in [("startpos", 5), ("kiwipete", 4)] {
        let mut nodes = BTreeSet::from([Node::new(&read_position(root, false).unwrap())]);
        for _ in 0..plies {
            nodes = nodes.iter().flat_map(|node| fast.children(node)).collect();
        }
        let cache = Cache::new(1, 1, 0).unwrap();
        let keys: Vec<_> =
            nodes.iter().flat_map(|node| [2, 3].map(|depth| cache.key(node, depth))).collect();
        let expected = (keys.len() as f64).powi(2) / 2_f64.powi(33);
        for quarter in 0..4 {
            let part =
                |key: &Key| ([key.check, key.place][quarter / 2] >> (quarter % 2 * 32)) as u32;
            let mut parts: Vec<_> = keys.iter().map(part).collect();
            parts.sort_unstable();
            let collisions = parts.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
            assert!(
                (collisions - expected).abs() < 4.0 * expected.sqrt(),
                "{root}: {collisions} for {expected}"
            );
        }
    }
}

#[test]
fn every_back_end_hashes_a_batch_as_single_nodes_are_hashed() {
    let cache = Cache::new(1, 1, 0).unwrap();
    let root = Node::new(&read_position("kiwipete", false).unwrap());
    let mut nodes = Batch::default();
    nodes.fill(Fast { kernel: best_kernel(), cache: None }.children(&root).into_iter().skip(1));
    for kernel in Backend::available().filter_map(Backend::kernel) {
        let mut keys = Keys::default();
        kernel.hash(&nodes, 3, &cache.factors, &mut keys);
        for (index, node) in nodes.iter().enumerate() {
            let key = Key { check: keys.checks[index], place: keys.places[index] };
            assert_eq!(key, cache.key(&node, 3), "{kernel:?}");
        }
    }
}

#[test]
fn another_seed_gives_other_keys() {
    let node = Node::new(&Position::startpos());
    let [first, second] = [0, 1].map(|seed| Cache::new(1, 1, seed).unwrap().key(&node, 2));
    assert!(first.check != second.check && first.place != second.place);
}

#[test]
fn a_crowded_table_grows_within_its_limit_and_keeps_its_entries() {
    const STORED: u64 = 100_000;
    let fill = |most_mib| {
        let cache = Cache::new(1, most_mib, 0).unwrap();
        for number in 0..STORED {
            cache.put(key(number), 5, u128::from(number) << 20);
            cache.grow_if_crowded(key(number));
        }
        let found = (0..STORED).filter_map(|number| Some((number, cache.get(key(number))?)));
        let kept = found.inspect(|&(number, count)| assert_eq!(count, u128::from(number) << 20));
        (kept.count() as u64, cache.mib())
    };
    let (kept, mib) = fill(4096);
    assert!(kept > STORED * 9 / 10 && (8..=16).contains(&mib), "{kept} in {mib} MiB");
    assert_eq!(fill(1).1, 1);
    assert_eq!(fill(7).1, 4);
}
