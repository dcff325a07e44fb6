// Adds up the legal moves of each run of boards.

struct Settings {
    run: u32,
}

@group(0) @binding(4) var<storage, read_write> totals: array<atomic<u32>>;

@compute @workgroup_size(TILE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = job.first + id.x;
    if index < job.end {
        atomicAdd(&totals[index / job.settings.run], count_moves(board_at(index)));
    }
}
