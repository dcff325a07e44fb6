// Adds up the legal moves of each run of boards.

struct Settings {
    run: u32,
}

@group(0) @binding(4) var<storage, read_write> totals: array<atomic<u32>>;

fn work(first: u32, thread: u32) {
    let index = first + thread;
    if index < job.end {
        atomicAdd(&totals[index / job.settings.run], count_moves(board_at(index)));
    }
}
