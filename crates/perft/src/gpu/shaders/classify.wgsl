// The first half of a counting sort. It counts the survivors of each class, and notes each one's
// class in its link's target, where `sort` finds it.

struct Settings {
    class_bits: u32,
}

@group(0) @binding(6) var<storage, read_write> link_targets: array<u32>;
@group(0) @binding(7) var<storage, read> survivors: array<u32>;
@group(0) @binding(8) var<storage, read_write> class_sizes: array<atomic<u32>>;

fn work(first: u32, thread: u32) {
    if first + thread < job.end {
        let link = survivors[first + thread];
        let child_class = class_of(child_of(link), job.settings.class_bits);
        link_targets[link] = child_class;
        atomicAdd(&class_sizes[child_class], 1u);
    }
}
