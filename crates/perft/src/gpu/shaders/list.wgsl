// Writes a link for each move of some boards, or only for those whose child is in some classes.

struct Settings {
    // With 0, every move is listed.
    class_bits: u32,
    first_class: u32,
    end_class: u32,
    // Whether to list nothing, and count the children of each class in `census` instead.
    takes_census: u32,
}

@group(0) @binding(4) var<storage, read_write> link_parents: array<u32>;
@group(0) @binding(5) var<storage, read_write> link_moves: array<u32>;
@group(0) @binding(6) var<storage, read_write> census: array<atomic<u32>>;

var<private> first_board: u32;

fn find_moves(thread: u32) {
    list_moves(tile[thread]);
}

fn drain(thread: u32, moves: u32) {
    if job.settings.class_bits == 0u {
        let first = claim_links(thread, moves);
        for (var slot = thread; slot < moves; slot += TILE) {
            write_link(first + slot, queue[slot]);
        }
        return;
    }

    // Each thread moves the entries that it keeps to the front of its own slots.
    var kept = 0u;
    for (var slot = thread; slot < moves; slot += TILE) {
        let entry = queue[slot];
        let child_class = class_of(make(tile[entry >> MOVE_BITS], entry), job.settings.class_bits);
        if job.settings.takes_census != 0u {
            atomicAdd(&census[child_class], 1u);
        } else if child_class >= job.settings.first_class && child_class < job.settings.end_class {
            queue[thread + kept * TILE] = entry;
            kept++;
        }
    }
    let numbers = number_items(thread, kept);
    let first = claim_links(thread, numbers.y) + numbers.x;
    for (var index = 0u; index < kept; index++) {
        write_link(first + index, queue[thread + index * TILE]);
    }
}

fn claim_links(thread: u32, links: u32) -> u32 {
    var first = 0u;
    if thread == 0u {
        first = atomicAdd(&status.links, links);
    }
    return announce(thread, first);
}

fn write_link(link: u32, entry: u32) {
    link_parents[link] = first_board + (entry >> MOVE_BITS);
    link_moves[link] = entry;
}

fn work(first: u32, thread: u32) {
    first_board = first;
    // Barriers depend on `size`, so it must be uniform. To WGSL, a private variable never is.
    let size = min(job.end - first, TILE);
    if thread < size {
        tile[thread] = board_at(first + thread);
    }
    work_through_tile(thread, size);
}
