// A counting sort of the survivors by class. The first run counts each class in `cursors`. The
// host turns those into where each class starts, and the second run places the survivors.

struct Settings {
    class_bits: u32,
    places: u32,
}

@group(0) @binding(6) var<storage, read_write> link_targets: array<u32>;
@group(0) @binding(7) var<storage, read> survivors: array<u32>;
@group(0) @binding(8) var<storage, read_write> cursors: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> sorted: array<u32>;

@compute @workgroup_size(TILE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = job.first + id.x;
    if index >= job.end {
        return;
    }
    let link = survivors[index];
    let child = atomicAdd(&cursors[class_of(child_of(link), job.settings.class_bits)], 1u);
    if job.settings.places != 0u {
        sorted[child] = link;
        link_targets[link] = child;
    }
}
