//! The GPU back end, which `docs/kernel.md` explains.

mod capacities;
mod device;
mod discovery;
mod kept;
mod memory;
mod pace;
mod plan;
mod queue;
mod receipt;
mod self_test;
mod settings;
mod shaders;
mod steps;
#[cfg(test)]
mod tests;
mod walk;

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use bitply_kernel::Node;

use capacities::Capacities;
use device::Device;
use steps::Steps;
use walk::{ProgressSplit, Walk};
use wgpu::DeviceType;

use crate::{
    Adapter, Options, PerftError, Progress,
    cache::memory::{check_room, within_spare_memory},
    stats::Figures,
    tree::{Sink, Work, progress::WHOLE},
};

/// The default hash. wgpu does not tell how much memory a card has, and a driver may move what does
/// not fit to the host with no error. This leaves half of a 4 GiB card to the desktop and the driver.
/// Memory is taken only as a count needs it, and the default halves whenever an allocation fails.
const DEFAULT_MIB: u64 = 2 << 10;
/// The batches' memory when nothing is merged.
const WORKING_MIB: u64 = 256;
/// A journal's units are counted in groups that grow to about this long. Longer ones would merge
/// more, and lose more when the run is stopped.
const LONGEST_GROUP: Duration = Duration::from_secs(60);

pub(crate) fn adapters() -> Vec<Adapter> {
    discovery::adapters().iter().map(discovery::describe).collect()
}

fn first_hash_mib(options: &Options, kind: DeviceType) -> Result<u64, PerftError> {
    let has_own_memory = kind == DeviceType::DiscreteGpu;
    match (options.is_hash_suited, has_own_memory) {
        (true, true) => Ok(DEFAULT_MIB),
        (true, false) => Ok(within_spare_memory(DEFAULT_MIB)),
        (false, true) => Ok(options.hash_mib),
        (false, false) => check_room(options.hash_mib),
    }
}

/// A device that has passed the self-test.
pub(crate) struct Gpu {
    adapter: Adapter,
    /// One count at a time has it.
    device: Arc<Mutex<Device>>,
    hash_mib: AtomicU64,
    is_hash_fixed: bool,
}

impl Gpu {
    pub(crate) fn new(options: &Options) -> Result<Gpu, PerftError> {
        let wanted = options.adapter.as_deref();
        let open = || {
            let adapter = discovery::choose(wanted)?;
            let kind = adapter.get_info().device_type;
            // A hash that is too large is refused before the long wait for the shaders.
            first_hash_mib(options, kind)?;
            let capacities = Capacities::of(&adapter);
            let device =
                Device::open(&adapter, capacities, |shader| shader.source(capacities.queue))?;
            Ok((kind, Gpu::tested(device, 0, false)?))
        };
        let (kind, gpu) =
            if options.keeps_device { kept::get_or_open(wanted, open)? } else { open()? };
        let hash_mib = first_hash_mib(options, kind)?.into();
        Ok(Gpu { hash_mib, is_hash_fixed: !options.is_hash_suited, ..gpu })
    }

    fn tested(device: Device, hash_mib: u64, is_hash_fixed: bool) -> Result<Gpu, PerftError> {
        self_test::run(&device)?;
        let adapter = device.adapter.clone();
        let device = Arc::new(Mutex::new(device));
        Ok(Gpu { adapter, device, hash_mib: hash_mib.into(), is_hash_fixed })
    }

    pub(crate) fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    pub(crate) fn hash_mib(&self) -> u64 {
        self.hash_mib.load(Relaxed)
    }

    pub(crate) fn count_all(&self, work: &Work, sink: Sink) -> Result<(), PerftError> {
        let device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        let roots: Vec<_> = work.roots.iter().map(Node::new).collect();
        let mut split = ProgressSplit { weight: WHOLE, size: roots.len() };
        work.progress.restart();
        // The positions of the last count may have been far easier than these.
        device.queue.borrow_mut().forget_times(&device.capacities);

        // Roots merge with each other, but their counts arrive only when all have ended.
        let mut group_size = if work.is_journalled { 1 } else { roots.len() };
        let mut done = 0;
        let started = Instant::now();
        while done < roots.len() {
            let group = &roots[done..roots.len().min(done + group_size)];
            let group_started = Instant::now();
            let weight = split.take(group.len());
            for count in self.count_group(&device, group, work.depth, weight, work.progress)? {
                sink(done, count.widened())?;
                done += 1;
            }
            let wanted = (started.elapsed() / 2).clamp(Duration::from_secs(1), LONGEST_GROUP);
            let growth = wanted.div_duration_f64(group_started.elapsed()).min(4.0);
            group_size = (group.len() as f64 * growth).ceil() as usize;
        }
        work.progress.advance(split.weight);
        Ok(())
    }

    fn count_group(
        &self,
        device: &Device,
        roots: &[Node],
        depth: u32,
        weight: u64,
        progress: &Progress,
    ) -> Result<Vec<u128>, PerftError> {
        // A second attempt reports only what the first had not.
        let mut reported = 0;
        loop {
            if progress.is_cancelled() {
                return Err(PerftError::Cancelled);
            }
            let mut done = 0_u64;
            let mut advance = |part| {
                done += part;
                progress.advance(done.saturating_sub(reported));
                reported = reported.max(done);
            };
            let hash_mib = self.hash_mib();
            let mib = if hash_mib == 0 { WORKING_MIB } else { hash_mib };
            let words = usize::try_from(mib.saturating_mul(1 << 18)).unwrap_or(usize::MAX);
            let mut walk = Walk::new(Steps { device, progress }, words, hash_mib > 0, &mut advance);
            match walk.count_roots(roots, depth, weight) {
                Err(PerftError::Gpu(error))
                    if error.is_out_of_memory() && !self.is_hash_fixed && hash_mib > 1 =>
                {
                    self.hash_mib.store(mib / 2, Relaxed);
                }
                Err(PerftError::Gpu(error)) => {
                    kept::forget(&self.device);
                    return Err(PerftError::Gpu(error));
                }
                outcome => return outcome,
            }
        }
    }
}
