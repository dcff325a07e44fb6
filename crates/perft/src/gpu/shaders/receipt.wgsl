// The entry point of every shader. It calls the shader's `work`, and then signs the receipt.
// receipt.rs explains why, and makes the same sums on the host.

// `job` again, as plain words.
@group(0) @binding(15) var<uniform> job_words: array<vec4<u32>, 2>;

var<workgroup> finished_rounds: atomic<u32>;

fn mix_in_four(hash: u32, words: vec4<u32>) -> u32 {
    return mix_in(mix_in(mix_in(mix_in(hash, words.x), words.y), words.z), words.w);
}

@compute @workgroup_size(TILE)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&finished_rounds, 0u);
    }
    workgroupBarrier();

    work(job.first + group.x * TILE, thread);

    // Mesa's software adapter allows a thread 65,535 rounds of all loops together. After that it
    // leaves each loop early, with no error. So a thread reports in a loop of its own, whose length
    // the compiler does not know.
    for (var round = 0u; round < job.closing_rounds; round++) {
        atomicAdd(&finished_rounds, 1u);
    }
    storageBarrier();
    workgroupBarrier();
    if thread == 0u && atomicLoad(&finished_rounds) == TILE * job.closing_rounds {
        let job_hash = mix_in_four(mix_in_four(0u, job_words[0]), job_words[1]);
        atomicAdd(&status.receipt, sign_word(job_hash, 0u, group.x));
    }
}
