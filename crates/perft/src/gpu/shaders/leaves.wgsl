// Counts each survivor to depth 2. Nearly all of the time is spent here.
//
// This is compiled twice, so that each version of the kernel has its own code and registers. Both
// see every tile. The one with `IS_FOR_ROOK_ENDINGS` takes the tiles that hold only rook endings,
// and the other takes the rest.

struct Settings {
    unused: u32,
}

@group(0) @binding(6) var<storage, read> survivors: array<u32>;
@group(0) @binding(7) var<storage, read_write> counts: array<u32>;

var<workgroup> made_replies: array<atomic<u32>, TILE>;
var<private> summed_replies: u32;

fn find_moves(thread: u32) {
    summed_replies = sift_moves(tile[thread]);
}

fn drain(thread: u32, moves: u32) {
    for (var slot = thread; slot < moves; slot += TILE) {
        let entry = queue[slot];
        let child = turned(make(tile[entry >> MOVE_BITS], entry));
        var replies: u32;
        if IS_FOR_ROOK_ENDINGS && is_rook_ending(child) {
            replies = count_rook_ending_moves(child);
        } else {
            replies = count_moves(child);
        }
        atomicAdd(&made_replies[entry >> MOVE_BITS], replies);
    }
}

fn work(first: u32, thread: u32) {
    let size = min(job.end - first, TILE);
    var has_other_pieces = false;
    if thread < size {
        let board = turned(child_of(survivors[first + thread]));
        tile[thread] = board;
        has_other_pieces = !is_rook_ending(board);
    }
    atomicStore(&made_replies[thread], 0u);
    let has_only_rook_endings = number_items(thread, u32(has_other_pieces)).y == 0u;
    let boards = announce(thread, select(0u, size, has_only_rook_endings == IS_FOR_ROOK_ENDINGS));

    work_through_tile(thread, boards);
    workgroupBarrier();
    if thread < boards {
        counts[first + thread] = summed_replies + atomicLoad(&made_replies[thread]);
    }
}
