//! The fuzz targets on their seeds, which include every finding, and on damaged copies of those.

#[path = "../fuzz/targets.rs"]
mod targets;

use std::{fs, path::Path};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::common::scaled;

#[test]
fn each_target_holds() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, target) in targets::ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
        let mut seeds: Vec<_> =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!seeds.is_empty(), "{name}");
        seeds.sort();
        for seed in seeds.into_iter().map(|path| fs::read(path).unwrap()) {
            target(&seed);
            for _ in 0..scaled(30) {
                let mut damaged = seed.clone();
                let mut place = || chance.random_range(0..seed.len());
                damaged[place()] = seed[place()];
                target(&damaged);
            }
        }
    }
}
