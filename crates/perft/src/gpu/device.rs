//! An open adapter with its compiled shaders. Every command goes through here and into the receipt,
//! so that a read-back fails if the driver has lost any command before it.

use std::{cell::RefCell, ops::Range, ptr};

use wgpu::BufferUsages;

use super::{
    capacities::Capacities,
    discovery,
    memory::{Buffer, Ledger, plain_buffer},
    queue::Queue,
    receipt::{Job, Receipt},
    shaders::{Shader, TILE, WORDS_PER_THREAD},
};
use crate::{Adapter, PerftError, Progress, backend::gpu_error::Fault};

/// Enough dispatches to keep the device busy, and few enough that a cancelled count ends soon.
const MOST_IN_FLIGHT: usize = 3;
/// The words of `Status` in `common.wgsl`, before its receipt.
const STATUS_WORDS: usize = 4;
/// The length of the last loop in `receipt.wgsl`. A loop that is cut short still runs once.
const CLOSING_ROUNDS: u32 = 2;
/// Where `receipt.wgsl` has `job_words`.
const JOB_WORDS_BINDING: u32 = 15;

pub(super) struct Device {
    pub(super) adapter: Adapter,
    pub(super) capacities: Capacities,
    pub(super) ledger: Ledger,
    /// The `Status` of `common.wgsl`.
    pub(super) status: Buffer,
    /// Bound in place of a buffer that a dispatch does not touch.
    pub(super) placeholder: Buffer,
    pub(super) device: wgpu::Device,
    pub(super) queue: RefCell<Queue>,
    pipelines: Vec<wgpu::ComputePipeline>,
    job: wgpu::Buffer,
    receipt: RefCell<Receipt>,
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

        let queue = Queue::new(described.clone(), device.clone(), queue, &capacities);
        let ledger = Ledger::default();
        let opened = Device {
            adapter: described,
            capacities,
            status: ledger.allocate(&device, STATUS_WORDS + 1),
            placeholder: ledger.allocate(&device, 1),
            ledger,
            pipelines: Shader::ALL.map(|shader| compile(&device, source(shader))).into(),
            job: plain_buffer(&device, size_of::<Job>() / 4, BufferUsages::UNIFORM),
            device,
            queue: queue.into(),
            receipt: RefCell::default(),
        };
        opened.queue.borrow().check()?;
        Ok(opened)
    }

    /// Clears the status and starts a new receipt, whatever became of the last count.
    pub(super) fn start_count(&self) -> Result<(), Fault> {
        let mut status = [0; STATUS_WORDS + 1];
        status[STATUS_WORDS] = self.receipt.borrow_mut().restart();
        self.queue.borrow_mut().write(&self.status.raw, &status);
        self.expect_words(&self.status, &status[..STATUS_WORDS])
    }

    /// A buffer that may hold anything. wgpu clears it, but with a command that leaves no proof.
    pub(super) fn allocate(&self, words: usize) -> Result<Buffer, Fault> {
        let mut queue = self.queue.borrow_mut();
        // A dropped buffer is freed only when the commands that use it have ended.
        queue.wait(0)?;
        let buffer = self.ledger.allocate(&self.device, words);
        #[cfg(test)]
        if self.ledger.is_card_full() {
            return Err(Fault::OutOfMemory(self.adapter.clone()));
        }
        #[cfg(test)]
        queue.leave_junk(&buffer.raw);
        queue.check().map(|()| buffer)
    }

    pub(super) fn zeros(&self, words: usize) -> Result<Buffer, Fault> {
        let buffer = self.allocate(words)?;
        self.clear(&buffer).map(|()| buffer)
    }

    pub(super) fn clear(&self, buffer: &Buffer) -> Result<(), Fault> {
        let threads = buffer.words.div_ceil(WORDS_PER_THREAD);
        self.run_whole(Shader::Clear, threads, &[buffer.words, threads], buffer).map(drop)
    }

    pub(super) fn upload(&self, words: &[u32]) -> Result<Buffer, Fault> {
        let buffer = self.allocate(words.len())?;
        self.write(&buffer, words).map(|()| buffer)
    }

    /// Overwrites the start of a buffer.
    pub(super) fn write(&self, buffer: &Buffer, words: &[u32]) -> Result<(), Fault> {
        self.queue.borrow_mut().write(&buffer.raw, words);
        self.expect_words(buffer, words)
    }

    /// Waits for the device. Fails unless it ran every command since [`Device::start_count`].
    pub(super) fn read(&self, buffer: &Buffer) -> Result<Vec<u32>, Fault> {
        let len = if ptr::eq(buffer, &self.status) { STATUS_WORDS } else { buffer.words };
        let stamp = self.checksum(buffer, len)?;
        let sources = [(&buffer.raw, len), (&self.status.raw, self.status.words)];
        let mut words = self.queue.borrow_mut().read(&sources)?;
        let on_device = words[len + STATUS_WORDS];
        words.truncate(len);

        let mut receipt = self.receipt.borrow_mut();
        receipt.add_words(stamp, &words);
        if !receipt.matches(on_device) {
            return Err(Fault::Unfinished(self.adapter.clone()));
        }
        Ok(words)
    }

    /// Makes the next read-back fail unless the buffer now starts with these words.
    fn expect_words(&self, buffer: &Buffer, words: &[u32]) -> Result<(), Fault> {
        let stamp = self.checksum(buffer, words.len())?;
        self.receipt.borrow_mut().add_words(stamp, words);
        Ok(())
    }

    /// Has the device add a buffer's first words to its receipt. Returns the stamp that it uses.
    fn checksum(&self, buffer: &Buffer, words: usize) -> Result<u32, Fault> {
        let is_status = ptr::eq(buffer, &self.status);
        let buffer = if is_status { &self.placeholder } else { buffer };
        let threads = words.div_ceil(WORDS_PER_THREAD);
        self.run_whole(Shader::Checksum, threads, &[words, threads, is_status.into()], buffer)
    }

    /// Runs a shader with a thread for each item. Its buffers are bound from 2 on.
    pub(super) fn run(
        &self,
        shader: Shader,
        mut items: Range<usize>,
        settings: &[usize],
        buffers: &[&Buffer],
        progress: &Progress,
    ) -> Result<(), PerftError> {
        let task = self.task(shader, settings, buffers);
        while !items.is_empty() {
            if progress.is_cancelled() {
                return Err(PerftError::Cancelled);
            }
            self.dispatch(&task, &mut items)?;
        }
        Ok(())
    }

    /// As [`Device::run`], for a shader that is too quick to need cancelling. Returns its stamp.
    fn run_whole(
        &self,
        shader: Shader,
        threads: usize,
        settings: &[usize],
        buffer: &Buffer,
    ) -> Result<u32, Fault> {
        let task = self.task(shader, settings, &[buffer]);
        let mut items = 0..threads;
        while !items.is_empty() {
            self.dispatch(&task, &mut items)?;
        }
        Ok(task.stamp)
    }

    fn task<'a>(&self, shader: Shader, settings: &'a [usize], buffers: &[&Buffer]) -> Task<'a> {
        let mut bound = vec![(0, &self.job), (1, &self.status.raw), (JOB_WORDS_BINDING, &self.job)];
        bound.extend((2..).zip(buffers.iter().map(|buffer| &buffer.raw)));
        let entries = bound.into_iter().map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipelines[shader as usize].get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        Task { shader, settings, bindings, stamp: self.receipt.borrow_mut().new_stamp() }
    }

    /// Takes as many of the first items as suit one dispatch, and starts it.
    fn dispatch(&self, task: &Task, items: &mut Range<usize>) -> Result<(), Fault> {
        let mut queue = self.queue.borrow_mut();
        let first = items.start;
        let threads = items.len().min(queue.dispatch_size(task.shader));
        items.start += threads;

        let setting = |index| task.settings.get(index).map_or(0, |&word| word as u32);
        let [a, b, c, d] = [0, 1, 2, 3].map(setting);
        let job = [first as u32, items.start as u32, task.stamp, CLOSING_ROUNDS, a, b, c, d];
        self.receipt.borrow_mut().add_dispatch(&job, threads.div_ceil(TILE) as u32);
        queue.write(&self.job, &job);
        queue.dispatch(task.shader, &self.pipelines[task.shader as usize], &task.bindings, threads);
        queue.wait(MOST_IN_FLIGHT)
    }
}

/// What the dispatches of one run of a shader have in common.
struct Task<'a> {
    shader: Shader,
    settings: &'a [usize],
    bindings: wgpu::BindGroup,
    stamp: u32,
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
