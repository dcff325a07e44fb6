//! The cache's memory: how much is free, and zeroed pages to hold it.

#![allow(unsafe_code)]

use std::slice;

use bitply_kernel::Bucket;
use memmap2::{MmapMut, MmapRaw};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::PerftError;

pub(crate) const MIB: u64 = 1 << 20;

/// Pages that the system zeroes on first use, so that a large table starts at once.
pub(crate) fn zeroed_pages(bytes: usize, what: &'static str) -> Result<MmapMut, PerftError> {
    let pages = MmapMut::map_anon(bytes).map_err(|error| PerftError::Resources(what, error))?;
    // Only advice: without huge pages a table is slower, but still right.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

pub(super) struct Buckets(MmapRaw);

impl Buckets {
    pub(super) fn new(mib: u64) -> Result<Buckets, PerftError> {
        Ok(Buckets(zeroed_pages((mib * MIB) as usize, "the memory for the cache")?.into()))
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, lives as long as `self`, and is reached
        // through these atomics alone.
        unsafe {
            slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<Bucket>())
        }
    }
}

/// Gives the size back if that much memory is free.
pub(crate) fn check_room(mib: u64) -> Result<u64, PerftError> {
    let free_mib = free_mib().unwrap_or(u64::MAX).min(isize::MAX as u64 / MIB);
    if mib > free_mib {
        return Err(PerftError::CacheTooLarge { requested_mib: mib, free_mib });
    }
    Ok(mib)
}

/// As much of a size as may be taken without being asked: a quarter of the free memory.
pub(crate) fn within_spare_memory(wanted_mib: u64) -> u64 {
    let mut mib = wanted_mib.min(free_mib().map_or(256, |free| free / 4));
    // A limit on the process, as `ulimit` sets, does not show in the free memory.
    while mib > 0 && !can_map(2 * mib) {
        mib /= 2;
    }
    mib
}

fn can_map(mib: u64) -> bool {
    usize::try_from(mib * MIB).is_ok_and(|bytes| MmapMut::map_anon(bytes).is_ok())
}

/// The memory that can be used without swapping or passing a cgroup's limit, if the system tells.
fn free_mib() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only_ours = ProcessesToUpdate::Some(&[pid]);
        let details = ProcessRefreshKind::nothing();
        system.refresh_processes_specifics(only_ours, false, details);
        system.process(pid)?.cgroup_limits()
    });
    // A group's file cache counts towards its usage, but gives way to us.
    let groups = own_group.into_iter().chain(system.cgroup_limits());
    let room = groups.map(|group| group.total_memory.saturating_sub(group.rss));
    let free = room.fold(system.available_memory(), u64::min);
    (system.total_memory() > 0).then_some(free / MIB)
}
