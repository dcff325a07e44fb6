//! Dispatches follow the time that they take.

use super::{lossy_driver::Command, *};
use crate::gpu::{
    pace::{FEWEST_THREADS, Pace},
    shaders::{TILE, WORDS_PER_THREAD},
};

#[test]
fn a_dispatch_settles_at_the_wanted_time_on_any_card() {
    let dispatch_time = Duration::from_millis(50);
    let capacities =
        Capacities { queue: 0, dispatch: 1 << 23, dispatch_time, buffer: 0, probes: 0 };
    let mut pace = Pace::new(&capacities);
    // Nanoseconds for a thread, and the threads that then fit. The last two meet the bounds.
    for (nanos, fitting) in [(100, 500_000), (1000, 50_000), (1, 1 << 23), (9000, FEWEST_THREADS)] {
        for _ in 0..6 {
            let threads = pace.threads();
            pace.record(threads, Duration::from_nanos(threads as u64 * nanos));
            assert!(pace.threads() <= 4 * threads);
            // The few items that are left at the end of a run change nothing.
            pace.record(10, Duration::from_millis(1));
        }
        assert!(pace.threads().abs_diff(fitting) <= 1, "{} at {nanos} ns", pace.threads());
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_device_times_its_dispatches() {
    let adapter = adapter();
    let device = open(&adapter);
    // Every dispatch takes longer than the first time, and less than the second.
    for (dispatch_time, grown) in
        [(Duration::ZERO, None), (Duration::from_secs(3600), Some(4 * FEWEST_THREADS))]
    {
        let capacities = Capacities { dispatch_time, ..device.capacities };
        device.queue.borrow_mut().forget_times(&capacities);
        device.queue.borrow_mut().driver.plan(None);
        device.start_count().unwrap();
        let zeros = device.zeros(16 * FEWEST_THREADS * WORDS_PER_THREAD).unwrap();
        assert!(device.read(&zeros).unwrap().iter().all(|&word| word == 0));

        let commands = device.queue.borrow().driver.commands.clone();
        let clears = commands.iter().filter(|(kind, _)| *kind == Command::Dispatch(Shader::Clear));
        let threads: Vec<_> = clears.map(|(_, workgroups)| workgroups * TILE).collect();
        assert_eq!(threads[0], FEWEST_THREADS);
        let first_change = threads.iter().find(|&&size| size != FEWEST_THREADS);
        assert_eq!(first_change, grown.as_ref());
    }
}
