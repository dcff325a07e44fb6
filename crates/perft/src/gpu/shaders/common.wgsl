// What every shader starts with. The rules are not here: the kernel's traced.rs writes their functions.
// Each shader supplies `Settings`, and `work(first, thread)` for the tile of items from `first` on.

// The low and the high words of four bit planes.
struct Node {
    low: vec4<u32>,
    high: vec4<u32>,
}

// A node that has been turned, so that the side to move plays upwards.
alias Board = Node;

// One dispatch: a thread for each item from `first` up to `end`, and the shader's own settings.
struct Job {
    first: u32,
    end: u32,
    // These two are for the receipt.
    stamp: u32,
    closing_rounds: u32,
    @align(16) settings: Settings,
}

struct Status {
    links: atomic<u32>,
    survivors: atomic<u32>,
    overflows: atomic<u32>,
    // Things that cannot happen if the shaders run as they are written.
    faults: atomic<u32>,
    // The proof that every command ran. See receipt.rs.
    receipt: atomic<u32>,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> status: Status;

// In a link's target: the rest is not a child's index, but an equal link's.
const TWIN = 1u << 31u;

var<workgroup> claimed: atomic<u32>;
var<workgroup> announced: u32;

// Thread 0's value, for the whole workgroup.
fn announce(thread: u32, value: u32) -> u32 {
    if thread == 0u {
        announced = value;
    }
    return workgroupUniformLoad(&announced);
}

// Numbers the items that a workgroup's threads have. Returns the number of this thread's first,
// and how many there are in all. With it, one atomic on the device serves a whole workgroup.
fn number_items(thread: u32, items: u32) -> vec2<u32> {
    // Workgroup memory starts out as junk.
    if thread == 0u {
        atomicStore(&claimed, 0u);
    }
    workgroupBarrier();
    let first = atomicAdd(&claimed, items);
    workgroupBarrier();
    return vec2(first, announce(thread, atomicLoad(&claimed)));
}

fn mix_in(hash: u32, word: u32) -> u32 {
    let product = (hash ^ word) * 0x9e3779b1u;
    return product ^ (product >> 15u);
}

// What the receipt gains for a word at an index.
fn sign_word(stamp: u32, index: u32, word: u32) -> u32 {
    return mix_in(mix_in(mix_in(mix_in(stamp, index), word), 0u), 0u);
}
