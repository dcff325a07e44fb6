//! Devices that stay open from one counter to the next. Opening one compiles the shaders and runs
//! the self-test, which takes longer than most counts.

use std::{
    process,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use wgpu::DeviceType;

use super::{Gpu, device::Device};
use crate::{Adapter, PerftError};

struct Kept {
    /// A forked process cannot use its parent's device.
    process: u32,
    /// The adapter as the caller named it.
    wanted: Option<String>,
    kind: DeviceType,
    adapter: Adapter,
    device: Arc<Mutex<Device>>,
}

fn all() -> MutexGuard<'static, Vec<Kept>> {
    static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The caller sets the result's hash.
pub(super) fn get_or_open(
    wanted: Option<&str>,
    open: impl FnOnce() -> Result<(DeviceType, Gpu), PerftError>,
) -> Result<(DeviceType, Gpu), PerftError> {
    let process = process::id();
    let is_wanted = |kept: &&Kept| kept.process == process && kept.wanted.as_deref() == wanted;
    if let Some(Kept { kind, adapter, device, .. }) = all().iter().find(is_wanted) {
        let adapter = adapter.clone();
        let device = device.clone();
        return Ok((*kind, Gpu { adapter, device, hash_mib: 0.into(), is_hash_fixed: false }));
    }
    let (kind, gpu) = open()?;
    let adapter = gpu.adapter.clone();
    let device = gpu.device.clone();
    all().push(Kept { process, wanted: wanted.map(String::from), kind, adapter, device });
    Ok((kind, gpu))
}

/// After a failure, the next counter opens the adapter afresh.
pub(super) fn forget(device: &Arc<Mutex<Device>>) {
    all().retain(|kept| !Arc::ptr_eq(&kept.device, device));
}
