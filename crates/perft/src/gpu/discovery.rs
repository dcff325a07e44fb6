//! Finding the adapters, and choosing one.

use wgpu::{
    AdapterInfo, Backend, Backends, DeviceType, Dx12Compiler, Instance, InstanceDescriptor,
    InstanceFlags,
};

use crate::{Adapter, backend::gpu_error::Fault};

/// Each card once, and the preferred ones first.
pub(super) fn adapters() -> Vec<wgpu::Adapter> {
    let mut settings = InstanceDescriptor::new_without_display_handle();
    settings.flags = InstanceFlags::empty();
    // wgpu would otherwise fall back to FXC, which fails on barriers in loops such as ours.
    settings.backend_options.dx12.shader_compiler = Dx12Compiler::default_dynamic_dxc();
    let instance = Instance::new(settings.with_env());
    let listed = pollster::block_on(instance.enumerate_adapters(Backends::PRIMARY));
    let infos: Vec<_> = listed.iter().map(wgpu::Adapter::get_info).collect();
    distinct_cards(&infos).into_iter().map(|index| listed[index].clone()).collect()
}

/// The indices of the adapters to keep, in order of preference.
pub(super) fn distinct_cards(listed: &[AdapterInfo]) -> Vec<usize> {
    let mut preferred: Vec<_> = (0..listed.len()).collect();
    preferred.sort_by_key(|&index| match listed[index].device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    // On Windows each card appears under two APIs. The API with the best card is kept.
    let api = preferred.first().map(|&best| listed[best].backend);
    let mut kept: Vec<usize> = Vec::new();
    for index in preferred {
        let is_repeat = kept.iter().any(|&earlier| is_same_card(&listed[earlier], &listed[index]));
        if Some(listed[index].backend) == api && !is_repeat {
            kept.push(index);
        }
    }
    kept
}

/// The Vulkan loader lists a card once for each driver that is installed for it, and again for each
/// copy of a driver's manifest. The other APIs list a card once.
fn is_same_card(a: &AdapterInfo, b: &AdapterInfo) -> bool {
    if a.backend != Backend::Vulkan || (a.vendor, a.device) != (b.vendor, b.device) {
        return false;
    }
    if !a.device_pci_bus_id.is_empty() && !b.device_pci_bus_id.is_empty() {
        return a.device_pci_bus_id == b.device_pci_bus_id;
    }
    // With no PCI address to compare, two entries from one driver are taken for two cards. But a
    // machine has only one of an integrated GPU or a software adapter.
    matches!(a.device_type, DeviceType::IntegratedGpu | DeviceType::Cpu)
        || (&a.driver, &a.driver_info) != (&b.driver, &b.driver_info)
}

pub(super) fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    let driver = format!("{} {} ({:?})", info.driver, info.driver_info, info.backend);
    Adapter {
        name: info.name,
        driver: driver.trim().into(),
        is_software: info.device_type == DeviceType::Cpu,
        is_discrete: info.device_type == DeviceType::DiscreteGpu,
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
