//! The proof that the device carried out every command.
//!
//! A driver's word is no proof: on Metal, work that was aborted is reported as finished. So the
//! device keeps a running sum, the receipt. Each workgroup adds its signature once all its threads
//! have ended, and the `checksum` shader adds the words of each upload and read-back. The host makes
//! the same sum here, and compares the two at every read-back.

/// The words of `Job` in `common.wgsl`.
pub(super) type Job = [u32; 8];

/// What the device's receipt will be once all the commands so far have run.
#[derive(Default)]
pub(super) struct Receipt {
    sum: u32,
    stamps: u32,
}

impl Receipt {
    /// A number that no recent command has used. It keeps whatever an earlier command left in a
    /// buffer from passing as the work of a new one.
    pub(super) fn new_stamp(&mut self) -> u32 {
        self.stamps = self.stamps.wrapping_add(1);
        sign_word(0, 0, self.stamps)
    }

    /// Forgets all earlier commands. Returns the value to give the device's receipt.
    pub(super) fn restart(&mut self) -> u32 {
        self.sum = self.new_stamp();
        self.sum
    }

    /// Adds what `main` in `receipt.wgsl` adds.
    pub(super) fn add_dispatch(&mut self, job: &Job, workgroups: u32) {
        let job_hash = job.iter().copied().fold(0, mix_in);
        self.add((0..workgroups).map(|group| sign_word(job_hash, 0, group)));
    }

    /// Adds what `checksum.wgsl` adds for a buffer that holds these words.
    pub(super) fn add_words(&mut self, stamp: u32, words: &[u32]) {
        self.add(words.iter().zip(0..).map(|(&word, index)| sign_word(stamp, index, word)));
    }

    pub(super) fn matches(&self, on_device: u32) -> bool {
        self.sum == on_device
    }

    fn add(&mut self, signatures: impl Iterator<Item = u32>) {
        self.sum = signatures.fold(self.sum, u32::wrapping_add);
    }
}

/// As in `common.wgsl`.
fn sign_word(stamp: u32, index: u32, word: u32) -> u32 {
    [index, word, 0, 0].into_iter().fold(stamp, mix_in)
}

/// As in `common.wgsl`.
fn mix_in(hash: u32, word: u32) -> u32 {
    let product = (hash ^ word).wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}
