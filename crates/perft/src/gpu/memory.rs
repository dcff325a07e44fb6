//! The device's buffers, and the account of their size that keeps a count within its hash.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use wgpu::BufferUsages;

#[derive(Default)]
pub(super) struct Ledger {
    held: Arc<AtomicUsize>,
    /// The most words that were ever held.
    #[cfg(test)]
    pub(super) peak: AtomicUsize,
    /// Unless 0, the size of a card that the tests can fill.
    #[cfg(test)]
    pub(super) card_words: AtomicUsize,
}

impl Ledger {
    /// The words of all buffers that are alive.
    pub(super) fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    #[cfg(test)]
    pub(super) fn is_card_full(&self) -> bool {
        (1..self.held()).contains(&self.card_words.load(Relaxed))
    }

    pub(super) fn allocate(&self, device: &wgpu::Device, words: usize) -> Buffer {
        self.held.fetch_add(words, Relaxed);
        #[cfg(test)]
        self.peak.fetch_max(self.held(), Relaxed);
        // A binding cannot be empty.
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let raw = plain_buffer(device, words.max(4), usage);
        Buffer { raw, words, held: self.held.clone() }
    }
}

/// An array of `u32` that shaders read and write.
pub(super) struct Buffer {
    pub(super) raw: wgpu::Buffer,
    pub(super) words: usize,
    held: Arc<AtomicUsize>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.held.fetch_sub(self.words, Relaxed);
    }
}

/// One that stays out of the account.
pub(super) fn plain_buffer(
    device: &wgpu::Device,
    words: usize,
    usage: BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4 * words as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
