//! The limits within which a device is given work.

use std::time::Duration;

use super::shaders::TILE;
use bitply_core::MAX_MOVES;

/// A tile's boards and sums, and some words more.
const WORKGROUP_BYTES_BESIDE_QUEUE: usize = TILE * 36 + 64;

/// How much of each thing a device takes. Whatever they are, the counts are the same.
#[derive(Clone, Copy)]
pub(super) struct Capacities {
    /// Moves in a workgroup's queue. At least [`MAX_MOVES`].
    pub(super) queue: usize,
    /// Threads in a dispatch, however quick it is.
    pub(super) dispatch: usize,
    /// The time that a dispatch should take.
    pub(super) dispatch_time: Duration,
    /// Words in a buffer.
    pub(super) buffer: usize,
    /// Slots that a link tries in the table.
    pub(super) probes: usize,
}

impl Capacities {
    pub(super) fn of(adapter: &wgpu::Adapter) -> Capacities {
        let limits = adapter.limits();
        let workgroup_bytes = limits.max_compute_workgroup_storage_size as usize;
        let buffer_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        Capacities {
            queue: (workgroup_bytes.saturating_sub(WORKGROUP_BYTES_BESIDE_QUEUE) / 4)
                .max(MAX_MOVES),
            dispatch: limits.max_compute_workgroups_per_dimension.min(1 << 16) as usize * TILE,
            // Windows resets a card after 2 s, so the positions may grow 40 times harder at once.
            dispatch_time: Duration::from_millis(50),
            // Some drivers take offsets as signed.
            buffer: buffer_bytes.min(i32::MAX as u64) as usize / 4,
            probes: 32,
        }
    }
}
