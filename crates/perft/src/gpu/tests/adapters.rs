//! Listing and choosing adapters, on machines that the tests describe.

use wgpu::{AdapterInfo, Backend, DeviceType::*};

use super::*;

/// `chip` stands for the PCI vendor and device.
fn vulkan(kind: DeviceType, chip: u32, driver: &str, address: &str) -> AdapterInfo {
    AdapterInfo {
        device: chip,
        driver: driver.into(),
        device_pci_bus_id: address.into(),
        ..AdapterInfo::new(kind, Backend::Vulkan)
    }
}

#[test]
fn each_card_is_listed_once() {
    let card = |driver, address| vulkan(DiscreteGpu, 1, driver, address);
    let under = |backend, address| AdapterInfo { backend, ..card("", address) };
    let integrated = || vulkan(IntegratedGpu, 2, "anv", "");
    let software = |chip, driver| vulkan(Cpu, chip, driver, "");
    let [first, second] = ["0000:01:00.0", "0000:02:00.0"];
    for (machine, listed, kept) in [
        ("two drivers", vec![card("radv", first), card("amdvlk", first)], vec![0]),
        ("two manifests", vec![card("nvidia", first), card("nvidia", first)], vec![0]),
        ("two equal cards", vec![card("radv", first), card("radv", second)], vec![0, 1]),
        ("a driver for each", vec![card("nvidia", first), card("nvk", second)], vec![0, 1]),
        (
            "two cards and two drivers",
            vec![
                card("radv", first),
                card("radv", second),
                card("amdvlk", second),
                card("amdvlk", first),
            ],
            vec![0, 1],
        ),
        (
            "the same with no addresses",
            vec![card("radv", ""), card("radv", ""), card("amdvlk", ""), card("amdvlk", "")],
            vec![0, 1],
        ),
        ("one driver with no address", vec![card("nvidia", first), card("dozen", "")], vec![0]),
        ("two APIs", vec![card("nvidia", first), under(Backend::Dx12, first)], vec![0]),
        // wgpu finds the address by the model there, so equal cards get the same one.
        ("equal cards on DirectX", vec![under(Backend::Dx12, first); 2], vec![0, 1]),
        ("equal cards on Metal", vec![under(Backend::Metal, ""); 2], vec![0, 1]),
        ("a laptop", vec![integrated(), integrated(), card("nvidia", first)], vec![2, 0]),
        (
            "software",
            vec![software(3, "llvmpipe"), software(3, "llvmpipe"), software(4, "swiftshader")],
            vec![0, 2],
        ),
    ] {
        assert_eq!(discovery::distinct_cards(&listed), kept, "{machine}");
    }
}

#[test]
fn the_default_hash_leaves_half_of_a_4_gib_card() {
    for kind in [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu] {
        let options = Options::suited_to(&Position::startpos(), 12);
        assert!((1..=2048).contains(&first_hash_mib(&options, kind).unwrap()), "{kind:?}");
    }
    assert_eq!(first_hash_mib(&Options::new().hash_mib(20_000), DiscreteGpu).unwrap(), 20_000);
}

#[test]
fn adapters_are_found_by_number_or_name() {
    let adapter = |name: &str| Adapter {
        name: name.into(),
        driver: String::new(),
        is_software: false,
        is_discrete: true,
    };
    let adapters = ["GeForce RTX 4090", "Radeon RX 7600", "llvmpipe"].map(adapter);
    for (wanted, index) in
        [("1", Some(1)), ("radeon", Some(1)), ("4090", Some(0)), ("3", None), ("Arc", None)]
    {
        assert_eq!(discovery::find(&adapters, wanted), index, "{wanted}");
    }
}
