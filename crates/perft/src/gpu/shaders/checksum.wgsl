// Adds a buffer's checksum to the receipt. The host adds the checksum of the words that it sent or
// received, so the two agree only if the whole copy took place.

struct Settings {
    words: u32,
    // The distance between the words of one thread.
    stride: u32,
    // Whether to read `status` in place of `buffer`. A writable buffer cannot be bound twice.
    reads_status: u32,
}

@group(0) @binding(2) var<storage, read> buffer: array<u32>;

fn word_at(index: u32) -> u32 {
    if job.settings.reads_status == 0u {
        return buffer[index];
    }
    return vec4(
        atomicLoad(&status.links),
        atomicLoad(&status.survivors),
        atomicLoad(&status.overflows),
        atomicLoad(&status.faults),
    )[index];
}

fn work(first: u32, thread: u32) {
    var sum = 0u;
    for (var round = 0u; round < WORDS_PER_THREAD; round++) {
        let index = first + thread + round * job.settings.stride;
        if first + thread < job.end && index < job.settings.words {
            sum += sign_word(job.stamp, index, word_at(index));
        }
    }
    let workgroup_sum = number_items(thread, sum).y;
    if thread == 0u {
        atomicAdd(&status.receipt, workgroup_sum);
    }
}
