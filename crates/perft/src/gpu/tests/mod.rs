//! What only a device of our own making can show: tiny capacities, wrong shaders and failures.

mod adapters;
mod dispatch_size;
pub(super) mod lossy_driver;
mod lost_work;

use bitply_core::{MAX_MOVES, Position, read_position};

use super::{shaders::Shader, *};
use crate::{Counter, Journal, Kind, backend::gpu_error::Fault};

const QUEENS: &str = "kn1Q1Q1Q/pp6/7Q/q4Q2/2q4Q/q7/6PP/1q1q1qNK w - -";
const BARE_KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w";

fn adapter() -> wgpu::Adapter {
    discovery::choose(None).unwrap()
}

fn open(adapter: &wgpu::Adapter) -> Device {
    let capacities = Capacities::of(adapter);
    Device::open(adapter, capacities, |shader| shader.source(capacities.queue)).unwrap()
}

/// A device whose shader has some of its text replaced.
fn open_changed(adapter: &wgpu::Adapter, changed: Shader, from: &str, to: &str) -> Device {
    let capacities = Capacities::of(adapter);
    let source = |shader: Shader| {
        let source = shader.source(capacities.queue);
        if shader != changed {
            return source;
        }
        assert!(source.contains(from));
        source.replace(from, to)
    };
    Device::open(adapter, capacities, source).unwrap()
}

fn position(fen: &str) -> Position {
    read_position(fen, false).unwrap()
}

fn count(gpu: &Gpu, fen: &str, depth: u32) -> Result<u128, PerftError> {
    let progress = &Progress::new();
    let work = Work { roots: &[position(fen)], depth, progress, is_journalled: false };
    let nodes = Mutex::new(0);
    gpu.count_all(&work, &|_, count| {
        *nodes.lock().unwrap() = count.nodes();
        Ok(())
    })?;
    assert_eq!(progress.fraction(), 1.0);
    Ok(nodes.into_inner().unwrap())
}

fn assert_right(gpu: &Gpu, fen: &str, depth: u32) {
    let expected = crate::perft(&position(fen), depth).unwrap();
    assert_eq!(count(gpu, fen, depth).unwrap(), expected, "{fen}");
}

#[test]
#[ignore = "needs a GPU adapter"]
fn tiny_capacities_split_the_work_and_drop_none() {
    let adapter = adapter();
    let tiny = Capacities {
        queue: MAX_MOVES,
        dispatch: 200,
        buffer: 3000,
        probes: 1,
        ..Capacities::of(&adapter)
    };
    let device = Device::open(&adapter, tiny, |shader| shader.source(tiny.queue)).unwrap();
    let gpu = Gpu::tested(device, 1, true).unwrap();
    for hash_mib in [1, 0] {
        gpu.hash_mib.store(hash_mib, Relaxed);
        for (fen, depth) in [("kiwipete", 5), ("position3", 6), (QUEENS, 4), (BARE_KINGS, 8)] {
            assert_right(&gpu, fen, depth);
        }
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_hash_bounds_the_memory() {
    let adapter = adapter();
    let gpu = Gpu::tested(open(&adapter), 1, true).unwrap();
    for (hash_mib, fen, depth) in
        [(1, "startpos", 6), (1, "position3", 7), (2, BARE_KINGS, 40), (8, "startpos", 7)]
    {
        gpu.hash_mib.store(hash_mib, Relaxed);
        gpu.device.lock().unwrap().ledger.peak.store(0, Relaxed);
        assert_right(&gpu, fen, depth);
        let peak = 4 * gpu.device.lock().unwrap().ledger.peak.load(Relaxed) as u64;
        assert!((hash_mib << 18..=hash_mib << 20).contains(&peak), "{fen}: {peak} bytes");
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_self_test_refuses_a_fault_in_any_shader() {
    let adapter = adapter();
    let mut unnoticed = Vec::new();
    for (broken, right, wrong) in [
        (Shader::Measure, "index < job.end", "index + 1u < job.end"),
        (Shader::List, "child_class >= job", "child_class > job"),
        (Shader::List, "span /= 2u", "done += span"),
        (Shader::Merge, "all(other.low == child.low) && ", ""),
        (Shader::Classify, "[child_class], 1u", "[child_class], 0u"),
        (Shader::Sort, "link_targets[link] = child", "link_targets[link] |= child"),
        (Shader::Make, "job.settings.first_child + index", "index"),
        (Shader::Leaves, "span /= 2u", "done += span"),
        (Shader::RookLeaves, " && is_rook_ending(child)", ""),
        (Shader::Gather, "carry += u32(old + amount < old);", ""),
        (Shader::Clear, "buffer[index] = 0u", "buffer[index] &= 1u"),
    ] {
        let device = open_changed(&adapter, broken, right, wrong);
        let named = device.adapter.clone();
        let Err(error) = Gpu::tested(device, 8, true) else {
            unnoticed.push((broken, right));
            continue;
        };
        let message = error.to_string();
        assert_eq!(error.code(), "gpu_miscounts", "{message}");
        assert!(message.contains(named.name()) && message.contains(named.driver()), "{message}");
    }
    assert_eq!(unnoticed, []);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_lost_device_is_an_error_and_the_journal_resumes() {
    let adapter = adapter();
    let device = open(&adapter);
    let handle = device.device.clone();
    let gpu = Gpu::tested(device, 8, true).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let open =
        || Journal::open(folder.path().join("journal"), &Position::startpos(), 5, Kind::Nodes);

    let journal = open().unwrap();
    let roots: Vec<_> = journal.pending().map(|(_, root)| root.clone()).collect();
    let work = Work { roots: &roots, depth: 4, progress: &Progress::new(), is_journalled: true };
    let journal = Mutex::new(journal);
    let outcome = gpu.count_all(&work, &|unit, count| {
        handle.destroy();
        // A real loss is announced at once, but this one only by a poll.
        handle.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        journal.lock().unwrap().record(unit, count)
    });
    assert_eq!(outcome.unwrap_err().code(), "gpu_lost");
    drop(journal);

    let mut journal = open().unwrap();
    assert_eq!(journal.finished_units(), 1);
    let tally = Counter::new(Options::new()).unwrap().complete(&mut journal, &Progress::new());
    assert_eq!(tally.unwrap().nodes(), 4_865_609);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_full_card_halves_the_default_hash_and_refuses_a_chosen_one() {
    let adapter = adapter();
    let mut gpu = Gpu::tested(open(&adapter), 64, true).unwrap();
    gpu.device.lock().unwrap().ledger.card_words.store(1 << 19, Relaxed);
    assert_eq!(count(&gpu, "startpos", 6).unwrap_err().code(), "gpu_out_of_memory");

    gpu.is_hash_fixed = false;
    assert_right(&gpu, "startpos", 6);
    assert_eq!(gpu.hash_mib(), 2);
}

/// This needs no adapter, and covers the languages of the systems that the tests do not run on.
#[test]
#[ignore = "slow"]
fn every_shader_translates_for_metal_and_directx() {
    use naga::{back, valid};
    for shader in Shader::ALL {
        let module = naga::front::wgsl::parse_str(&shader.source(4096)).unwrap();
        let mut validator =
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
        let info = validator.validate(&module).unwrap();

        let options = back::msl::Options { lang_version: (2, 4), ..Default::default() };
        let (metal, _) =
            back::msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let mut hlsl = String::new();
        back::hlsl::Writer::new(&mut hlsl, &Default::default(), &Default::default())
            .write(&module, &info, None)
            .unwrap();
        assert!(metal.contains("kernel void") && hlsl.contains("[numthreads(128"), "{shader:?}");
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_kept_device_serves_the_next_counter_until_it_fails() {
    let open = |mib| Gpu::new(&Options::new().hash_mib(mib).keep_device()).unwrap();
    let [first, second] = [1, 2].map(open);
    assert!(Arc::ptr_eq(&first.device, &second.device));
    assert_eq!([first.hash_mib(), second.hash_mib()], [1, 2]);
    assert_right(&second, "kiwipete", 3);

    let handle = first.device.lock().unwrap().device.clone();
    handle.destroy();
    // A real loss is announced at once, but this one only by a poll.
    handle.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert!(count(&first, "kiwipete", 3).is_err());
    assert_right(&open(1), "kiwipete", 3);
}
