// Makes the moves of some survivors, which gives the next ply's batch.

struct Settings {
    first_child: u32,
}

@group(0) @binding(6) var<storage, read> survivors: array<u32>;
@group(0) @binding(7) var<storage, read_write> child_low_words: array<vec4<u32>>;
@group(0) @binding(8) var<storage, read_write> child_high_words: array<vec4<u32>>;

fn work(first: u32, thread: u32) {
    let index = first + thread;
    if index < job.end {
        let child = turned(child_of(survivors[job.settings.first_child + index]));
        child_low_words[index] = child.low;
        child_high_words[index] = child.high;
    }
}
