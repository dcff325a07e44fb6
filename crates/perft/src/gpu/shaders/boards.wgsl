// A batch of boards. It takes two buffers, since a binding's size is limited.

@group(0) @binding(2) var<storage, read> low_words: array<vec4<u32>>;
@group(0) @binding(3) var<storage, read> high_words: array<vec4<u32>>;

fn board_at(index: u32) -> Board {
    return Board(low_words[index], high_words[index]);
}

// Most moves leave the waiting side alone, so nodes can share a child only if they share that
// side's squares. Those make a node's class. Its home pawns lead, so that near classes are alike.
fn class_of(node: Node, bits: u32) -> u32 {
    let side = waiting_side(node);
    let squares = mix_in(mix_in(mix_in(0u, side.x), side.y), 0u);
    return ((side.z << 24u) | (squares >> 8u)) >> (32u - bits);
}
