// The second half of the counting sort that `classify` began. The host has set each class's cursor
// to where that class starts.

struct Settings {
    unused: u32,
}

@group(0) @binding(2) var<storage, read_write> link_targets: array<u32>;
@group(0) @binding(3) var<storage, read> survivors: array<u32>;
@group(0) @binding(4) var<storage, read_write> cursors: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> sorted: array<u32>;

fn work(first: u32, thread: u32) {
    if first + thread < job.end {
        let link = survivors[first + thread];
        let child = atomicAdd(&cursors[link_targets[link]], 1u);
        sorted[child] = link;
        link_targets[link] = child;
    }
}
