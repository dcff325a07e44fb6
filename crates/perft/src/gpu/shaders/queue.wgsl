// A workgroup takes a tile of boards, one to a thread. Each thread queues its board's moves, and
// then all threads share out the queue, so that none waits for one with many moves.
//
// The shader supplies `find_moves`, which calls `enqueue`, and `drain`.

var<workgroup> tile: array<Board, TILE>;
// Moves, with the thread of their board in the bits above.
var<workgroup> queue: array<u32, QUEUE>;
var<workgroup> queued: atomic<u32>;
var<private> owner: u32;

fn lowest_square(low: u32, high: u32) -> u32 {
    return firstTrailingBit(select(high, low, low != 0u)) + select(32u, 0u, low != 0u);
}

fn enqueue(low_targets: u32, high_targets: u32, base: u32, factor: u32) {
    let moves = countOneBits(low_targets) + countOneBits(high_targets);
    if moves == 0u {
        return;
    }
    let first = atomicAdd(&queued, moves);
    // The total shows that the queue was full, and the round is done again.
    if first + moves > QUEUE {
        return;
    }
    var low = low_targets;
    var high = high_targets;
    for (var slot = first; slot < first + moves; slot++) {
        queue[slot] = (owner << MOVE_BITS) + base + factor * lowest_square(low, high);
        high &= high - u32(low == 0u);
        low &= low - 1u;
    }
}

// Goes through the first `size` boards of the tile. When their moves overflow the queue, fewer
// boards take part in each round. The queue has room for the moves of any one.
fn work_through_tile(thread: u32, size: u32) {
    owner = thread;
    var done = 0u;
    var span = TILE;
    while done < size && span > 0u {
        if thread == 0u {
            atomicStore(&queued, 0u);
        }
        workgroupBarrier();
        if thread >= done && thread < min(done + span, size) {
            find_moves(thread);
        }
        workgroupBarrier();
        let moves = announce(thread, atomicLoad(&queued));
        if moves > QUEUE {
            span /= 2u;
        } else {
            drain(thread, moves);
            done += span;
        }
    }
    if done < size {
        atomicStore(&status.faults, 1u);
    }
}
