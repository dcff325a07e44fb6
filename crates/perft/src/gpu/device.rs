//! An open adapter with its compiled shaders, and the commands that it is given.

use std::{
    collections::VecDeque,
    ops::Range,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use wgpu::{BufferUsages, DeviceType};

use super::{
    discovery,
    memory::{Buffer, Ledger, plain_buffer},
    shaders::{Shader, TILE},
};
use crate::{Adapter, PerftError, Progress, gpu_error::Fault, kernel::MOST_MOVES};

/// Enough dispatches to keep the device busy, and few enough that a cancelled count ends soon.
const MOST_IN_FLIGHT: usize = 6;
/// A tile's boards and sums, and some words more.
const WORKGROUP_BYTES_BESIDE_QUEUE: usize = TILE * 36 + 64;
/// The words of `Job` in `common.wgsl`.
const JOB_WORDS: usize = 8;

/// How much of each thing a device takes. Whatever they are, the counts are the same.
#[derive(Clone, Copy)]
pub(super) struct Capacities {
    /// Moves in a workgroup's queue. At least [`MOST_MOVES`].
    pub(super) queue: usize,
    /// Threads in a dispatch, which must end well within the 2 s after which Windows resets a card.
    pub(super) dispatch: usize,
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
        let dispatch = match adapter.get_info().device_type {
            DeviceType::DiscreteGpu => 1 << 22,
            DeviceType::Cpu => 1 << 16,
            _ => 1 << 19,
        };
        Capacities {
            queue: (workgroup_bytes.saturating_sub(WORKGROUP_BYTES_BESIDE_QUEUE) / 4)
                .max(MOST_MOVES),
            dispatch: dispatch.min(limits.max_compute_workgroups_per_dimension as usize * TILE),
            // Some drivers take offsets as signed.
            buffer: buffer_bytes.min(i32::MAX as u64) as usize / 4,
            probes: 32,
        }
    }
}

/// The first error since it was last taken. Left to itself, wgpu would panic.
type Mishap = Arc<Mutex<Option<wgpu::Error>>>;

pub(super) struct Device {
    pub(super) adapter: Adapter,
    pub(super) capacities: Capacities,
    pub(super) ledger: Ledger,
    /// The `Status` of `common.wgsl`.
    pub(super) status: Buffer,
    /// Bound in place of a buffer that a dispatch does not touch.
    pub(super) placeholder: Buffer,
    pub(super) device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Vec<wgpu::ComputePipeline>,
    job: wgpu::Buffer,
    /// Each is set when its submission ends.
    in_flight: Mutex<VecDeque<Arc<OnceLock<()>>>>,
    mishap: Mishap,
    loss: Arc<OnceLock<String>>,
}

impl Device {
    /// `source` gives each shader's WGSL.
    pub(super) fn open(
        adapter: &wgpu::Adapter,
        capacities: Capacities,
        source: impl Fn(Shader) -> String,
    ) -> Result<Device, Fault> {
        let described = discovery::describe(adapter);
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request)
            .map_err(|error| Fault::Unusable(described.clone(), error.to_string()))?;

        let mishap = Mishap::default();
        let reported = mishap.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            reported.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        }));
        let loss = Arc::new(OnceLock::new());
        let reported = loss.clone();
        device.set_device_lost_callback(move |reason, message| {
            reported.get_or_init(|| format!("{reason:?} {message}").trim().to_lowercase());
        });

        let ledger = Ledger::default();
        let opened = Device {
            adapter: described,
            capacities,
            status: ledger.allocate(&device, 4),
            placeholder: ledger.allocate(&device, 1),
            ledger,
            pipelines: Shader::ALL.map(|shader| compile(&device, source(shader))).into(),
            job: plain_buffer(&device, JOB_WORDS, BufferUsages::UNIFORM),
            device,
            queue,
            in_flight: Mutex::default(),
            mishap,
            loss,
        };
        opened.check()?;
        Ok(opened)
    }

    /// A buffer of zeros.
    pub(super) fn allocate(&self, words: usize) -> Result<Buffer, Fault> {
        // A dropped buffer is freed only when the commands that use it have ended.
        self.wait(0)?;
        let buffer = self.ledger.allocate(&self.device, words);
        #[cfg(test)]
        if self.ledger.is_card_full() {
            return Err(Fault::OutOfMemory(self.adapter.clone()));
        }
        self.check().map(|()| buffer)
    }

    pub(super) fn upload(&self, words: &[u32]) -> Result<Buffer, Fault> {
        let buffer = self.allocate(words.len())?;
        self.write(&buffer, words);
        Ok(buffer)
    }

    pub(super) fn write(&self, buffer: &Buffer, words: &[u32]) {
        self.queue.write_buffer(&buffer.raw, 0, bytemuck::cast_slice(words));
    }

    pub(super) fn clear(&self, buffer: &Buffer) {
        self.submit(|commands| commands.clear_buffer(&buffer.raw, 0, None));
    }

    /// Waits for all earlier commands.
    pub(super) fn read(&self, buffer: &Buffer) -> Result<Vec<u32>, Fault> {
        let size = buffer.raw.size();
        let staging = plain_buffer(&self.device, size as usize / 4, BufferUsages::MAP_READ);
        self.submit(|commands| {
            commands.copy_buffer_to_buffer(&buffer.raw, 0, &staging, 0, size);
            // If it fails, so does taking the range.
            commands.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., drop);
        });
        self.wait(0)?;
        match staging.get_mapped_range(..) {
            Ok(bytes) => Ok(bytemuck::pod_collect_to_vec(&bytes[..4 * buffer.words])),
            Err(error) => Err(Fault::Lost(self.adapter.clone(), error.to_string())),
        }
    }

    /// Runs a shader with a thread for each item. Its buffers are bound from 2 on.
    pub(super) fn run(
        &self,
        shader: Shader,
        items: Range<usize>,
        settings: &[usize],
        buffers: &[&Buffer],
        progress: &Progress,
    ) -> Result<(), PerftError> {
        let pipeline = &self.pipelines[shader as usize];
        let mut bound = vec![(0, &self.job)];
        bound.extend(shader.has_status().then_some((1, &self.status.raw)));
        bound.extend((2..).zip(buffers.iter().map(|buffer| &buffer.raw)));
        let entries = bound.into_iter().map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });

        for first in items.clone().step_by(self.capacities.dispatch) {
            if progress.is_cancelled() {
                return Err(PerftError::Cancelled);
            }
            let end = items.end.min(first + self.capacities.dispatch);
            let job = [&[first, end, 0, 0], settings].concat();
            let job: Vec<_> = job.into_iter().map(|word| word as u32).collect();
            self.queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&job));
            self.submit(|commands| {
                let mut pass = commands.begin_compute_pass(&Default::default());
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &bindings, &[]);
                pass.dispatch_workgroups((end - first).div_ceil(TILE) as u32, 1, 1);
            });
            self.wait(MOST_IN_FLIGHT)?;
        }
        Ok(())
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut commands = self.device.create_command_encoder(&Default::default());
        record(&mut commands);
        let has_ended = Arc::new(OnceLock::new());
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner).push_back(has_ended.clone());
        commands.on_submitted_work_done(move || *has_ended.get_or_init(|| ()));
        self.queue.submit([commands.finish()]);
    }

    /// Waits until at most so many submissions are still running.
    fn wait(&self, most_running: usize) -> Result<(), Fault> {
        let mut in_flight = self.in_flight.lock().unwrap_or_else(PoisonError::into_inner);
        let started = Instant::now();
        loop {
            self.check()?;
            while in_flight.pop_front_if(|has_ended| has_ended.get().is_some()).is_some() {}
            if in_flight.len() <= most_running {
                return Ok(());
            }
            thread::sleep((started.elapsed() / 16).min(Duration::from_millis(2)));
            // This runs the callbacks as `Device::poll` does, but does not panic on a lost device.
            self.queue.submit([]);
        }
    }

    fn check(&self) -> Result<(), Fault> {
        let mishap = self.mishap.lock().unwrap_or_else(PoisonError::into_inner).take();
        if mishap.is_none() && self.loss.get().is_none() {
            return Ok(());
        }
        let adapter = self.adapter.clone();
        Err(match (self.loss.get(), mishap) {
            (Some(cause), _) => Fault::Lost(adapter, cause.clone()),
            (None, Some(wgpu::Error::OutOfMemory { .. }) | None) => Fault::OutOfMemory(adapter),
            (None, Some(error)) => {
                let cause = error.to_string();
                Fault::Unusable(adapter, cause.split_whitespace().collect::<Vec<_>>().join(" "))
            }
        })
    }
}

fn compile(device: &wgpu::Device, source: String) -> wgpu::ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            // The shaders clear the few words that need it.
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}
