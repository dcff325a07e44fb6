//! One binary for all targets, so that the kernel is instrumented once. `run` starts it.

#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let name = std::env::var("BITPLY_FUZZ").expect("BITPLY_FUZZ names the target");
    targets::ALL.iter().find(|(known, _)| *known == name).expect("there is no such target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
