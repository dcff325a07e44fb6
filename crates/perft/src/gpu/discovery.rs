//! Finding the adapters, and choosing one.

use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor, InstanceFlags};

use crate::{Adapter, gpu_error::Fault};

/// Past this share of a card's memory, an allocation fails instead of spilling to the host.
const MOST_MEMORY_PERCENT: u8 = 85;

/// The preferred ones first.
pub(super) fn adapters() -> Vec<wgpu::Adapter> {
    let mut settings = InstanceDescriptor::new_without_display_handle();
    settings.flags = InstanceFlags::empty();
    settings.memory_budget_thresholds.for_resource_creation = Some(MOST_MEMORY_PERCENT);
    let instance = Instance::new(settings.with_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::PRIMARY));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    // On Windows each card appears under two APIs. The one with the best card is kept.
    let api = adapters.first().map(|best| best.get_info().backend);
    adapters.retain(|adapter| Some(adapter.get_info().backend) == api);
    adapters
}

pub(super) fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    let driver = format!("{} {} ({:?})", info.driver, info.driver_info, info.backend);
    Adapter {
        name: info.name,
        driver: driver.trim().into(),
        is_software: info.device_type == DeviceType::Cpu,
    }
}

/// `wanted` is a number, or a part of a name in any letter case.
pub(super) fn choose(wanted: Option<&str>) -> Result<wgpu::Adapter, Fault> {
    let mut adapters = adapters();
    let described: Vec<_> = adapters.iter().map(describe).collect();
    if adapters.is_empty() {
        return Err(Fault::NoAdapter);
    }
    let wanted = wanted.unwrap_or("0");
    match find(&described, wanted) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None => Err(Fault::UnknownAdapter(wanted.into(), described)),
    }
}

pub(super) fn find(adapters: &[Adapter], wanted: &str) -> Option<usize> {
    match wanted.parse::<usize>() {
        // A longer number, such as 4090, is part of a name.
        Ok(number) if wanted.len() <= 2 => (number < adapters.len()).then_some(number),
        _ => {
            let wanted = wanted.to_lowercase();
            adapters.iter().position(|adapter| adapter.name.to_lowercase().contains(&wanted))
        }
    }
}
