//! Hands commands to the driver, times them, and waits for them. Nothing here proves that a command
//! ran: `device.rs` does that.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

#[cfg(test)]
use super::tests::lossy_driver::{Command, LossyDriver};
use super::{
    capacities::Capacities,
    memory::plain_buffer,
    pace::Pace,
    shaders::{Shader, TILE},
};
use crate::{Adapter, backend::gpu_error::Fault};

/// The first error since it was last taken. Left to itself, wgpu would panic.
type FirstError = Arc<Mutex<Option<wgpu::Error>>>;

struct Submission {
    /// The shader and its threads, if this is a dispatch.
    dispatch: Option<(Shader, usize)>,
    /// The latest moment at which it cannot yet have started.
    waiting_at: Instant,
    ended_at: Arc<OnceLock<Instant>>,
}

pub(super) struct Queue {
    adapter: Adapter,
    device: wgpu::Device,
    raw: wgpu::Queue,
    in_flight: VecDeque<Submission>,
    paces: [Pace; Shader::ALL.len()],
    first_error: FirstError,
    loss: Arc<OnceLock<String>>,
    #[cfg(test)]
    pub(super) driver: LossyDriver,
}

impl Queue {
    pub(super) fn new(
        adapter: Adapter,
        device: wgpu::Device,
        raw: wgpu::Queue,
        capacities: &Capacities,
    ) -> Queue {
        let first_error = FirstError::default();
        let reported = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            reported.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        }));
        let loss = Arc::new(OnceLock::new());
        let reported = loss.clone();
        device.set_device_lost_callback(move |reason, message| {
            reported.get_or_init(|| format!("{reason:?} {message}").trim().to_lowercase());
        });
        Queue {
            adapter,
            device,
            raw,
            in_flight: VecDeque::new(),
            paces: [Pace::new(capacities); _],
            first_error,
            loss,
            #[cfg(test)]
            driver: LossyDriver::default(),
        }
    }

    /// The most threads that the shader's next dispatch may have.
    pub(super) fn dispatch_size(&self, shader: Shader) -> usize {
        self.paces[shader as usize].threads()
    }

    pub(super) fn forget_times(&mut self, capacities: &Capacities) {
        self.paces.fill(Pace::new(capacities));
        for submission in &mut self.in_flight {
            submission.dispatch = None;
        }
    }

    /// Fills a new buffer as if wgpu's own command to clear it had been lost.
    #[cfg(test)]
    pub(super) fn leave_junk(&self, buffer: &wgpu::Buffer) {
        self.raw.write_buffer(buffer, 0, &vec![1; buffer.size() as usize]);
    }

    /// The words are copied as part of the next submission.
    pub(super) fn write(&mut self, buffer: &wgpu::Buffer, words: &[u32]) {
        #[cfg(test)]
        let words = &words[..self.driver.carries_out(Command::upload_to(buffer), words.len())];
        self.raw.write_buffer(buffer, 0, bytemuck::cast_slice(words));
    }

    pub(super) fn dispatch(
        &mut self,
        shader: Shader,
        pipeline: &wgpu::ComputePipeline,
        bindings: &wgpu::BindGroup,
        threads: usize,
    ) {
        let workgroups = threads.div_ceil(TILE);
        #[cfg(test)]
        let workgroups = self.driver.carries_out(Command::Dispatch(shader), workgroups);
        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, bindings, &[]);
        pass.dispatch_workgroups(workgroups as u32, 1, 1);
        drop(pass);
        self.submit(commands, Some((shader, threads)));
    }

    /// Waits for all earlier commands. Then returns the first so many words of each buffer, joined.
    pub(super) fn read(&mut self, sources: &[(&wgpu::Buffer, usize)]) -> Result<Vec<u32>, Fault> {
        let all_words = sources.iter().map(|&(_, words)| words).sum();
        let staging = plain_buffer(&self.device, all_words, wgpu::BufferUsages::MAP_READ);
        let mut commands = self.device.create_command_encoder(&Default::default());
        #[cfg(test)]
        if let Some(stale) = self.driver.read_backs.get(&all_words) {
            self.raw.write_buffer(&staging, 0, bytemuck::cast_slice(stale));
        }
        let mut offset = 0;
        for &(source, words) in sources {
            let start = offset;
            offset += 4 * words as u64;
            #[cfg(test)]
            let words = self.driver.carries_out(Command::ReadBack, words);
            commands.copy_buffer_to_buffer(source, 0, &staging, start, 4 * words as u64);
        }
        // If the mapping fails, so does taking the range.
        commands.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., drop);
        self.submit(commands, None);
        self.wait(0)?;
        let bytes = staging
            .get_mapped_range(..)
            .map_err(|error| Fault::Lost(self.adapter.clone(), error.to_string()))?;
        let words = bytemuck::pod_collect_to_vec(&bytes[..]);
        #[cfg(test)]
        self.driver.read_backs.insert(all_words, words.clone());
        Ok(words)
    }

    fn submit(&mut self, commands: wgpu::CommandEncoder, dispatch: Option<(Shader, usize)>) {
        let ended_at = Arc::new(OnceLock::new());
        let reported = ended_at.clone();
        commands.on_submitted_work_done(move || _ = reported.set(Instant::now()));
        self.in_flight.push_back(Submission { dispatch, waiting_at: Instant::now(), ended_at });
        self.raw.submit([commands.finish()]);
        #[cfg(test)]
        self.driver.end_submission();
    }

    /// Waits until at most so many submissions are still running.
    pub(super) fn wait(&mut self, most_running: usize) -> Result<(), Fault> {
        let started = Instant::now();
        loop {
            self.check()?;
            self.time_ended_dispatches();
            if self.in_flight.len() <= most_running {
                return Ok(());
            }
            thread::sleep((started.elapsed() / 16).min(Duration::from_millis(2)));
            self.poll();
        }
    }

    fn poll(&mut self) {
        let now = Instant::now();
        // This runs the callbacks as `Device::poll` does, but does not panic on a lost device.
        self.raw.submit([]);
        let unfinished = self.in_flight.iter_mut().filter(|one| one.ended_at.get().is_none());
        // The first of them is running, and the others wait behind it.
        for submission in unfinished.skip(1) {
            submission.waiting_at = now;
        }
    }

    /// The host sees an end late and a start early, so a time can only be too long. That errs
    /// towards short dispatches.
    fn time_ended_dispatches(&mut self) {
        while let Some(oldest) = self.in_flight.front()
            && let Some(ended_at) = oldest.ended_at.get()
        {
            if let Some((shader, threads)) = oldest.dispatch {
                self.paces[shader as usize].record(threads, *ended_at - oldest.waiting_at);
            }
            self.in_flight.pop_front();
        }
    }

    /// Fails if wgpu has reported an error.
    pub(super) fn check(&self) -> Result<(), Fault> {
        let error = self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take();
        let adapter = || self.adapter.clone();
        match (self.loss.get(), error) {
            (None, None) => Ok(()),
            (Some(cause), _) => Err(Fault::Lost(adapter(), cause.clone())),
            (None, Some(wgpu::Error::OutOfMemory { .. })) => Err(Fault::OutOfMemory(adapter())),
            (None, Some(error)) => {
                let cause = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                Err(Fault::Unusable(adapter(), cause))
            }
        }
    }
}
