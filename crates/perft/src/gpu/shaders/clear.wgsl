// Fills a buffer with zeros. The driver's own command for that could not sign the receipt.

struct Settings {
    words: u32,
    // The distance between the words of one thread.
    stride: u32,
}

@group(0) @binding(2) var<storage, read_write> buffer: array<u32>;

fn work(first: u32, thread: u32) {
    for (var round = 0u; round < WORDS_PER_THREAD; round++) {
        let index = first + thread + round * job.settings.stride;
        if first + thread < job.end && index < job.settings.words {
            buffer[index] = 0u;
        }
    }
}
