// Of the links that lead to one position, one survives, and the others become its twins.
// The table holds links, and whole positions are compared, so there is no false hit.

struct Settings {
    // As many as the host has planned for.
    links: u32,
    slots: u32,
    // A link that finds neither a twin nor a free slot in so many tries survives unmerged.
    probes: u32,
}

@group(0) @binding(6) var<storage, read_write> link_targets: array<u32>;
@group(0) @binding(7) var<storage, read_write> survivors: array<u32>;
// 0, or a link plus 1.
@group(0) @binding(8) var<storage, read_write> table: array<atomic<u32>>;

// The link itself, if it is the first to lead to its position.
fn first_equal(link: u32) -> u32 {
    let child = child_of(link);
    var hash = 0u;
    for (var plane = 0; plane < 4; plane++) {
        hash = mix_in(mix_in(hash, child.low[plane]), child.high[plane]);
    }
    var slot = mix_in(hash, 0u) % job.settings.slots;
    for (var probe = 0u; probe < job.settings.probes; probe++) {
        let swap = atomicCompareExchangeWeak(&table[slot], 0u, link + 1u);
        if swap.exchanged {
            break;
        }
        // A weak exchange may fail on a free slot.
        if swap.old_value != 0u {
            let other = child_of(swap.old_value - 1u);
            if all(other.low == child.low) && all(other.high == child.high) {
                return swap.old_value - 1u;
            }
            slot = select(slot + 1u, 0u, slot + 1u == job.settings.slots);
        }
    }
    return link;
}

fn work(first: u32, thread: u32) {
    let link = first + thread;
    if link == 0u && atomicLoad(&status.links) != job.settings.links {
        atomicStore(&status.faults, 1u);
    }
    var equal = link;
    if link < job.end && job.settings.probes > 0u {
        equal = first_equal(link);
    }

    let survives = link < job.end && equal == link;
    let numbers = number_items(thread, u32(survives));
    var first_child = 0u;
    if thread == 0u {
        first_child = atomicAdd(&status.survivors, numbers.y);
    }
    let child = announce(thread, first_child) + numbers.x;
    if survives {
        survivors[child] = link;
        link_targets[link] = child;
    } else if link < job.end {
        link_targets[link] = equal | TWIN;
    }
}
