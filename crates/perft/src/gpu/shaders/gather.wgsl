// For each link to some children, adds the child's count to its parent's. A count is one to four
// 32-bit limbs, lowest first.

struct Settings {
    first_child: u32,
    end_child: u32,
    child_limbs: u32,
    parent_limbs: u32,
}

@group(0) @binding(2) var<storage, read> link_parents: array<u32>;
@group(0) @binding(3) var<storage, read> link_targets: array<u32>;
@group(0) @binding(4) var<storage, read> counts: array<u32>;
@group(0) @binding(5) var<storage, read_write> totals: array<atomic<u32>>;

fn work(first: u32, thread: u32) {
    let link = first + thread;
    if link >= job.end {
        return;
    }
    var child = link_targets[link];
    if child >= TWIN {
        child = link_targets[child - TWIN];
    }
    if child < job.settings.first_child || child >= job.settings.end_child {
        return;
    }

    let count = (child - job.settings.first_child) * job.settings.child_limbs;
    let total = link_parents[link] * job.settings.parent_limbs;
    var carry = 0u;
    for (var limb = 0u; limb < job.settings.parent_limbs; limb++) {
        var amount = carry;
        if limb < job.settings.child_limbs {
            amount += counts[count + limb];
        }
        carry = u32(amount < carry);
        // Whichever thread makes a limb wrap takes the carry on, so the order does not matter.
        if amount != 0u {
            let old = atomicAdd(&totals[total + limb], amount);
            carry += u32(old + amount < old);
        }
    }
    if carry != 0u {
        atomicStore(&status.overflows, 1u);
    }
}
